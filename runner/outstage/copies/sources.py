"""A plan's rows where DuckDB can encode them: in a DuckDB warehouse itself, or else spooled to a file on disk."""

import glob
import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from outstage.copies.columns import Choice, Column, literal, quoted
from outstage.copies.types import Slices
from outstage.run.session import Run
from outstage.run.types import Relation

FETCH_ROWS = 200
SPOOL_MEMORY_BYTES = 512_000_000
# DuckDB holds several vectors of 2,048 rows at once, however wide they are.
ROWS_IN_MEMORY = 30_000
FINER_THAN_MICROSECONDS = r"\.\d{6}0*[1-9]"


class Source(NamedTuple):
    """One table's slices."""

    database: DuckDBPyConnection
    columns: list[Column]
    select_of: Callable[[int], str]


class Sources:
    def __init__(self, run: Run, plan: Relation, scratch: Path) -> None:
        self._run, self._plan, self._scratch = run, plan, scratch
        self._database: DuckDBPyConnection | None = None
        self._spooled = self._longest_row = 0

    def read(self, table_name: str, snapshot_name: str) -> Source:
        slices = self._run.api.read_slices(self._plan, table_name, snapshot_name)
        return self._in_place(slices["selects"]) if "selects" in slices else self._spool(slices)

    def close(self) -> None:
        if self._database:
            self._database.close()

    def _in_place(self, selects: dict[int, str]) -> Source:
        database = self._database = self._database or self._run.session.project.connections.further_duckdb()
        shape = database.sql(next(iter(selects.values())))
        named = zip(shape.columns, shape.types, strict=True)
        return Source(
            database, [Column(name, [Choice(quoted(name), kind)]) for name, kind in named], selects.__getitem__
        )

    def _spool(self, slices: Slices) -> Source:
        lines, longest = self._scratch / "fetched.jsonl", 0
        with lines.open("w") as file:
            while rows := slices["cursor"].fetchmany(FETCH_ROWS):
                texts = [f'{{"cells":{json.dumps(row)}}}\n' for row in rows]
                longest = max(longest, *map(len, texts))
                file.writelines(texts)

        database = self._database = self._database or duckdb.connect(self._scratch / "spool.duckdb")
        self._spooled, self._longest_row = self._spooled + 1, max(self._longest_row, longest)
        table = f"spool_{self._spooled}"
        cells = ", ".join(f"cells[{n + 2}] as c{n}" for n in range(len(slices["columns"])))
        database.execute(
            f"""set memory_limit = '{SPOOL_MEMORY_BYTES + ROWS_IN_MEMORY * self._longest_row}B';
            set threads = 2;
            set enable_progress_bar = false;
            create table {table} as
            select cast(cells[1] as integer) as slice_number, {cells}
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
            for n, column in enumerate(slices["columns"])
        ]
        return Source(database, columns, lambda number: f"select * from {table} where slice_number = {number}")


def _parsed(text: str, kind: str, is_last: bool) -> Choice:
    fits = f"({text} is null or try_cast({text} as {kind}) is not null)"
    if kind in ("TIMESTAMP", "TIMESTAMPTZ", "TIME"):
        fits += f" and not regexp_matches(coalesce({text}, ''), '{FINER_THAN_MICROSECONDS}')"
    sql = f"unhex({text})" if kind == "BLOB" else f"cast({text} as {kind})"
    return Choice(sql, duckdb.sqltype(kind), None if is_last else fits)
