"""Each side must match one answer worked out from the source rows, so the sides also agree with each other."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from pathlib import Path

import duckdb

from benchmarks.database import Rows, execute, render
from benchmarks.errors import require_equal
from benchmarks.side import EXPORTS

Check = Callable[[Path], None]


@cache
def _expected(source: Path, script: str) -> Rows:
    return execute(source, f"checks/{script}")


def events_match(source: Path, relation: str) -> Check:
    def check(database: Path) -> None:
        found = execute(database, "checks/stored_events", relation=relation)
        require_equal(f"Rows, IDs and checksum in {database}", found, _expected(source, "expected_events"))

    return check


def delivery_matches(source: Path, received: Path) -> Check:
    def check(database: Path) -> None:
        found = execute(database, "checks/received_events", path=received)
        require_equal("Events, IDs and checksum at the mock", found, _expected(source, "expected_events"))

    return check


def workspaces_match(source: Path) -> Check:
    def check(database: Path) -> None:
        with duckdb.connect(database) as connection:
            for workspace, table, *expected in _expected(source, "expected_workspaces"):
                relation = f"main_{workspace}.{table}"
                found = connection.execute(render("checks/workspace_table", relation=relation)).fetchone()
                require_equal(f"Rows and checksum of {relation} in {database}", found, tuple(expected))

    return check


def files_match(source: Path, files_of: Callable[[Path, str, str], list[Path]]) -> Check:
    """`files_of` takes the folder of exports, a workspace and a table."""

    def check(database: Path) -> None:
        with duckdb.connect() as connection:
            for workspace, table, *expected in _expected(source, "expected_workspaces"):
                relation = f"read_parquet({list(map(str, files_of(database.with_name(EXPORTS), workspace, table)))})"
                found = connection.execute(render("checks/workspace_table", relation=relation)).fetchone()
                require_equal(f"Rows and checksum of {relation}", found, tuple(expected))

    return check


def summary_is(status: str, parts: int, updated: int, message: str = "") -> Check:
    def check(database: Path) -> None:
        found = execute(database, "checks/last_summary", message=message)
        expected = [(status, parts, parts, updated, True)]
        require_equal(f"Status, count, parts, updated parts and message in {database}", found, expected)

    return check


def was_idle(exports: int, now: datetime) -> Check:
    def check(database: Path) -> None:
        found = execute(database, "checks/idle_summaries", now=now)
        require_equal(f"Summaries, successes and updated parts in {database}", found, [(exports, exports, 0)])

    return check


def all_of(*checks: Check) -> Check:
    def check(database: Path) -> None:
        for each in checks:
            each(database)

    return check
