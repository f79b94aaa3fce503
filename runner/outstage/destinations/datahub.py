"""A dataset's events at DoiT DataHub."""

from dataclasses import dataclass

from outstage.api_types import DatasetSettings
from outstage.delivery import deliver, require_same_provider
from outstage.jobs import Outcome
from outstage.session import Run


@dataclass(frozen=True)
class DataHubDestination:
    run: Run
    dataset: DatasetSettings

    def check(self) -> list[str]:
        return [problem["message"] for problem in self.run.api.delivery_problems(self.dataset["name"])]

    def prepare(self) -> None:
        require_same_provider(self.run, self.dataset)

    def send(self, outcome: Outcome) -> None:
        deliver(self.run, outcome, self.dataset)
