"""A segment's workspaces as files. macros/files decides what is due; these modules encode it and move it."""

from collections.abc import Sequence

from outstage.copies.places import resolved_places
from outstage.copies.publisher import Publisher
from outstage.copies.types import FileOutcome
from outstage.run.jobs import Outcome
from outstage.run.session import Run
from outstage.run.types import AppliedRegistry, Relation


def wanted_locations(run: Run, name: str) -> Relation:
    return run.api.check_locations(name, resolved_places(run.session, run.api.given_places()))


class FilesDestination:
    def __init__(
        self,
        run: Run,
        name: str,
        applied: AppliedRegistry | None,
        is_full: bool,
        workspaces: Sequence[str],
        purged: Sequence[FileOutcome] = (),
    ) -> None:
        self._run, self._name, self._applied = run, name, applied
        self._is_full, self._workspaces = is_full, workspaces
        self._wanted = wanted_locations(run, name)
        self._publisher = Publisher(run, self._wanted)
        self._publisher.include(purged)

    def check(self) -> list[str]:
        rows = self._run.api.wanted_locations(self._wanted)
        failures = self._publisher.check([row["location"] for row in rows if row["location"] and not row["problem"]])
        found = ((row["workspace_id"], row["problem"] or failures.get(row["location"] or "")) for row in rows)
        return [f"{workspace}: {problem}" for workspace, problem in found if problem]

    def prepare(self) -> None:
        self._run.api.record_locations(self._name, self._wanted)
        self._publisher.withdraw("handover")

    def send(self, outcome: Outcome) -> None:
        assert self._applied, "files follow a load"
        self._publisher.publish(self._is_full, self._workspaces, self._applied["failures"])
        self._run.api.record_file_results(self._name, self._wanted, self._publisher.outcomes(), self._workspaces)
