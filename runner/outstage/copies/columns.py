"""The type that each column has in a file: its own if the format holds it exactly, else DECIMAL, JSON or text."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, cast

import duckdb
from duckdb.sqltypes import TIMESTAMP, VARCHAR, DuckDBPyType

from outstage.run.types import FileFormat

INTEGERS = {f"{sign}{size}" for sign in ("", "u") for size in ("tinyint", "smallint", "integer", "bigint")}
EXACT_IN_JSON = {*INTEGERS, "boolean", "float", "double", "varchar", "variant"}
MOMENTS = {"timestamp", "timestamp_ns", "timestamp with time zone"}
EVERYWHERE = {*INTEGERS, *MOMENTS, "boolean", "float", "double", "decimal", "varchar", "uuid", "date", "time"}
WIDE_INTEGERS = {"hugeint", "uhugeint"}
COARSE_MOMENTS = {"timestamp_s", "timestamp_ms"}
# No format keeps an ENUM: its file would list every label, other clients' too. DuckDB files are for 1.0 and later.
KEPT: dict[FileFormat, set[str]] = {
    "csv": EVERYWHERE,
    "parquet": {*EVERYWHERE, "blob", "time_ns", "timestamptz_ns"},
    "duckdb": {*EVERYWHERE, *WIDE_INTEGERS, *COARSE_MOMENTS, "blob", "bit", "interval", "time with time zone"},
}
# Text that already has quotes before such a character gets one more, so that a reader can always undo it.
FORMULA = r"'*[=+\-@\t\r\n]"


class Choice(NamedTuple):
    sql: str
    type: DuckDBPyType
    # A condition that every value must meet; None if any will do.
    fits: str | None = None


class Column(NamedTuple):
    name: str
    # The first that fits is used, and the last fits all.
    choices: Sequence[Choice]


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def for_format(column: Column, file_format: FileFormat) -> Column:
    choices = [
        stored._replace(fits=choice.fits or stored.fits)
        for choice in column.choices
        for stored in _stored(choice.sql, choice.type, file_format)
    ]
    return Column(column.name, choices)


def _stored(sql: str, kind: DuckDBPyType, file_format: FileFormat) -> Iterator[Choice]:
    held = _kinds_in(kind)
    is_nested = bool(_members(kind))
    if "variant" in held or ("union" in held and file_format != "duckdb") or (is_nested and file_format == "csv"):
        # JSON would take a decimal through a double.
        exact = _retyped(kind, lambda leaf: leaf if leaf.id in EXACT_IN_JSON else VARCHAR)
        yield Choice(f"cast(cast({sql} as {exact}) as json)", duckdb.sqltype("json"))
        return
    if kind.id == "blob" and file_format == "csv":
        yield Choice(f"hex({sql})", VARCHAR)
        return

    def with_wide_integers_as(wide: DuckDBPyType) -> DuckDBPyType:
        substitutes = dict.fromkeys(WIDE_INTEGERS, wide) | dict.fromkeys(COARSE_MOMENTS, TIMESTAMP)
        return _retyped(kind, lambda leaf: leaf if leaf.id in KEPT[file_format] else substitutes.get(leaf.id, VARCHAR))

    as_decimal, as_text = with_wide_integers_as(duckdb.decimal_type(38, 0)), with_wide_integers_as(VARCHAR)
    if as_decimal != as_text:
        fits = f"cast(try_cast({sql} as {as_decimal}) as {as_text}) is not distinct from cast({sql} as {as_text})"
        yield Choice(f"cast({sql} as {as_decimal})", as_decimal, fits)
    yield Choice(f"cast({sql} as {as_text})", as_text)


def _members(kind: DuckDBPyType) -> dict[str, DuckDBPyType]:
    if kind.id not in ("list", "array", "map", "struct", "union"):
        return {}
    # An array also has its size there, and a union its tag.
    children = kind.children[:1] if kind.id == "array" else kind.children[kind.id == "union" :]
    return cast(dict[str, DuckDBPyType], dict(children))


def _kinds_in(kind: DuckDBPyType) -> set[str]:
    return {kind.id}.union(*map(_kinds_in, _members(kind).values()))


def _retyped(kind: DuckDBPyType, retype_leaf: Callable[[DuckDBPyType], DuckDBPyType]) -> DuckDBPyType:
    """An array becomes a list, as Parquet would make it."""
    members = {name: _retyped(member, retype_leaf) for name, member in _members(kind).items()}
    if not members:
        return retype_leaf(kind)
    if kind.id == "map":
        return duckdb.map_type(members["key"], members["value"])
    if kind.id in ("list", "array"):
        return duckdb.list_type(members["child"])
    return (duckdb.struct_type if kind.id == "struct" else duckdb.union_type)(dict(members))


def csv_value(choice: Choice, escapes_formulas: bool) -> str:
    """The session's zone is UTC."""
    if choice.type.id in MOMENTS:
        return rf"replace(regexp_replace(cast({choice.sql} as varchar), '(\d) (\d)', '\1T\2'), '+00', 'Z')"
    if str(choice.type) == "VARCHAR" and escapes_formulas:
        return f"regexp_replace({choice.sql}, {literal(f'^({FORMULA})')}, '''\\1')"
    return choice.sql
