"""A dataset's events at DoiT DataHub."""

from dataclasses import dataclass

from outstage.events.delivery import deliver, require_same_provider
from outstage.run.jobs import Outcome
from outstage.run.session import Run
from outstage.run.types import DatasetSettings, DeliverySurvey


@dataclass
class DataHubDestination:
    run: Run
    dataset: DatasetSettings
    survey: DeliverySurvey | None = None

    def check(self) -> list[str]:
        return [problem["message"] for problem in self.run.api.delivery_problems(self.dataset["name"])]

    def prepare(self) -> None:
        self.survey = require_same_provider(self.run, self.dataset)

    def send(self, outcome: Outcome) -> None:
        has_ingested = any(part["updated"] for part in outcome.parts or [])
        deliver(self.run, outcome, self.dataset, None if has_ingested else self.survey)
