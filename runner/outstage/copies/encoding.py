"""Has DuckDB write files on local disk."""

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
from outstage.copies.records import File
from outstage.copies.sources import Source, Sources
from outstage.errors import Refused
from outstage.project import error_text
from outstage.run.session import Run

ROW_GROUP_BYTES = 32_000_000
# Each holds a row group or more in memory.
ENCODERS = min(os.cpu_count() or 1, 4)


class Encoded(NamedTuple):
    file: Path
    byte_count: int
    sha256: str
    column_types: list[str]  # Each table's, as JSON.


def scratch_folder(run: Run) -> Path:
    """One for each state, which has one writer at a time. So whatever is found there is a killed run's."""
    state = f"{run.session.settings['target']} {run.session.shared_context['state']['meta']}"
    return run.session.project.target_folder / "outstage_scratch" / hashlib.sha256(state.encode()).hexdigest()[:16]


def clear_scratch(run: Run) -> None:
    shutil.rmtree(scratch_folder(run), ignore_errors=True)


@contextmanager
def encoder_for(run: Run, files: Sequence[File]) -> Iterator["Encoder"]:
    scratch = scratch_folder(run)
    scratch.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with closing(Sources(run, scratch)) as sources:
            yield Encoder(run, files, sources, scratch)
    finally:
        clear_scratch(run)


class Encoder:
    """Reads the warehouse once, when it is made. After that any thread may use it."""

    def __init__(self, run: Run, files: Sequence[File], sources: Sources, scratch: Path) -> None:
        self._scratch = scratch
        self._turns, self._shared_turn = threading.Semaphore(ENCODERS), threading.Lock()
        self._shared: dict[tuple[object, ...], Encoded] = {}
        self._sources: dict[tuple[str, str], Source] = {}
        self._columns: dict[tuple[tuple[str, str], str], list[Column]] = {}
        self._read_errors: dict[tuple[str, str], str] = {}
        # For each snapshot and its fields, the number of each list of slices.
        self._numbers: dict[tuple[str, str], dict[str, int]] = {}
        for file in files:
            numbers = self._numbers.setdefault(_shape(file), {})
            numbers.setdefault(file.slice_ids or "[]", len(numbers))
        formats = {file.file_format for file in files}
        for done, (shape, numbers) in enumerate(self._numbers.items()):
            run.progress("reading rows for files", done, len(self._numbers))
            try:
                source = self._sources[shape] = sources.read(*shape, list(numbers))
                for file_format in formats:
                    self._columns[shape, file_format] = [for_format(column, file_format) for column in source.columns]
            except Exception as error:
                run.session.interrupts.check()
                self._read_errors[shape] = error_text(error)

    @contextmanager
    def encoded(self, tables: Sequence[File]) -> Iterator[Encoded]:
        """One file, with these tables. A shared object's is the same for all, and is made once."""
        first = tables[0]
        if first.slice_ids == '[""]' and first.file_format != "duckdb":
            key = _shape(first), first.file_format, first.escapes_formulas
            with self._shared_turn:
                self._shared[key] = self._shared.get(key) or self._encode(tables)
            yield self._shared[key]
            return
        encoded = self._encode(tables)
        try:
            yield encoded
        finally:
            encoded.file.unlink()

    def _encode(self, tables: Sequence[File]) -> Encoded:
        for table in tables:
            if error := self._read_errors.get(_shape(table)):
                raise Refused(f"The table {table.table_name} cannot be read. {error}")
        name, is_database = f"outstage_{secrets.token_hex(8)}", tables[0].file_format == "duckdb"
        file = self._scratch / name
        column_types = []
        with self._turns, self._sources[_shape(tables[0])].database.cursor() as session:
            session.execute("set timezone = 'UTC'; set enable_progress_bar = false")
            with _attached(session, file) if is_database else nullcontext():
                for table in tables:
                    select, described = self._select(session, table)
                    column_types.append(described)
                    write = (
                        f"create table {name}.main.{quoted(table.table_name)} as {select}"
                        if is_database
                        else f"copy ({select}) to {literal(file)} ({_copy_options(table)})"
                    )
                    _require_row_count(table, session.execute(write).fetchall()[0][0])
        with file.open("rb") as content:
            return Encoded(file, file.stat().st_size, hashlib.file_digest(content, "sha256").hexdigest(), column_types)

    def _select(self, session: DuckDBPyConnection, table: File) -> tuple[str, str]:
        """The rows as the file has them, and its columns as the manifest has them."""
        shape = _shape(table)
        rows = f"({self._sources[shape].select_of(self._numbers[shape][table.slice_ids or '[]'])}) as slice_rows"
        columns = self._columns[shape, table.file_format]
        values, described = [], []
        for column, choice in zip(columns, _fitting(session, columns, rows), strict=True):
            value = csv_value(choice, table.escapes_formulas) if table.file_format == "csv" else choice.sql
            heading = "'" * bool(table.escapes_formulas and re.match(FORMULA, column.name)) + column.name
            values.append(f"{value} as {quoted(heading)}")
            described.append({"name": column.name, "type": str(choice.type)})
        return f"select {', '.join(values)} from {rows}", json.dumps(described)


def _shape(file: File) -> tuple[str, str]:
    assert file.source, "only a file with a source is written"
    return file.source.snapshot_name, file.source.field_names


def _copy_options(file: File) -> str:
    if file.file_format == "csv":
        return r"format csv, header, new_line '\r\n'"
    # DuckDB's own row group, of 122,880 rows, is gigabytes if they are wide.
    rows = ROW_GROUP_BYTES * file.row_count // max(file.source.byte_count if file.source else 0, 1)
    return f"format parquet, row_group_size {min(max(rows, 2_048), 122_880)}"


def _fitting(session: DuckDBPyConnection, columns: Sequence[Column], rows: str) -> list[Choice]:
    """Judged on one client's rows alone, so that a type tells nothing of another's."""
    conditions = [choice.fits for column in columns for choice in column.choices if choice.fits]
    counts = ", ".join(f"count(*) filter (where not ({condition}))" for condition in conditions)
    misfits = dict(
        zip(conditions, session.execute(f"select {counts} from {rows}").fetchall()[0] if counts else [], strict=True)
    )
    return [next(choice for choice in column.choices if not misfits.get(choice.fits or "")) for column in columns]


def _require_row_count(file: File, written: int) -> None:
    if written != file.row_count:
        raise Refused(
            f"The snapshot of {file.table_name} has {written:,} rows for it, and the load counted "
            f"{file.row_count:,}. Something else has changed the snapshot. Run again with --full."
        )


@contextmanager
def _attached(session: DuckDBPyConnection, file: Path) -> Iterator[None]:
    session.execute(f"attach {literal(file)} as {file.name} (type duckdb, storage_version 'v1.0.0')")
    try:
        yield
        session.execute(f"checkpoint {file.name}")
    finally:
        session.execute(f"detach {file.name}")
