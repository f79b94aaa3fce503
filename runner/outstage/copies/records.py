"""What the state says of each location and its files: outstage_locations and outstage_files."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from datetime import datetime

from outstage.copies.types import Entitlement
from outstage.run.session import Run
from outstage.run.types import FileFormat


@dataclass
class File:
    """One table's entry in one manifest. A file that no manifest lists yet has only its path."""

    manifest_sha256: str | None = None
    table_name: str = ""
    path: str = ""
    file_format: FileFormat = "parquet"
    escapes_formulas: bool = False
    fingerprint: str | None = None  # None once it has been deleted from under its manifest.
    row_count: int = 0
    changed_at: datetime | None = None
    column_types: str | None = None  # As JSON.
    byte_count: int | None = None
    sha256: str | None = None
    has_unreported_change: bool = False
    slice_ids: str | None = None
    field_names: str | None = None
    erasures: int | None = None
    kept_snapshot: str | None = None
    # These follow from its entitlement, and are not stored.
    is_narrowed: bool = False
    is_retired: bool = False
    source: Entitlement | None = None  # What it may keep.


@dataclass
class Location:
    """A manifest is `claimed` before it is written, so that a later run knows it for ours whether or not it was."""

    location: str
    segment: str
    workspace_id: str
    schema_name: str
    client_id: str | None
    target_name: str
    is_retired: bool = False
    manifest_sha256: str | None = None
    previous_sha256: str | None = None
    claimed_sha256: str | None = None
    claimed_by: str | None = None  # A run that began work here, and may not have finished.
    changed_at: datetime | None = None
    loaded_at: datetime | None = None
    has_unreported_change: bool = False
    files: list[File] = field(default_factory=list)

    @property
    def owner(self) -> tuple[str, str | None]:
        return self.schema_name, self.client_id

    @property
    def manifests(self) -> set[str]:
        """Those that a reader may be following."""
        return {digest for digest in (self.manifest_sha256, self.previous_sha256, self.claimed_sha256) if digest}

    @property
    def has_files(self) -> bool:
        return bool(self.manifests or self.claimed_by)

    @property
    def is_narrowed(self) -> bool:
        return any(file.is_narrowed for file in self.files)

    @property
    def listed(self) -> dict[str, File]:
        """The tables of its manifest or, if that has vanished, of the last one."""
        digest = self.manifest_sha256 or self.previous_sha256
        return {file.table_name: file for file in self.files if digest and file.manifest_sha256 == digest}

    def follow(self, digest: str | None, now: datetime) -> None:
        """Notes which of its own manifests is there. With none or an old one, every table must be written again."""
        last = self.manifest_sha256 or self.previous_sha256
        if digest and digest == self.claimed_sha256:
            self.manifest_sha256, self.previous_sha256 = digest, last
            self.changed_at, self.has_unreported_change = now, True
        elif digest is None or digest != self.manifest_sha256:
            self.manifest_sha256, self.previous_sha256 = None, digest or last
        self.claimed_sha256 = None

    def adopt(self, original: "Location", digest: str) -> None:
        """Its owner's folder has moved here."""
        self.files += [replace(file) for file in original.files]
        self.manifest_sha256, self.previous_sha256 = None, digest


LOCATION_COLUMNS = [each.name for each in fields(Location)][:-1]
FILE_COLUMNS = [each.name for each in fields(File)][:-3]


def read_locations(run: Run) -> dict[str, Location]:
    locations = {row["location"]: Location(**row) for row in run.api.locations()}
    width = len(FILE_COLUMNS) + 2
    for name, *values in run.api.files() if locations else []:
        file = File(*values[:width])
        file.source = Entitlement(*values[width:]) if values[width] else None
        locations[name].files.append(file)
    return locations


def save_locations(run: Run, locations: Iterable[Location]) -> None:
    if saved := list(locations):
        run.api.save_locations(
            [location.location for location in saved],
            [_row(location, LOCATION_COLUMNS) for location in saved],
            [[location.location, *_row(file, FILE_COLUMNS)] for location in saved for file in location.files],
        )


def _row(record: File | Location, columns: list[str]) -> list[object]:
    values = (getattr(record, name) for name in columns)
    return [value.isoformat(" ", "microseconds") if isinstance(value, datetime) else value for value in values]
