"""Sends a dataset's pending events and deletes in batches, and records each reply in the ledger."""

import json
from collections.abc import Sequence
from contextlib import closing

from outstage.api_types import DatasetSettings, EventBody, Part
from outstage.datahub import DataHub, Reply, Verdict
from outstage.errors import Refused
from outstage.jobs import Outcome, add_warning, new_part
from outstage.session import Run

PAGE_EVENTS = 50_000
DELETE_BATCH = 1_000
SPLIT_REQUEST_LIMIT = 250
OUTAGE_BATCH_LIMIT = 3


def deliver(run: Run, outcome: Outcome, dataset: DatasetSettings) -> None:
    name, settings = dataset["name"], dataset["deliver"]
    outcome.working_on = f"{name}/delivery"
    target = run.session.settings["target"]
    if not settings or not run.session.is_sending(dataset):
        part = new_part(outcome.working_on)
        add_warning(part, "target_not_listed", f"Nothing was sent: the target {target} is not among deliver.targets.")
        outcome.add(part)
    elif run.dry_run:
        outcome.add(new_part(outcome.working_on, **run.api.delivery_backlog(name, outcome.row_outcomes)))
    else:
        with closing(DataHub(settings)) as api:
            outcome.add(Delivery(run, name, api, settings["batch_size"]).send())


class Delivery:
    def __init__(self, run: Run, name: str, api: DataHub, batch_size: int) -> None:
        self._run, self._name, self._api, self._batch_size = run, name, api, batch_size
        self._outbox = run.api.open_outbox(name)
        self._sent = self._deleted = self._bytes = self._outages = 0
        self._splits_left = SPLIT_REQUEST_LIMIT
        self._rejections: list[str] = []
        self._trouble: str | None = None
        self._delete_refusal = ""

    def send(self) -> Part:
        interrupts = self._run.session.interrupts
        try:
            self._send_events()
            self._send_deletes()
        except KeyboardInterrupt:
            self._trouble = interrupts.note()
        except Refused as stop:
            self._trouble = interrupts.reason or stop.message
        return self._part()

    def _send_events(self) -> None:
        page_size = PAGE_EVENTS // self._batch_size * self._batch_size
        for skip in range(0, self._outbox["events"], page_size):
            page = self._run.api.event_bodies(self._outbox, first=skip + 1, last=skip + page_size)
            for start in range(0, len(page), self._batch_size):
                self._run.progress("sending events", skip + start, self._outbox["events"])
                self._send_batch(page[start : start + self._batch_size])

    def _send_batch(self, events: Sequence[EventBody]) -> None:
        """DataHub takes a batch whole or not at all, so a rejected one is halved until its bad events stand alone."""
        body = ",".join([f"{opening}{value!r}}}]}}" for _, opening, value in events])
        reply = self._post("/events", f'{{"events":[{body}]}}')
        if reply.verdict is Verdict.ACCEPTED:
            self._run.api.acknowledge_events(self._outbox, first=events[0][0], last=events[-1][0])
            self._sent += len(events)
        elif reply.verdict is Verdict.REJECTED and len(events) == 1:
            self._run.api.set_event_aside(self._outbox, place=events[0][0], reason=reply.reason)
            self._rejections.append(reply.reason)
        elif reply.verdict is Verdict.REJECTED and self._splits_left >= 2:
            self._splits_left -= 2
            middle = len(events) // 2
            self._send_batch(events[:middle])
            self._send_batch(events[middle:])
        elif reply.verdict is Verdict.REJECTED:
            self._trouble = f"DataHub rejected too many requests to find every bad event in one run. {reply.reason}"
        else:
            self._trouble = reply.reason

    def _send_deletes(self) -> None:
        due = self._outbox["deletes_due"]
        for skip in range(0, due, DELETE_BATCH):
            self._run.progress("sending deletes", skip, due)
            first, last = skip + 1, min(skip + DELETE_BATCH, due)
            ids = self._run.api.deleted_ids(self._outbox, first, last)
            body = json.dumps({"dataset": self._name, "eventIds": ids}, ensure_ascii=False, separators=(",", ":"))
            reply = self._post("/events/delete", body)
            if reply.verdict is Verdict.ACCEPTED:
                self._run.api.acknowledge_deletes(self._outbox, first, last)
                self._deleted += len(ids)
            elif reply.verdict is Verdict.REJECTED:
                self._delete_refusal = f" DataHub said: {reply.reason}"
            else:
                self._trouble = reply.reason

    def _post(self, path: str, body: str) -> Reply:
        """One failing batch does not hold up the rest, but several in a row mean that the API is down."""
        payload = body.encode()
        reply = self._api.post(path, payload)
        self._outages = self._outages + 1 if reply.verdict is Verdict.UNAVAILABLE else 0
        if reply.verdict is Verdict.FORBIDDEN or self._outages == OUTAGE_BATCH_LIMIT:
            raise Refused(reply.reason)
        if reply.verdict is Verdict.ACCEPTED:
            self._bytes += len(payload)
        return reply

    def _part(self) -> Part:
        unsent = self._outbox["events"] - self._sent - len(self._rejections)
        waiting = self._outbox["deletes"] - self._deleted
        retry = f"They are sent again when they change, or with: outstage resend {self._name} --rejected"
        failures = []
        if self._trouble:
            failures.append(
                f"Delivery left {unsent:,} events and {waiting:,} deletes for the next run. {self._trouble}"
            )
        if self._rejections:
            failures.append(
                f"Events that DataHub rejected, now in outstage_rejected_events: {len(self._rejections):,}. "
                f"The first: {self._rejections[0]} {retry}"
            )
        part = new_part(
            f"{self._name}/delivery",
            " ".join(failures) or None,
            updated=bool(self._sent or self._deleted),
            file_size_bytes=self._bytes,
            events_sent=self._sent,
            events_rejected=len(self._rejections),
            events_pending=unsent,
            events_set_aside=self._outbox["set_aside"] + len(self._rejections),
            deletes_sent=self._deleted,
            deletes_pending=waiting,
        )
        if waiting and not self._trouble:
            message = f"Deletes waiting for DataHub's 90 minutes: {waiting:,}.{self._delete_refusal}"
            add_warning(part, "deletes_waiting", message)
        if set_aside := self._outbox["set_aside"]:
            message = f"Events set aside earlier, in outstage_rejected_events: {set_aside:,}. {retry}"
            add_warning(part, "events_set_aside", message)
        return part
