import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from harness.project import METRICS
from outstage.cli import main
from outstage.status.ages import duration_text, parse_seconds

WORKSPACES = [{"workspace_id": "elm", "client_id": "elm"}, {"workspace_id": "oak", "client_id": "oak"}]


DESTINATION = "http://127.0.0.1:1"  # Never called: status only counts.


def set_up(project, **dataset_settings):
    project.db.table("metrics", METRICS, [("2026-03-05 01:00:00", "cost", 1), ("2026-03-05 02:00:00", "cost", 2)])
    project.db.table("out_orders", "x__client_id text, amount int", [("elm", 1), ("oak", 2), ("fir", 3)])
    project.configure({"usage": project.dataset(**dataset_settings)}, {"clients": {"workspaces": WORKSPACES}})


def record(project, export_id, run_id, status, moment, message=None):
    part = {"name": export_id, "status": status, "message": message, "warnings": []}
    row = ("acme", export_id, run_id, 1, int(status == "Fail"), int(status != "Fail"), status, moment, moment, message)
    project.db.insert("export_summary", [(*row, [part])], [None] * len(row) + ["object"])


def states(result):
    return {name: export["state"] for name, export in result.exports.items()}


@pytest.mark.snowflake_too
@pytest.mark.postgres_too
def test_tells_what_ran_what_is_missing_and_how_to_mend_it(project):
    set_up(project, lookback_days=2)
    project.db.sql("create schema {s}_oak")
    project.db.sql("create table {s}_oak.orders (theirs int)")
    project.run(code=1)
    project.configure(
        {"usage": project.dataset(lookback_days=2, sweep=False, deliver={"url": DESTINATION, "targets": ["dev"]})},
        {"clients": {"workspaces": WORKSPACES}},
    )

    project.db.insert("outstage_gaps", [("usage", "2026-01-01", "2026-01-03")])
    project.db.insert("outstage_orphaned_events", [("usage", "gone", "2026-03-05", "2026-03-05")])
    project.db.insert("outstage_ledger", [(DESTINATION, "usage", "deleted", "r", "2026-03-05")])
    project.db.insert("outstage_rejected_events", [(DESTINATION, "usage", "bad", "r", "No.", "2026-03-05")])
    project.db.insert("outstage_open_runs", [("r", "usage:backfill", "2026-03-06", "PID 1 on dead")])
    record(project, "renamed", "b", "Success", "2026-01-01")
    record(project, "renamed", "a", "Fail", "2026-01-01", "Same time, earlier run ID.")
    record(project, "usage", "z", "Fail", "2026-04-01", "Dated after the clock.")
    project.now = "2026-03-10T12:00:00Z"

    result = project.command("status")

    assert states(result) == {"usage": "ok", "clients": "failing", "renamed": None}
    usage, clients, renamed = result.exports.values()
    assert (usage["last_success_at"], usage["age_seconds"]) == ("2026-03-05T12:00:00Z", 5 * 86400)
    assert [(gap["end"], gap["is_upcoming"], gap["command"]) for gap in usage["gaps"]] == [
        ("2026-01-03T00:00:00Z", False, "outstage backfill usage --from 2026-01-01 --to 2026-01-03"),
        ("2026-03-08T00:00:00Z", True, "outstage backfill usage --from 2026-03-04 --to now"),
    ]
    assert usage["events_orphaned"] == 1
    assert usage["delivery"] == {"is_sending": True, "events_pending": 2, "deletes_pending": 1, "events_set_aside": 1}
    assert (clients["workspace_count"], clients["failing_tables"]) == (2, 1)
    assert [failure["name"] for failure in clients["failures"]] == ["oak/orders"]
    assert clients["stalest_workspace"]["workspace_id"] == "oak"
    assert "unregistered client" in clients["warnings"][0]
    assert (renamed["kind"], renamed["last_run"]["run_id"]) == ("retired", "b")
    assert [run["state"] for run in result.json["open_runs"]] == ["killed"]

    if project.db.name == "snowflake":
        project.db.sql("update {s}.outstage_lease set token = 't', holder = 'PID 1 on dead', expires_at = '2999-01-01'")
    text = project.cli("status", "--max-age", "1d", code=1).stdout

    for expected in [
        "usage (dataset): stale",
        "$ outstage backfill usage --from 2026-01-01 --to 2026-01-03",
        "$ outstage delete usage --orphaned",
        "2 events and 1 delete",
        "$ outstage resend usage --rejected",
        "oak/orders: ",
        "renamed (no longer in the settings)",
        "Held by PID 1 on dead" if project.db.name == "snowflake" else "usage:backfill: A run began",
        "running" if project.db.name == "snowflake" else "killed",
        "2 exports: 1 failing, 1 stale, 2 gaps to fill.",
    ]:
        assert expected in text
    assert text.count("did not create it") == 1
    assert (len(project.summaries()), project.db.value("select count(*) from {s}.outstage_open_runs")) == (5, 1)


