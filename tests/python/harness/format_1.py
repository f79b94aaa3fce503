"""State as the first release left it, from that release itself or from a dump of it.

To write the dumps again, in tests/python: python -m harness.format_1
"""

import json
import os
import re
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from harness.datahub import Answer, serving
from harness.project import METRICS, REPOSITORY, Project
from harness.releases import released
from harness.statement_check import UNCHECKED
from harness.warehouses import DuckDB, Emulator, Snowflake

DUMPS = Path(__file__).parents[1] / "format_1"
LAST_RUN = "2026-03-10T12:00:00Z"
AN_HOUR_LATER = "2026-03-10T13:00:00Z"

EVENTS = f"{METRICS}, event_id text, labels text"
ORDERS = "x__client_id text, x__timestamp time, x__deleted boolean, cp__id int, f__n int"
VISITS = "x__client_id text, x__timestamp time, page text"
CLIENTS = ["elm", "oak", "ash", "fir", "yew"]


def configure(project, hub, with_leavers=False, is_first_release=False):
    """oak and fir leave the registries, and yew is never in one."""

    def segment(load_as, stays, leaves):
        workspaces = [{"client_id": stays, "reader_role": f"{stays}_reader"}, *[leaves] * with_leavers]
        settings = {"schema": project.db.schema, "load_as": load_as, "workspaces": workspaces, "shared": ["out_days"]}
        return settings if is_first_release else settings | {"targets": ["dev"], "stage_holds": "changes"}

    project.configure(
        {"m": project.dataset(lookback_days=2, deliver=hub.settings())},
        {"tables": segment("table", "elm", "oak"), "views": segment("view", "ash", "fir")},
    )


def run_release(project, hub):
    with released(project, 1) as run:
        make_history(project, hub, run)
    configure(project, hub)


def make_history(project, hub, run):
    """Two runs nine days apart, which leave something in every state table but the open runs."""
    db = project.db
    configure(project, hub, with_leavers=True, is_first_release=True)
    early, late = "2026-03-01 10:00:00", "2026-03-10 10:00:00"
    db.table("metrics", EVENTS, [(early, "cost", 1, None, '{"team":"é"}'), (late, "cost", 2, "leaves", None)])
    db.table("out_orders", ORDERS, [(client, early, False, key, key) for client in CLIENTS for key in (1, 2)])
    db.table("out_visits", VISITS, [(client, early, "home") for client in CLIENTS * 2])
    db.table("out_prices", 'x__client_id text, "f__größe" decimal(9,2)', [(client, "1.50") for client in CLIENTS])
    db.table("out_days", "d__day int", [(1,), (2,)])
    db.table("out_old", "x__client_id text, n int", [("elm", 1), ("ash", 2)])
    run("2026-03-01T12:00:00Z", code=0)

    # The stage now holds recent changes only, and key 2 is deleted.
    configure(project, hub, is_first_release=True)
    rows = [(late, "cost", 3, None, '{"team":"é"}'), (late, "cost", 4, "refused", None), (late, "cost", None, "", None)]
    db.table("metrics", EVENTS, rows)
    db.table("out_orders", ORDERS, [(client, late, key == 2, key, key) for client in CLIENTS for key in (2, 3)])
    db.table("out_visits", VISITS, [(client, late, "cart") for client in CLIENTS])
    db.sql("drop table {s}.out_old")
    hub.fault = lambda request: Answer(400) if "refused" in request.ids else None
    run(LAST_RUN, code=1)

    hub.answer_next()
    hub.requests()


def qualified(name):
    """A key of Warehouse.relations as SQL."""
    return "{s}" + ("" if name.startswith(".") else "_") + name


def view_statements(db):
    if db.name == "duckdb":
        return [sql for (sql,) in db.sql("select sql from duckdb_views() where not internal order by 1")]
    plain = (re.sub(r"/\*.*?\*/", "", text, flags=re.S).strip() for text in db.statements())
    latest = {match[1]: text for text in plain if (match := re.match(r'create [a-z ]*view [a-z ]*("\S+)', text))}
    views = {name.rpartition(".")[2] for name, kind in db.relations().items() if kind == "view" and name[0] == "."}
    return [text for name, text in latest.items() if "_ASH" in name or name.split('"')[-2].lower() in views]


def dump(project, hub):
    db, tables = project.db, {}
    for name in sorted(name for name, kind in db.relations().items() if kind == "table"):
        tables[name] = {"columns": db.columns(qualified(name)), "rows": db.sql(f"select * from {qualified(name)}")}
    lines = [f"{json.dumps(name)}: {json.dumps(table, default=str)}" for name, table in tables.items()]
    text = '{"tables": {\n' + ",\n".join(lines) + '\n},\n"views": ' + json.dumps(view_statements(db), indent=0) + "}\n"
    for value, mark in marks(project, hub):
        text = text.replace(value, mark)
    (DUMPS / f"{db.name}.json").write_text(text)


def marks(project, hub):
    """What differs from test to test, and what stands for it in a dump."""
    return [(project.db.schema, "<schema>"), (project.db.schema.upper(), "<SCHEMA>"), (hub.url, "<url>")]


def load_dump(project, hub):
    db = project.db
    text = (DUMPS / f"{db.name}.json").read_text()
    for value, mark in marks(project, hub):
        text = text.replace(mark, value)
    saved = json.loads(text)

    statements = [f"create schema if not exists {db.schema}_{client}" for client in CLIENTS[:4]]
    for name, table in saved["tables"].items():
        relation = qualified(name).replace("{s}", db.schema)
        columns = ", ".join(f'"{column}" {data_type}' for column, data_type in table["columns"])
        statements.append(f"create table {relation} ({columns})")
        casts = [db.parse_json if kind in ("VARIANT", "JSON") else "{}" for _, kind in table["columns"]]
        selects = [", ".join(map(str.format, casts, map(db.literal, row))) for row in table["rows"]]
        statements += [f"insert into {relation} select " + " union all select ".join(selects)] * bool(selects)
    db.execute_all([f"{statement.rstrip(';')} {UNCHECKED}" for statement in [*statements, *saved["views"]]])
    configure(project, hub)
    project.now = LAST_RUN


def write_dumps():
    DUMPS.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        emulator = Emulator(Path(second))
        for folder, db in [(Path(first), DuckDB(Path(first))), (Path(second), Snowflake(emulator))]:
            project = Project(folder, db, REPOSITORY)
            with closing(db), pytest.MonkeyPatch.context() as patch, serving(patch, lambda p=project: p.now) as hub:
                run_release(project, hub)
                dump(project, hub)
        emulator.stop()


if __name__ == "__main__":
    os.environ.update(DO_NOT_TRACK="1", SNOWFLAKE_DISABLE_PLATFORM_DETECTION="true")
    write_dumps()
