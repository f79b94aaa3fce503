"""Brings locations up to date, in an order that is safe to kill anywhere.

The state lists a file before it is written, and a manifest before it is committed. So whichever manifest a later run
finds, it knows which files that one needs, and deletes the rest.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from outstage.copies.encoding import Encoder, encoder_for
from outstage.copies.manifest import digest_of, manifest_of
from outstage.copies.records import File, Location, save_locations
from outstage.copies.sinks import Sink
from outstage.copies.visits import Visits
from outstage.run import clock
from outstage.run.session import Run

# Each location's next manifest, as the workspace that it is for and its files.
Listings = Mapping[str, tuple[str, list[File]]]


def write(run: Run, visits: Visits, locations: Mapping[str, Location], listings: Listings) -> None:
    """Writes the new files, and then the manifests of the locations that got all theirs."""
    for name, (_, files) in listings.items():
        locations[name].claimed_by = run.id
        locations[name].files += [File(path=path) for path in {file.path for file in files if not file.sha256}]
    save_locations(run, (locations[name] for name in listings))

    manifests, now = {}, clock.now()
    for name in _put_files(run, visits, {name: files for name, (_, files) in listings.items()}):
        workspace_id, files = listings[name]
        manifests[name] = manifest_of(workspace_id, files, run.id, now)
        locations[name].claimed_sha256 = digest_of(manifests[name])
        for file in files:
            file.manifest_sha256 = locations[name].claimed_sha256
        locations[name].files += files
    save_locations(run, (locations[name] for name in manifests))

    for name in visits.commit(manifests):
        locations[name].follow(locations[name].claimed_sha256, run.now)


def _put_files(run: Run, visits: Visits, listings: Mapping[str, list[File]]) -> Collection[str]:
    due = {name: [file for file in files if not file.sha256] for name, files in listings.items()}
    if run.dry_run or not any(due.values()):
        return listings
    with encoder_for(run, [file for files in due.values() for file in files]) as encoder:
        written = visits.each("writing files", "write to", due, lambda name, sink: _put(due[name], encoder, sink))
    visits.written_bytes.update(written)
    return written


def _put(files: Sequence[File], encoder: Encoder, sink: Sink) -> int:
    """Writes a location's new files, completes their records, and returns their bytes."""
    total = 0
    for path, group in groupby(files, lambda file: file.path):
        tables = list(group)
        with encoder.encoded(tables) as encoded:
            sink.put(path, encoded.file)
        for file, column_types in zip(tables, encoded.column_types, strict=True):
            file.byte_count, file.sha256, file.column_types = encoded.byte_count, encoded.sha256, column_types
        total += encoded.byte_count
    return total


def sweep(visits: Visits, locations: Mapping[str, Location], unwritten: Collection[str]) -> None:
    """Deletes the files that no manifest in use lists, and every narrowed one, even if its manifest could not change.

    Those that an `unwritten` location lists stay on record, so that the next command tries to write them again.
    """
    paths = {
        name: {file.path for file in location.files if file.is_narrowed and file.manifest_sha256}
        | (
            {file.path for file in location.files}
            - {file.path for file in location.files if file.manifest_sha256 in location.manifests}
        )
        for name, location in locations.items()
    }
    for name in visits.withdraw(paths):
        location = locations[name]
        for file in location.files:
            file.fingerprint = None if file.path in paths[name] else file.fingerprint
        on_record = location.manifest_sha256 or location.previous_sha256 if name in unwritten else None
        location.files = [
            file
            for file in location.files
            if file.manifest_sha256 in location.manifests
            and (file.path not in paths[name] or file.manifest_sha256 == on_record)
        ]
        if name not in visits.failures:
            location.claimed_by = None
