import shutil
import signal
from pathlib import Path

import pytest

from harness.faults import Process, first_to_end
from harness.project import METRICS

T = "2026-03-04 10:00:00"
ORDERS = "x__client_id text, x__timestamp time, cp__id int, n int"

# Where to die, and the exports that are then still without a summary row.
PHASES = {
    "reading the view": (r"temporary table \S+window_rows", ["c", "m"]),
    "between an upsert's delete and insert": (r"insert into \S+outstage_events", ["c", "m"]),
    "before the dataset's summary": (r"insert into \S+export_summary", ["c", "m"]),
    "emptying a workspace": (r"create or replace table \S+_two", ["c"]),
    "between a snapshot's delete and insert": (r"insert into \S+snapshot", ["c"]),
    "publishing": (r"create or replace table \S+_one", ["c"]),
    "before publishing is recorded": (r"loaded_at = ", ["c"]),
    "inside the segment's summary": (r"set\s+has_unreported_change = false\s+from", ["c"]),
}


def after_one_run_with_changes_waiting(project, **variables):
    project.write("models/s.yml", f"sources: [{{name: app, schema: {project.db.schema}, tables: [{{name: tenants}}]}}]")
    project.configure(
        {"m": project.dataset()},
        {"c": {"workspaces": {"source": ["app", "tenants"]}, "stage_holds": "changes"}},
        **variables,
    )
    project.db.table("metrics", METRICS, [(T, "a", 1)])
    project.db.table("out_t", ORDERS, [("elm", T, 1, 1), ("oak", T, 1, 2), ("ash", T, 1, 3)])
    project.db.table("tenants", "workspace_id text, client_id text", [("one", "elm"), ("two", "oak")])
    project.run()

    project.now = "2026-03-08T12:00:00Z"
    project.db.table("metrics", METRICS, [(T, "a", 2), (T, "b", 3)])
    project.db.table("out_t", ORDERS, [("elm", "2026-03-05 10:00:00", 1, 10)])
    project.db.table("tenants", "workspace_id text, client_id text", [("one", "elm"), ("two", "ash"), ("new", "oak")])


def assert_caught_up(project):
    assert project.events("metric_type, metric_value") == [("a", 2), ("b", 3)]
    assert [project.rows(f"{w}.t") for w in ("one", "two", "new")] == [[(1, 10)], [(1, 3)], [(1, 2)]]


def failed_exports(project):
    return sorted(export for export, status in project.summaries() if status == "Fail")


@pytest.mark.long
def test_a_run_killed_in_any_phase_is_recorded_and_made_good(duck):
    after_one_run_with_changes_waiting(duck)
    saved = shutil.copy(duck.db.path, duck.folder / "saved")

    for phase, (pattern, unfinished) in PHASES.items():
        Path(f"{duck.db.path}.wal").unlink(missing_ok=True)
        shutil.copy(saved, duck.db.path)

        assert Process(duck, "run", at=pattern, signal=signal.SIGKILL).finish() == -signal.SIGKILL, phase
        assert duck.events("metric_value") in ([(1,)], [(2,), (3,)]), phase
        result = duck.run("--accept", "two")

        assert_caught_up(duck)
        assert failed_exports(duck) == unfinished, phase
        assert len(duck.summaries()) == 6, phase
        assert result.updated == ["m"] * ("m" in unfinished) + ["new/t", "one/t", "two/t"], phase


@pytest.mark.long
def test_on_snowflake_a_killed_run_holds_its_lease_until_it_expires(snow):
    after_one_run_with_changes_waiting(snow)
    # The new workspace's table now exists, and no state says that it was published.
    killed = Process(snow, "run", at=r"create or replace transient table \S+_one", signal=signal.SIGKILL)
    assert killed.finish() == -signal.SIGKILL

    assert f"PID {killed.pid}" in snow.run(code=75).json["error"]
    assert f"PID {killed.pid}" in snow.dbt("run", "--select", "outstage_events", succeeds=False)
    snow.db.sql("update {s}.outstage_lease set expires_at = dateadd(second, -301, expires_at)")
    snow.run("--accept", "two")

    assert_caught_up(snow)
    assert failed_exports(snow) == ["c"]
    assert snow.db.value("select token from {s}.outstage_lease") is None


