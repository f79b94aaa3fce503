"""State that the first release wrote, in format 1, under this one."""

import json
import re
import signal
from datetime import datetime

import pytest

from harness import format_1
from harness.contents import contents, is_workspace
from harness.datahub import serving
from harness.faults import Process
from harness.releases import released

# No run that finds nothing new may change these.
SETTLED = ["events", "ledger", "rejected_events", "datasets", "fields"]
# These gain columns.
SETTLED_COLUMNS = {
    "workspaces": "schema_name, client_id, reader_role, is_retired, created_schema",
    "objects": "segment, object_name, is_retired, has_client_id, load_mode, shape_hash",
}
MIGRATION_STEPS = [
    r"create table if not exists \S+outstage_meta",
    r"create table if not exists \S+outstage_object_versions",
    r"add column if not exists state_database",
    r"insert into \S+outstage_object_versions",
    r"insert into \S+outstage_providers",
    r"set\s+erasures",
    r"insert into \S+outstage_meta",
    r"set\s+state_database",
    r"delete from \S+outstage_slices",
    r"set\s+slice_ids",
    r"set\s+kept_snapshot",
    r"create table if not exists \S+outstage_snapshot_visits",
    r"set\s+is_current = \(",
    r"create or replace (secure )?view \S+_ash",
    r"drop table if exists \S+outstage_snapshot",
]


@pytest.fixture
def snow(emulated):
    """Never a real account, whose hashes differ from those in the emulator's dump."""
    return emulated


@pytest.fixture
def hub(project, monkeypatch):
    with serving(monkeypatch, lambda: project.now) as mock:
        yield mock


def what_must_last(project):
    def is_settled(name):
        return is_workspace(name) or name.removeprefix(".outstage_") in SETTLED

    selects = [f"select {columns} from {{s}}.outstage_{name}" for name, columns in SETTLED_COLUMNS.items()]
    rows = [sorted(project.db.sql(select), key=repr) for select in selects]
    return contents(project, is_settled), rows, project.summaries("*")[:6]


def workspace_ddl(project):
    """What was made, dropped, granted or revoked in a workspace. Views must follow their snapshot."""
    log = (project.folder / "logs/dbt.log").read_text()
    return re.findall(
        r"^(?:create(?! or replace (?:secure )?view)|drop|grant|revoke) [^\n]*_(?:elm|oak|ash|fir)\b.*",
        log,
        re.I | re.M,
    )


def assert_opens_whole(project, hub, writer, before):
    project.now = format_1.AN_HOUR_LATER
    if writer == "dbt":
        project.dbt("run")
        assert project.db.sql("select format_version from {s}.outstage_meta") == [(3,)]
        assert what_must_last(project) == before
    result = project.run()

    assert (result.updated, hub.requests(), workspace_ddl(project)) == ([], [], [])
    assert what_must_last(project) == before
    assert project.db.sql("select format_version from {s}.outstage_meta") == [(3,)]
    assert result.parts["m"]["warning_codes"] == ["orphaned_events"]
    assert "m/sweep" in str(project.summaries("files")) and project.db.sql("select * from {s}.outstage_gaps") == []
    assert result.parts["m/delivery"]["events_set_aside"] == 1


@pytest.mark.snowflake_too
def test_the_first_write_migrates_and_republishes_and_resends_nothing(project, hub):
    format_1.load_dump(project, hub)
    assert_opens_whole(project, hub, "runner", what_must_last(project))


@pytest.mark.long
def test_the_same_holds_for_state_from_the_release_itself(project, hub):
    format_1.run_release(project, hub)
    (project.folder / "logs/dbt.log").unlink()
    assert_opens_whole(project, hub, "dbt", what_must_last(project))


@pytest.mark.long
@pytest.mark.parametrize("writer", ["runner", pytest.param("dbt", marks=pytest.mark.snowflake_too)])
def test_a_migration_survives_a_kill_at_each_step(project, hub, writer):
    """Each run takes up what the last one left. The two writers share the steps."""
    format_1.load_dump(project, hub)
    before = what_must_last(project)
    steps = MIGRATION_STEPS[writer == "dbt" :: 2] if project.db.name == "duckdb" else MIGRATION_STEPS[6::7]

    for step in steps:
        killed = Process(project, "run", at=step, signal=signal.SIGKILL, is_dbt=writer == "dbt")
        assert killed.finish() == -signal.SIGKILL, step
        project.db.sql("update {s}.outstage_lease set expires_at = '2000-01-01'")

    assert_opens_whole(project, hub, writer, before)


