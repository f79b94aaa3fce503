"""Deletes the files of retired workspaces and former locations."""

import shlex
from collections.abc import Collection

from outstage.copies.manifest import MANIFEST, digest_of, listed_paths
from outstage.copies.sinks import Sink
from outstage.copies.sync import Files


def clear_locations(files: Files, names: Collection[str]) -> list[str]:
    """Empties and forgets them. Returns its failures."""

    def clear(name: str, sink: Sink) -> int:
        location, manifest = files.locations[name], sink.read_manifest()
        ours = {file.path for file in location.files}
        if digest_of(manifest) in {None, *location.manifests}:
            return sink.withdraw([MANIFEST, *ours]) - (manifest is not None)
        # A copy of this state that has taken the location over lists files of its own, and may still list ours.
        listed = listed_paths(manifest)
        return sink.withdraw(ours - listed if listed - ours else ours)

    cleared = files.visits.each("deleting files", "delete the files in", names, clear)
    files.visits.deleted_files.update(cleared)
    files.run.api.remember_clients(list(cleared))
    files.run.api.save_locations(list(cleared), [], [])
    advice = "If it is out of reach for good, leave its files: outstage prune --forget"
    return [f"{files.visits.failures[name]} {advice} {shlex.quote(name)}" for name in names if name not in cleared]
