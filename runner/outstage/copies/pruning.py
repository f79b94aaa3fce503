"""Deletes the files of retired workspaces, former locations and retired objects."""

import shlex

from outstage.copies.destination import wanted_locations
from outstage.copies.publisher import Publisher
from outstage.copies.stores import MANIFEST, digest_of
from outstage.copies.visits import Store, Visits, by_location
from outstage.run.session import Run
from outstage.run.types import PruneChoice, Relation


def record_locations(run: Run, name: str) -> Relation:
    wanted = wanted_locations(run, name)
    run.api.record_locations(name, wanted)
    return wanted


def withdraw_retired_objects(run: Run, name: str) -> list[str]:
    """Returns its failures."""
    publisher = Publisher(run, record_locations(run, name))
    publisher.withdraw("prune")
    return list(publisher.failures.values())


def clear_retired_locations(run: Run, choice: PruneChoice | None = None) -> list[str]:
    """Returns its failures."""
    retired = run.api.retired_files(choice)
    locations, files = {row["location"]: row for row in retired["locations"]}, by_location(retired["files"])

    def clear(location: str, store: Store) -> None:
        row, paths = locations[location], [file["path"] for file in files.get(location, [])]
        manifest = store.read_manifest()
        if manifest is None:
            store.delete(paths)
        elif digest_of(manifest) in (row["manifest_sha256"], row["previous_sha256"], row["claimed_sha256"]):
            store.delete([MANIFEST, *paths])
        else:
            # A copy of this state has taken the location over, and may still list files that we wrote.
            store.delete(path for path in paths if path.encode() not in manifest)
        store.remove_if_empty()

    visits = Visits(run)
    run.api.forget_locations(list(visits.each("deleting files", "delete the files in", locations, clear)))
    advice = "If it is out of reach for good, leave its files: outstage prune --forget"
    return [f"{failure} {advice} {shlex.quote(location)}" for location, failure in visits.failures.items()]
