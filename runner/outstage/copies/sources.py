"""Copies' rows where DuckDB can encode them: in a DuckDB warehouse itself, or else spooled to a file on disk."""

import glob
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from outstage.copies.columns import Choice, Column, literal, quoted
from outstage.copies.types import CopyRows
from outstage.run.session import Run

FETCH_ROWS = 200
SPOOL_MEMORY_BYTES = 512_000_000
# DuckDB holds several vectors of 2,048 rows at once, however wide they are.
ROWS_IN_MEMORY = 30_000
# The digits after the point that a type holds. A cast would round away any more.
FRACTION_DIGITS = {"TIMESTAMP": 6, "TIMESTAMPTZ": 6, "TIME": 6, "DECIMAL(38,9)": 9, "DECIMAL(38,20)": 20}


class Source(NamedTuple):
    """Some copies of one snapshot, by their number."""

    database: DuckDBPyConnection
    columns: list[Column]
    select_of: Callable[[int], str]


class Sources:
    def __init__(self, run: Run, scratch: Path) -> None:
        self._run, self._scratch = run, scratch
        self._database: DuckDBPyConnection | None = None
        self._spooled = self._longest_row = 0

    def read(self, snapshot_name: str, field_names: str, copies: Sequence[str]) -> Source:
        rows = self._run.api.read_copies(snapshot_name, json.loads(field_names), [json.loads(ids) for ids in copies])
        return self._in_place(rows["selects"]) if "selects" in rows else self._spool(rows)

    def close(self) -> None:
        if self._database:
            self._database.close()

    def _in_place(self, selects: list[str]) -> Source:
        database = self._database = self._database or self._run.session.project.connections.further_duckdb()
        shape = database.sql(selects[0])
        named = zip(shape.columns, shape.types, strict=True)
        return Source(
            database, [Column(name, [Choice(quoted(name), kind)]) for name, kind in named], selects.__getitem__
        )

    def _spool(self, rows: CopyRows) -> Source:
        lines = self._scratch / "fetched.jsonl"
        with lines.open("w+b") as file:
            if "unload" in rows:
                self._run.session.project.connections.unload(rows["unload"], file)
            while "cursor" in rows and (fetched := rows["cursor"].fetchmany(FETCH_ROWS)):
                file.writelines(f'{{"cells":{json.dumps(row)}}}\n'.encode() for row in fetched)
            file.seek(0)
            longest = max(map(len, file), default=0)

        database = self._database = self._database or duckdb.connect(self._scratch / "spool.duckdb")
        self._spooled, self._longest_row = self._spooled + 1, max(self._longest_row, longest)
        table = f"spool_{self._spooled}"
        cells = ", ".join(f"cells[{n + 2}] as c{n}" for n in range(len(rows["columns"])))
        database.execute(
            f"""set memory_limit = '{SPOOL_MEMORY_BYTES + ROWS_IN_MEMORY * self._longest_row}B';
            set threads = 2;
            set enable_progress_bar = false;
            create table {table} as
            select cast(cells[1] as integer) as copy_number, {cells}
            from read_ndjson(
                {literal(glob.escape(str(lines)))},
                columns = {{'cells': 'varchar[]'}},
                hive_partitioning = false,
                maximum_object_size = {max(longest, 2**24)}
            )"""
        )
        lines.unlink()
        columns = [
            Column(column["name"], [_parsed(f"c{n}", kind, kind == column["types"][-1]) for kind in column["types"]])
            for n, column in enumerate(rows["columns"])
        ]
        return Source(database, columns, lambda number: f"select * from {table} where copy_number = {number}")


def _parsed(text: str, kind: str, is_last: bool) -> Choice:
    fits = f"({text} is null or try_cast({text} as {kind}) is not null)"
    if kind in FRACTION_DIGITS:
        fits += rf" and not regexp_matches(coalesce({text}, ''), '\.\d{{{FRACTION_DIGITS[kind]}}}0*[1-9]')"
    sql = f"unhex({text})" if kind == "BLOB" else f"cast({text} as {kind})"
    return Choice(sql, duckdb.sqltype(kind), None if is_last else fits)