@pytest.mark.long
@pytest.mark.parametrize(("number", "cause"), [(signal.SIGINT, "Ctrl-C"), (signal.SIGTERM, "SIGTERM")])
def test_an_interrupted_run_writes_its_own_fail_rows_and_moves_no_window(duck, number, cause):
    after_one_run_with_changes_waiting(duck)

    process = Process(duck, "run", at=r"insert into \S+outstage_events", signal=number)

    assert process.finish() == 1 and "Traceback" not in process.output
    assert duck.summaries("status, message")[2:] == [("Fail", f"The run was interrupted by {cause}.")] * 2
    assert duck.events("metric_value") == [(1,)]
    assert duck.run("--accept", "two").parts["m"]["window_start"] == "2026-03-04T00:00:00Z"
    assert_caught_up(duck)


@pytest.mark.long
def test_a_handover_that_is_cut_short_and_undone_leaves_no_empty_workspace(duck):
    after_one_run_with_changes_waiting(duck)
    assert Process(duck, "run", at=r"kept_snapshot = case", signal=signal.SIGINT).finish() == 1
    assert duck.rows("two.t") == []

    duck.db.table("tenants", "workspace_id text, client_id text", [("two", "oak")])
    duck.run()
    assert duck.rows("two.t") == [(1, 2)]


@pytest.mark.long
def test_a_signal_during_the_summary_waits_for_it(duck):
    duck.db.table("metrics", METRICS, [(T, "a", 1)])
    duck.configure({"m": duck.dataset()})
    assert Process(duck, "run", at=r"insert into \S+export_summary", signal=signal.SIGTERM).finish() == 0
    assert duck.summaries() == [("m", "Success")]


@pytest.mark.snowflake_too
@pytest.mark.long
def test_a_second_run_exits_75_and_names_the_first(project):
    project.db.table("metrics", METRICS, [(T, "a", 1)])
    project.configure({"m": project.dataset()}, lease_seconds=8)
    project.cli("validate")
    first = Process(project, "run", at=r"temporary table \S+window_rows").paused()

    if project.db.name == "snowflake":
        expiries = set()
        while len(expiries) < 6:  # By then the first lease would have run out.
            expiries.add(project.db.value("select expires_at from {s}.outstage_lease"))
            first.wait(0.3)
    assert f"PID {first.pid}" in project.cli("run", code=75).stderr

    assert first.finish() == 0
    assert project.summaries() == [("m", "Success")]


@pytest.mark.snowflake_too
@pytest.mark.long
def test_of_two_runs_started_together_neither_is_lost_or_doubled(project):
    project.db.table("metrics", METRICS, [(T, "a", 1)])
    project.configure({"m": project.dataset()})
    project.cli("validate")

    # Whichever gets in waits mid-run, so they overlap. If both got in, neither would end.
    processes = [Process(project, "run", at=r"temporary table \S+window_rows") for _ in range(2)]
    refused = first_to_end(processes, seconds=90)

    assert refused and refused.wait(1) == 75
    (admitted,) = (process for process in processes if process is not refused)
    assert admitted.paused().finish() == 0
    assert project.summaries() == [("m", "Success")]
    assert len(project.events()) == 1


@pytest.mark.long
def test_a_run_that_loses_its_lease_stops(emulated):
    emulated.db.table("metrics", METRICS, [(T, "a", 1)])
    emulated.configure({"m": emulated.dataset()}, lease_seconds=4)
    emulated.cli("validate")
    process = Process(emulated, "run", at=r"temporary table \S+window_rows").paused()

    emulated.db.sql("update {s}.outstage_lease set token = 'other'")

    assert process.wait(60) == 1
    assert "lost its lease" in emulated.summaries("message")[0][0]
    assert emulated.events() == []
    assert emulated.db.value("select token from {s}.outstage_lease") == "other"


@pytest.mark.long
def test_another_process_can_open_the_file_once_a_run_returns(duck):
    duck.db.table("metrics", METRICS, [(T, "a", 1)])
    duck.configure({"m": duck.dataset()})
    duck.run()
    assert Process(duck, "run").finish() == 0
