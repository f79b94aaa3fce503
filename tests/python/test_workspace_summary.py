"""What a client reads in its own export_summary."""

import json
import re
import signal
from datetime import date

import pytest

from harness.faults import Process
from harness.funnel import funnels_queries
from harness.statements import sent

ORDERS = "x__client_id text, cp__id int"
FUNNELS = "account_id export_id run_id total_count fail_count success_count status start_at end_at message files"


def set_up(project, *workspaces, **settings):
    project.configure(segments={"c": {"workspaces": list(workspaces), "workspace_summary": True, **settings}})


def summaries(project, workspace, columns="status"):
    return project.db.sql(f"select {columns} from {{s}}_{workspace}.export_summary order by run_id")


@pytest.mark.snowflake_too
def test_it_answers_funnels_queries_and_tells_nothing_of_another_client(project):
    queries = funnels_queries(project)
    project.db.table("out_orders", ORDERS, [("elm", 1), *[("oak_corp", n) for n in range(77)], ("stranger", 1)])
    project.db.table(
        "out_notes", "x__client_id text, x__timestamp time, cp__id int", [("oak_corp", None, 1), (None, None, 2)]
    )
    blocked = {"client_id": "oak_corp", "files_url": "./dbt_project.yml/x"}
    set_up(project, "elm", blocked, files={"url": "exports", "targets": ["dev"]})

    result = project.run(code=1)

    assert "1 row" in result.failures["elm/notes"] and "stranger" in result.warnings
    assert [name.lower() for name, _ in project.db.columns("{s}_elm.export_summary")] == FUNNELS.split()
    (row,) = summaries(project, "elm", "total_count, fail_count, message, files")
    assert row[:2] == (3, 1) and not re.search("oak_corp|stranger|dbt_project|1 row|x__", repr(row))
    parts = {part["name"]: part for part in json.loads(row[3])}
    assert {name: part["row_count"] for name, part in parts.items()} == {
        "elm/manifest.json": 1,
        "elm/notes": None,
        "elm/orders": 1,
    }

    use = "use {s}_elm; " if project.db.name == "duckdb" else ""
    if not use:
        project.db.sql("use schema {s}_elm")
    sizes, statuses, days = (project.db.sql(use + query) for query in queries)
    own_bytes = sum(result.parts[name]["file_size_bytes"] for name in parts)
    assert sizes == [(result.exports["c"]["run_id"], own_bytes)]
    assert sorted(status.strip('"') for _, status, _ in statuses) == ["Fail", "Success", "Success"]
    assert days == [(date(2026, 3, 5), 3, 2, 1)]


@pytest.mark.long
def test_every_run_adds_a_row_and_a_new_client_sees_none_of_the_last_ones(project):
    project.db.table("out_orders", ORDERS, [("elm", 1), ("oak", 2)])
    set_up(project, {"workspace_id": "w", "client_id": "elm"}, {"workspace_id": "no_client"})
    project.run(code=1)
    assert Process(project, "run", at="outstage_wanted_tables", signal=signal.SIGKILL).finish() == -signal.SIGKILL
    project.db.sql("update {s}.outstage_lease set expires_at = '2000-01-01'")
    project.run("--workspace", "w")
    assert summaries(project, "w") == [("Success",), ("Fail",), ("Success",)]
    assert summaries(project, "no_client") == [("Fail",)] * 2

    set_up(project, {"workspace_id": "w", "client_id": "oak"}, prefix="nothing_")
    project.run(code=1)
    assert summaries(project, "w") == [("Fail",)] and summaries(project, "no_client") == [("Fail",)] * 2

    set_up(project, {"workspace_id": "w", "client_id": "oak"}, workspace_summary=False)
    assert "retired_tables" in project.run("--accept", "w").codes
    project.command("prune", "--yes")
    assert project.workspace_relations() == {"w.orders": "table"}


@pytest.mark.long
def test_a_steady_run_sends_no_statement_for_each_workspace(emulated):
    emulated.db.table("out_orders", ORDERS, [("c0", 1)])
    counts = []
    for size in (2, 12):
        set_up(emulated, *({"client_id": f"c{n}", "snowflake_share": f"s{n}"} for n in range(size)), targets=["dev"])
        emulated.run()
        sent(emulated, "")
        emulated.run()
        counts.append(len(sent(emulated, "")))

    assert counts[0] == counts[1] and len(summaries(emulated, "c11")) == 2
