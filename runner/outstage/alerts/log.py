"""A run's use of outstage_alerts, while it holds the warehouse. macros/queries/alerts decides what is news."""

from collections.abc import Sequence

from outstage.alerts.causes import symptoms_of
from outstage.alerts.endpoints import Endpoint, send
from outstage.alerts.message import Message, Sender, news_message
from outstage.alerts.types import ShownSymptom
from outstage.run.session import Run, Session, new_run_id
from outstage.run.types import Summary


class AlertLog:
    def __init__(self, session: Session, endpoints: Sequence[Endpoint], dead_run_ids: Sequence[str]) -> None:
        """Opened before the exports, so that even an endpoint's first run is alerted for if it is killed."""
        self._session = session
        # Two targets may share a state, and one that only checks a stage cannot tell that the other has recovered.
        self._endpoints = {f"{endpoint.key}/{session.settings['target']}": endpoint for endpoint in endpoints}
        first_run_id = min([*dead_run_ids, new_run_id()])
        self._missed_run_ids = Run(session).api.open_alerts(list(self._endpoints), first_run_id)

    def record(self, sender: Sender, summaries: Sequence[Summary], is_whole: bool) -> dict[Endpoint, Message]:
        """Returns the messages that are due."""
        own_ids = {summary["run_id"] for summary in summaries}
        unread = [*self._stored(self._missed_run_ids), *summaries]
        symptoms = {summary["run_id"]: symptoms_of(summary) for summary in unread}
        shown = [
            ShownSymptom(summary["export_id"], summary["run_id"], symptom.kind, code, summary["run_id"] in own_ids)
            for summary in unread
            for code, symptom in symptoms[summary["run_id"]].items()
        ]
        # --workspace narrows segments only.
        whole_runs = [
            (summary["export_id"], summary["status"])
            for summary in summaries
            if is_whole or summary["export_id"] in self._session.datasets
        ]
        news = Run(self._session).api.record_alerts(list(self._endpoints), shown, whole_runs)

        # An alert that is still owed takes its words from its summary row, where an erasure reaches them.
        earlier = self._stored(sorted({row["run_id"] for row in news if row["run_id"]} - symptoms.keys()))
        symptoms |= {summary["run_id"]: symptoms_of(summary) for summary in earlier}
        return {
            endpoint: news_message(sender, rows, symptoms)
            for key, endpoint in self._endpoints.items()
            if (rows := [row for row in news if row["endpoint"] == key])
        }

    def tell(self, messages: dict[Endpoint, Message]) -> None:
        reached = send(messages) if messages else []
        settled = [key for key, endpoint in self._endpoints.items() if endpoint in reached or endpoint not in messages]
        if settled:
            Run(self._session).api.settle_alerts(settled)

    def _stored(self, run_ids: Sequence[str]) -> list[Summary]:
        return Run(self._session).api.summaries(run_ids) if run_ids else []
