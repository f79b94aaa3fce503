"""Where an export's data goes outside the warehouse."""

from collections.abc import Sequence
from typing import Protocol

from outstage.copies.types import FileOutcome
from outstage.errors import MacroError
from outstage.run.jobs import Outcome
from outstage.run.session import Run
from outstage.run.types import AppliedRegistry


class Destination(Protocol):
    """One export's destination, for one run. In a dry run it changes nothing, and reports what it would."""

    def check(self) -> list[str]:
        """What would fail, found without writing anything."""

    def prepare(self) -> None:
        """Comes before the export reads its input: refuses the run, or takes away what may not stay."""

    def send(self, outcome: Outcome) -> None:
        """Comes after the export has loaded: sends what is due, and leaves its parts for the summary."""


def destinations_of(
    run: Run,
    name: str,
    applied: AppliedRegistry | None = None,
    is_full: bool = False,
    workspaces: Sequence[str] = (),
    purged: Sequence[FileOutcome] = (),
) -> list[Destination]:
    """The other arguments describe a segment's load. Each import is late, since it brings in a client library."""
    if (dataset := run.session.datasets.get(name)) and dataset["deliver"]:
        from outstage.events.destination import DataHubDestination

        return [DataHubDestination(run, dataset)]
    if (segment := run.session.segments.get(name)) and segment["writes_files"]:
        from outstage.copies.destination import FilesDestination

        return [FilesDestination(run, name, applied, is_full, workspaces, purged)]
    return []


def purge_files(run: Run) -> list[FileOutcome]:
    """Deletes this target's tainted files, in any segment, and writes their tables again."""
    if run.dry_run or not (plan := run.api.plan_purge()):
        return []
    from outstage.copies.publisher import Publisher

    publisher = Publisher(run, plan["wanted"])
    publisher.purge(plan["listed"])
    return publisher.outcomes()


def take_away(run: Run, segment: str) -> tuple[AppliedRegistry, list[FileOutcome]]:
    """Applies a segment's registry and purges files. A hidden column leaves them even if the registry is refused."""
    try:
        applied = run.api.apply_registry(segment)
    except MacroError:
        purge_files(run)
        raise
    return applied, purge_files(run) if applied["may_have_tainted_files"] else []
