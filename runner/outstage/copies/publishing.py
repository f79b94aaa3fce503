"""A segment's workspaces as files: what a load offers each location, and how that went."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from outstage.copies.listing import Offer
from outstage.copies.manifest import MANIFEST
from outstage.copies.places import Place
from outstage.copies.sync import Files
from outstage.copies.types import Entitlement, FileResult
from outstage.run.session import Run
from outstage.run.types import Relation

NOTHING_LOADED = "No files were written, since none of the tables could be loaded."


def publish_files(run: Run, segment: str, tables: Relation, is_full: bool, workspaces: Sequence[str]) -> None:
    """`tables` are those of the segment's sync. Files that had to go and did not fail it, whosever they are."""
    files = Files(run)
    places = [place for place in files.places if place.segment == segment]
    chosen = [place for place in places if not workspaces or place.workspace_id.lower() in workspaces]
    loaded: defaultdict[str, dict[str, Entitlement]] = defaultdict(dict)
    table_names = defaultdict(list)
    for schema_name, table_name, is_loaded, *entitlement in run.api.entitlements(tables) if chosen else []:
        table_names[schema_name].append(table_name)
        if is_loaded:
            loaded[schema_name][table_name] = Entitlement(*entitlement)
    files.sync(
        {
            place.location: Offer(loaded[place.schema_name], place.file_format, place.escapes_formulas, is_full)
            for place in chosen
            if not place.problem
        }
    )

    is_schemaless = run.session.segments[segment]["load_as"] == "none"
    results = {
        (result.schema_name, result.table_name): result
        for place in {*chosen, *(place for place in places if place.location in files.visits.failures)}
        for result in _results(files, place, table_names[place.schema_name] if is_schemaless else [])
    }
    for name, cause in files.unfinished().items():
        owner = files.locations[name]
        results[owner.schema_name, MANIFEST] = FileResult(
            name, owner.workspace_id, owner.schema_name, MANIFEST, cause, False, None, 0
        )
    run.api.record_file_results(segment, list(results.values()), bool(workspaces))


def _results(files: Files, place: Place, table_names: Sequence[str]) -> Iterator[FileResult]:
    """The manifest's, and one for each of the tables that are nothing but their files."""
    location = None if place.problem else files.locations.get(place.location)
    message = place.problem or files.visits.failures.get(place.location)
    message = message or (None if location and location.manifest_sha256 else NOTHING_LOADED)
    listed = location.listed if location and not message else {}
    names = place.location, place.workspace_id, place.schema_name
    yield FileResult(
        *names,
        MANIFEST,
        message,
        bool(location and location.has_unreported_change),
        None if message else sum(file.row_count for file in listed.values()),
        files.visits.written_bytes.pop(place.location, 0),
        message is NOTHING_LOADED,
    )
    for table in table_names:
        file = listed.get(table)
        yield FileResult(
            *names, table, message, bool(file and file.has_unreported_change), file.row_count if file else None, 0
        )


def check_places(reader: Run, segment: str) -> list[tuple[str, str]]:
    """Each workspace whose files would fail, with the cause. It writes to no location."""
    files = Files(reader)
    files.follow_places()
    places = [place for place in files.places if place.segment == segment]
    names = [place.location for place in places if not place.problem]
    seen = files.visits.look(files.visits.each("checking locations", "write to", names, lambda _, sink: sink.check()))
    for name, digest in seen.items():
        # No run looks at a bucket that has nothing due.
        if digest is None and "://" in name and files.locations[name].manifest_sha256:
            files.visits.failures[name] = f"{name} has lost its {MANIFEST}. To write it again: outstage run --full"
    files.follow(seen)
    found = ((place.workspace_id, place.problem or files.visits.failures.get(place.location)) for place in places)
    return [(workspace_id, problem) for workspace_id, problem in found if problem]
