"""Has DuckDB write a plan's files on local disk."""

import hashlib
import json
import os
import re
import secrets
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from outstage.copies.columns import FORMULA, Choice, Column, csv_value, for_format, literal, quoted
from outstage.copies.sources import Source, Sources
from outstage.copies.types import FilePlan, PlanEntry
from outstage.errors import Refused
from outstage.project import error_text
from outstage.run.session import Run
from outstage.run.types import FileFormat

ROW_GROUP_BYTES = 32_000_000
# Each holds a row group or more in memory.
ENCODERS = min(os.cpu_count() or 1, 4)


class Encoded(NamedTuple):
    file: Path
    byte_count: int
    sha256: str
    column_types: dict[str | None, str]  # As JSON, by table.


def scratch_folder(run: Run) -> Path:
    """One for each state, which has one writer at a time. So whatever is found there is a killed run's."""
    state = f"{run.session.settings['target']} {run.session.shared_context['state']['meta']}"
    return run.session.project.target_folder / "outstage_scratch" / hashlib.sha256(state.encode()).hexdigest()[:16]


def clear_scratch(run: Run) -> None:
    shutil.rmtree(scratch_folder(run), ignore_errors=True)


@contextmanager
def encoder_for(run: Run, plan: FilePlan) -> Iterator["Encoder"]:
    scratch = scratch_folder(run)
    scratch.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with closing(Sources(run, plan["table"], scratch)) as sources:
            yield Encoder(run, plan, sources, scratch)
    finally:
        clear_scratch(run)


class Encoder:
    """Reads the warehouse once, when it is made. After that any thread may use it."""

    def __init__(self, run: Run, plan: FilePlan, sources: Sources, scratch: Path) -> None:
        self._scratch = scratch
        self._turns, self._shared_turn = threading.Semaphore(ENCODERS), threading.Lock()
        self._shared: dict[tuple[str | None, FileFormat], Encoded] = {}
        self._sources: dict[str | None, Source] = {}
        self._columns: dict[tuple[str | None, FileFormat], list[Column]] = {}
        self._read_errors: dict[str | None, str] = {}
        due = [entry for entry in plan["entries"] if entry["must_write"]]
        tables = {entry["table_name"] or "": entry["snapshot_name"] or "" for entry in due}
        for done, (table, snapshot) in enumerate(tables.items()):
            run.progress("reading rows for files", done, len(tables))
            try:
                source = self._sources[table] = sources.read(table, snapshot)
                for file_format in {entry["file_format"] for entry in due}:
                    self._columns[table, file_format] = [for_format(column, file_format) for column in source.columns]
            except Exception as error:
                run.session.interrupts.check()
                self._read_errors[table] = f"The table {table} cannot be read. {error_text(error)}"

    @contextmanager
    def encoded(self, entries: Sequence[PlanEntry]) -> Iterator[Encoded]:
        """One file, with the tables of these entries. A shared table's is the same for all, and is made once."""
        first = entries[0]
        if first["slice_id"] == "" and first["file_format"] != "duckdb":
            key = first["table_name"], first["file_format"]
            with self._shared_turn:
                self._shared[key] = self._shared.get(key) or self._encode(entries)
            yield self._shared[key]
            return
        encoded = self._encode(entries)
        try:
            yield encoded
        finally:
            encoded.file.unlink()

    def _encode(self, entries: Sequence[PlanEntry]) -> Encoded:
        for entry in entries:
            if entry["table_name"] in self._read_errors:
                raise Refused(self._read_errors[entry["table_name"]])
        name, file_format = f"outstage_{secrets.token_hex(8)}", entries[0]["file_format"]
        file = self._scratch / name
        column_types = {}
        with self._turns, self._sources[entries[0]["table_name"]].database.cursor() as session:
            session.execute("set timezone = 'UTC'; set enable_progress_bar = false")
            with _attached(session, file) if file_format == "duckdb" else nullcontext():
                for entry in entries:
                    select, column_types[entry["table_name"]] = self._select(session, entry)
                    write = (
                        f"create table {name}.main.{quoted(entry['table_name'] or '')} as {select}"
                        if file_format == "duckdb"
                        else f"copy ({select}) to {literal(file)} ({_copy_options(entry)})"
                    )
                    _require_row_count(entry, session.execute(write).fetchall()[0][0])
        with file.open("rb") as content:
            return Encoded(file, file.stat().st_size, hashlib.file_digest(content, "sha256").hexdigest(), column_types)

    def _select(self, session: DuckDBPyConnection, entry: PlanEntry) -> tuple[str, str]:
        """The rows as the file has them, and its columns as the manifest has them."""
        rows = f"({self._sources[entry['table_name']].select_of(entry['slice_number'])}) as slice_rows"
        columns = self._columns[entry["table_name"], entry["file_format"]]
        values, described = [], []
        for column, choice in zip(columns, _fitting(session, columns, rows), strict=True):
            is_escaped = entry["escapes_formulas"]
            value = csv_value(choice, is_escaped) if entry["file_format"] == "csv" else choice.sql
            heading = "'" * bool(is_escaped and re.match(FORMULA, column.name)) + column.name
            values.append(f"{value} as {quoted(heading)}")
            described.append({"name": column.name, "type": str(choice.type)})
        return f"select {', '.join(values)} from {rows}", json.dumps(described)


def _copy_options(entry: PlanEntry) -> str:
    if entry["file_format"] == "csv":
        return r"format csv, header, new_line '\r\n'"
    # DuckDB's own row group, of 122,880 rows, is gigabytes if they are wide.
    rows = ROW_GROUP_BYTES * (entry["row_count"] or 0) // max(entry["logical_bytes"] or 0, 1)
    return f"format parquet, row_group_size {min(max(rows, 2_048), 122_880)}"


def _fitting(session: DuckDBPyConnection, columns: Sequence[Column], rows: str) -> list[Choice]:
    """Judged on one client's rows alone, so that a type tells nothing of another's."""
    conditions = [choice.fits for column in columns for choice in column.choices if choice.fits]
    counts = ", ".join(f"count(*) filter (where not ({condition}))" for condition in conditions)
    misfits = dict(
        zip(conditions, session.execute(f"select {counts} from {rows}").fetchall()[0] if counts else [], strict=True)
    )
    return [next(choice for choice in column.choices if not misfits.get(choice.fits or "")) for column in columns]


def _require_row_count(entry: PlanEntry, written: int) -> None:
    if written != entry["row_count"]:
        raise Refused(
            f"The snapshot of {entry['table_name']} has {written:,} rows for it, and the load counted "
            f"{entry['row_count']:,}. Something else has changed the snapshot. Run again with --full."
        )


@contextmanager
def _attached(session: DuckDBPyConnection, file: Path) -> Iterator[None]:
    session.execute(f"attach {literal(file)} as {file.name} (type duckdb, storage_version 'v1.0.0')")
    try:
        yield
        session.execute(f"checkpoint {file.name}")
    finally:
        session.execute(f"detach {file.name}")
