"""What crosses the boundary to the macros that plan and record files."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple, NotRequired, Protocol, TypedDict, runtime_checkable

from outstage.run.types import FileFormat, Relation


class GivenPlace(TypedDict):
    segment: str
    workspace_id: str
    url: str | None
    format: str | None


class Place(NamedTuple):
    segment: str
    workspace_id: str
    location: str | None
    file_format: str
    problem: str | None


class WantedLocation(TypedDict):
    workspace_id: str
    location: str | None
    problem: str | None


class LocationProblem(TypedDict):
    location: str
    problem: str


# A location, and the SHA-256 of the manifest that it holds.
Sighting = tuple[str, str | None]


class FileRequest(TypedDict):
    """See planned_files in macros/files/plan.sql."""

    kind: Literal["load", "handover", "prune", "purge", "restore"]
    wanted: Relation
    failed: list[str]
    is_full: NotRequired[bool]
    workspaces: NotRequired[Sequence[str]]
    failures: NotRequired[Relation]
    listed: NotRequired[Relation]
    segment: NotRequired[str]
    places: NotRequired[Sequence[Place]]


class PurgePlan(TypedDict):
    wanted: Relation
    listed: Relation


# A location, the bytes written there, and its failure.
FileOutcome = tuple[str, int, str | None]


class DueLocation(TypedDict):
    location: str
    manifest_sha256: str | None
    is_due: bool  # Otherwise it is due only if it holds another manifest than that.


class PlanEntry(TypedDict):
    """A table of a manifest. A manifest without tables has one entry, whose table_name is None."""

    location: str
    workspace_id: str
    file_format: FileFormat
    escapes_formulas: bool
    table_name: str | None
    must_write: bool
    snapshot_name: str | None
    slice_id: str | None
    slice_number: int
    logical_bytes: int | None
    path: str | None
    row_count: int | None
    changed_at: datetime | None
    column_types: str | None  # As JSON.
    byte_count: int | None
    sha256: str | None


class FilePlan(TypedDict):
    table: Relation
    entries: list[PlanEntry]


class ManifestEntry(NamedTuple):
    location: str
    manifest_sha256: str
    table_name: str | None
    column_types: str | None
    byte_count: int | None
    sha256: str | None


@runtime_checkable
class Cursor(Protocol):
    def fetchmany(self, size: int) -> list[tuple[object, ...]]: ...


class FetchedColumn(TypedDict):
    name: str
    types: list[str]


class Slices(TypedDict, total=False):
    """See macros/dialect/files.sql."""

    selects: dict[int, str]
    columns: list[FetchedColumn]
    cursor: Cursor


class StoredFile(TypedDict):
    location: str
    path: str


class RetiredLocation(TypedDict):
    location: str
    manifest_sha256: str | None
    previous_sha256: str | None
    claimed_sha256: str | None


class RetiredFiles(TypedDict):
    locations: list[RetiredLocation]
    files: list[StoredFile]