@pytest.mark.long
def test_max_age_follows_the_exports_in_the_settings(duck):
    set_up(duck)
    relations = duck.db.relations()
    assert states(duck.command("status", "--max-age", "2h", code=1)) == {"usage": "never_run", "clients": "never_run"}
    assert duck.db.relations() == relations

    duck.run()
    record(duck, "renamed", "a", "Fail", "2026-01-01", "Long ago.")
    record(duck, "usage:delete", "b", "Fail", "2026-03-05 12:30:00", "Too young.")
    duck.now = "2026-03-05T13:30:00Z"
    assert duck.command("status", "--max-age", "90m").exports["usage:delete"]["kind"] == "delete"

    duck.run("--workspace", "elm")
    stale = duck.cli("status", "--max-age", "89m", code=1).stdout
    assert "No success in the last 1h 29m" in stale
    assert "The workspace oak" in stale

    duck.db.insert("outstage_open_runs", [("r", "usage", "2026-03-05 13:00:00", "PID 1 on dead")])
    assert states(duck.command("status", "--max-age", "1d", code=1))["usage"] == "failing"


def test_the_command_shown_prevents_a_gap_and_a_gap_is_told_once(duck):
    set_up(duck, lookback_days=2, sweep=False)
    duck.run("usage")
    duck.now = "2026-03-10T12:00:00Z"
    (gap,) = duck.command("status").exports["usage"]["gaps"]

    duck.cli(*gap["command"].split()[1:])

    assert "gap" not in duck.cli("status").stdout

    duck.now = "2026-03-20T12:00:00Z"
    assert "To fill the gap" in duck.run("usage").warnings
    assert duck.cli("status").stdout.count("No run has read") == 1


def test_works_while_the_project_does_not_parse(duck):
    duck.write("models/metrics.sql", "select * from {{ ref('nowhere') }}")
    duck.configure({"usage": {"model": "metrics"}})
    before = duck.cli("status").stdout
    assert "does not parse" in before
    assert "never run" in before

    duck.run(code=1)
    after = duck.command("status", "--max-age", "1d", code=1)
    assert "nowhere" in after.json["problems"][0]
    assert states(after) == {"usage": "failing"}


@pytest.mark.parametrize("text", ["", "90", "0m", "-1h", "1.5h", "soon", "9" * 5000 + "d"], ids=lambda text: text[:5])
def test_refuses_a_bad_duration(text):
    result = CliRunner().invoke(main, ["status", "--max-age", text])
    assert result.exit_code == 2
    assert "such as 90m" in result.stderr


@pytest.mark.parametrize(("text", "read"), [("90m", "1h 30m"), ("1H 5m", "1h 5m"), ("1w", "7d"), ("45s", "45s")])
def test_reads_durations(text, read):
    assert duration_text(parse_seconds(text, "--max-age")) == read


def test_the_command_line_loads_without_dbt_or_the_page():
    script = "import json, sys, outstage.cli; print(json.dumps(list(sys.modules)))"
    modules = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert not {"dbt", "jinja2", "pygal"}.intersection(modules)