@pytest.mark.long
@pytest.mark.parametrize(("writer", "load_as"), [("runner", "table"), ("dbt", "view")])
def test_the_first_run_sets_right_what_the_release_left_wrong(project, writer, load_as):
    """Each of elm's tables goes wrong in another way, and oak's stay right."""
    db, old, new = project.db, '{"qty":1,"bin":1}', '{"qty":8,"bin":4}'
    keyed, morning = "x__client_id text, x__timestamp time, cp__id int, note text", "2026-03-10 06:00:00"
    shapes = dict.fromkeys(("edited", "restamped", "future"), keyed) | {"log": keyed.replace("cp__", "")}
    for name, columns in shapes.items():
        db.table(f"out_{name}", columns, [(client, morning, 1, old) for client in ("elm", "oak")])
    db.insert("out_future", [("elm", "2036-01-01", 2, old)])
    db.table("out_mirrored", "x__client_id text, note text", [("elm", old), ("oak", old)])
    db.table("out_stray", "client_id text", [("elm",), ("oak",)])
    project.configure(segments={"c": {"workspaces": ["elm", "oak"], "load_as": load_as}})
    with released(project, 1) as run:
        run("2026-03-10T12:00:00Z")
        for name in ("edited", "restamped", "log", "mirrored"):
            db.sql(f"update {{s}}.out_{name} set note = '{new}' where x__client_id = 'elm'")
        db.sql("update {s}.out_restamped set x__timestamp = '2026-03-10 06:01:00' where x__client_id = 'elm'")
        db.insert("out_future", [("elm", "2026-03-10 07:00:00", 3, new)])
        run("2026-03-10T12:30:00Z")
    wrong = [name for name in (*shapes, "mirrored") if (new,) not in project.rows(f"elm.{name}", "note")]
    assert len(wrong) == (5 if load_as == "table" else 4)
    (project.folder / "logs/dbt.log").unlink()

    project.now = format_1.AN_HOUR_LATER
    project.configure(segments={"c": {"workspaces": ["elm", "oak"], "load_as": load_as, "stage_holds": "changes"}})
    if writer == "dbt":
        project.dbt("run", succeeds=False)
    result = project.run(code=1)

    assert all((new,) in project.rows(f"elm.{name}", "note") for name in wrong)
    parts = json.loads(project.summaries("files")[-1 - (writer == "dbt")][0])
    assert [part["name"] for part in parts if part["updated"]] == sorted(f"elm/{name}" for name in wrong)
    assert "oak" not in str(workspace_ddl(project)).lower()
    assert list(result.failures) == ["elm/stray", "oak/stray"] and len(project.rows("oak.stray")) == 2
    assert db.value("select max(watermark) from {s}.outstage_slices") == datetime(2026, 3, 10, 7)


@pytest.mark.long
def test_migrated_history_carries_on_and_its_old_snapshots_can_go(project, hub):
    format_1.load_dump(project, hub)
    # An older version of the deleted key arrives late, in a new shape.
    late = [(client, "2026-03-10 09:30:00", False, 2, 9, "late") for client in ("elm", "ash")]
    project.db.table("out_orders", f"{format_1.ORDERS}, note text", late)

    project.run("tables", "views")
    assert project.rows("elm.orders") == project.rows("ash.orders") == [(1, 1, None), (3, 3, None)]
    assert project.rows("oak.orders") == project.rows("fir.orders") == [(1, 1), (2, 2)]
    assert project.rows("ash.visits") == [("cart",), ("home",), ("home",)]

    assert project.command("prune", "--yes").json["workspaces"] == ["fir", "oak"]
    snapshots = sorted(re.sub(r".*snapshot_|_[0-9a-f]{12}", "", n) for n in project.db.relations() if "snapshot" in n)
    assert snapshots == ["days", "orders", "prices", "visits"]


@pytest.mark.long
def test_commands_that_only_read_leave_format_1_as_it_is(project, hub):
    format_1.load_dump(project, hub)
    before = contents(project)

    status = project.command("status").exports
    project.command("report", "--output", str(project.folder / "page.html"))
    project.command("validate")
    project.dbt("test", "--select", "outstage_workspaces_match_their_slices")
    dry_run = project.run("--dry-run")

    assert contents(project) == before
    assert (status["m"]["delivery"]["events_set_aside"], status["views"]["state"]) == (1, "ok")
    assert any("get no new data: fir" in warning for warning in status["views"]["warnings"])
    assert dry_run.updated == [] and "retired_workspaces" in dry_run.parts["ash/days"]["warning_codes"]


@pytest.mark.long
def test_a_newer_format_is_refused_before_any_write(duck):
    duck.db.table("out_t", "x__client_id text, n int", [("elm", 1)])
    duck.configure(segments={"c": {"workspaces": ["elm"]}})
    duck.run()
    duck.db.sql("update {s}.outstage_meta set format_version = 4; drop table {s}.outstage_gaps")
    duck.db.sql("update {s}.out_t set n = 2")
    before = contents(duck)

    refusals = [duck.command(*words, code=2).json["error"] for words in (["run"], ["prune", "--yes"], ["status"])]
    refusals += [duck.dbt("run", "--select", name, succeeds=False) for name in ("outstage_gaps", "+outstage_events")]
    refusals.append(duck.dbt("run", "--select", "outstage_load_results", succeeds=False))

    assert all("has format 4" in refusal and "Upgrade" in refusal for refusal in refusals)
    assert contents(duck) == before
