"""Drops what is retired, from the warehouse and from the files, in an order that is safe to repeat."""

from collections.abc import Sequence

from outstage.errors import Refused
from outstage.run.destinations import purge_files
from outstage.run.session import Run
from outstage.run.types import PruneChoice, Pruning


def find_retired(reader: Run, choice: PruneChoice | None) -> tuple[Pruning, list[str]]:
    """What would be dropped, and the locations that would be cleared."""
    found = reader.api.prune(choice)
    _record_locations(reader)
    return found, [row["location"] for row in reader.api.retired_files(choice)["locations"]]


def drop_retired(run: Run, choice: PruneChoice | None, has_locations: bool, forgotten: Sequence[str] = ()) -> Pruning:
    """An object is forgotten only once its files are gone. A former location that fails holds up nothing else."""
    of_files: list[str] = []
    if forgotten:
        run.api.forget_locations(forgotten)
    if has_locations or _writing_segments(run):
        from outstage.copies.pruning import clear_retired_locations, withdraw_retired_objects

        run.api.record_retirements()
        _record_locations(run)
        withdrawing = [] if choice else _writing_segments(run)
        of_objects = [failure for name in withdrawing for failure in withdraw_retired_objects(run, name)]
        of_files = clear_retired_locations(run, choice)
        _require_none([*of_objects, *of_files] if of_objects else [])
        # The files of a former parent.
        of_files = of_files or [failure for _, _, failure in purge_files(run) if failure]
    found = run.api.prune(choice)
    _require_none([*of_files, *(f"{each['schema_name']}: {each['message']}" for each in found["failures"])])
    return found


def _writing_segments(run: Run) -> list[str]:
    return [name for name, segment in run.session.segments.items() if segment["writes_files"]]


def _record_locations(run: Run) -> None:
    for name in _writing_segments(run):
        from outstage.copies.pruning import record_locations

        record_locations(run, name)


def _require_none(failures: list[str]) -> None:
    if failures:
        raise Refused("\n".join(["Pruning did not finish. Mend this and run it again.", *failures[:5]]))
