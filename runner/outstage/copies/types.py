"""What crosses the boundary to macros/queries/api/files.sql."""

from typing import NamedTuple, Protocol, TypedDict, runtime_checkable


class GivenPlace(TypedDict):
    segment: str
    workspace_id: str
    schema_name: str
    client_id: str | None
    url: str | None
    format: str | None


class GivenPlaces(TypedDict):
    places: list[GivenPlace]
    trusted: list[str]  # The segments whose registries are sound.


class Entitlement(NamedTuple):
    """The rows that a file may be made from. The lists are JSON."""

    snapshot_name: str
    slice_ids: str
    field_names: str
    erasures: int
    fingerprint: str
    row_count: int
    byte_count: int


class FileResult(NamedTuple):
    location: str | None
    workspace_id: str
    schema_name: str
    table_name: str
    message: str | None
    updated: bool
    row_count: int | None
    byte_count: int
    follows_tables: bool = False  # It failed only because its tables did, so it takes their code.


@runtime_checkable
class Cursor(Protocol):
    def fetchmany(self, size: int) -> list[tuple[object, ...]]: ...


class FetchedColumn(TypedDict):
    name: str
    types: list[str]


class CopyRows(TypedDict, total=False):
    """See api_read_copies."""

    selects: list[str]
    columns: list[FetchedColumn]
    unload: str
    cursor: Cursor
