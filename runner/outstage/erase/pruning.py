"""Drops what is retired, from the files and then from the warehouse, in an order that is safe to repeat."""

from collections.abc import Sequence

from outstage.copies.pruning import clear_locations
from outstage.copies.sync import Files
from outstage.errors import Refused
from outstage.run.session import Run
from outstage.run.types import PruneChoice, Pruning


def find_retired(reader: Run, choice: PruneChoice | None) -> tuple[Pruning, list[str]]:
    """What would be dropped, and the locations that would be cleared."""
    found = reader.api.prune(choice)
    Files(reader).record()
    return found, reader.api.former_locations(choice)


def drop_retired(run: Run, choice: PruneChoice | None, forgotten: Sequence[str] = ()) -> Pruning:
    """An object is forgotten only once its files are gone. A former location that fails holds up nothing else."""
    if forgotten:
        run.api.save_locations(forgotten, [], [])
    run.api.apply_settings(must_be_sound=True)
    files = Files(run)
    files.record()
    former = run.api.former_locations(choice)
    failures = clear_locations(files, former) if former else []

    files = Files(run)
    files.sync(drops_retired=not choice)
    if unfinished := [cause for name, cause in files.unfinished().items() if name not in former]:
        _require_none([*failures, *unfinished])
    found = run.api.prune(choice)
    _require_none([*failures, *(f"{each['schema_name']}: {each['message']}" for each in found["failures"])])
    return found


def _require_none(failures: list[str]) -> None:
    if failures:
        raise Refused("\n".join(["Pruning did not finish. Mend this and run it again.", *failures[:5]]))
