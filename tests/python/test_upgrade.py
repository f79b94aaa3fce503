"""State that the first release wrote, in format 1, under this one."""

import re
import signal

import pytest

from harness import format_1
from harness.contents import contents, is_workspace
from harness.datahub import serving
from harness.faults import Process

pytestmark = pytest.mark.many_runs

# No run that finds nothing new may change these, or any snapshot.
SETTLED = ["events", "ledger", "rejected_events", "gaps", "datasets", "objects", "fields", "slices"]
MIGRATION_STEPS = [
    r"create table if not exists \S+outstage_meta",
    r"create table if not exists \S+outstage_object_versions",
    r"insert into \S+outstage_object_versions",
    r"add column if not exists warning_codes",
    r"add column if not exists state_database",
    r"add column if not exists state_schema",
    r"delete from \S+outstage_meta",
    r"insert into \S+outstage_meta",
    r"set\s+state_database",
]
WRITERS = pytest.mark.parametrize("writer", ["runner", "dbt"])


@pytest.fixture(params=["duck", "emulated"])
def project(request):
    """Never a real account, whose hashes differ from those in the emulator's dump."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def hub(project, monkeypatch):
    with serving(monkeypatch, lambda: project.now) as mock:
        yield mock


def what_must_last(project):
    def is_settled(name):
        return is_workspace(name) or "snapshot" in name or name.removeprefix(".outstage_") in SETTLED

    workspaces = "select schema_name, client_id, reader_role, is_retired, created_schema from {s}.outstage_workspaces"
    return contents(project, is_settled), sorted(project.db.sql(workspaces)), project.summaries("*")[:6]


def workspace_ddl(project):
    """Every statement that dbt or the runner has sent to make, drop, grant or revoke something in a workspace."""
    log = (project.folder / "logs/dbt.log").read_text()
    return re.findall(r"^(?:create|drop|grant|revoke) [^\n]*_(?:elm|oak|ash|fir)\b.*", log, re.I | re.M)


def assert_opens_whole(project, hub, writer, before):
    project.now = format_1.AN_HOUR_LATER
    if writer == "dbt":
        project.dbt("run")
        assert project.db.sql("select format_version from {s}.outstage_meta") == [(2,)]
        assert what_must_last(project) == before
    result = project.run()

    assert (result.updated, hub.requests(), workspace_ddl(project)) == ([], [], [])
    assert what_must_last(project) == before
    assert project.db.sql("select format_version from {s}.outstage_meta") == [(2,)]
    assert result.parts["m"]["warning_codes"] == ["orphaned_events", "gap"]
    assert result.parts["m/delivery"]["events_set_aside"] == 1


@WRITERS
def test_the_first_write_migrates_and_republishes_and_resends_nothing(project, hub, writer):
    format_1.load_dump(project, hub)
    assert_opens_whole(project, hub, writer, what_must_last(project))


@pytest.mark.long
@WRITERS
def test_the_same_holds_for_state_from_the_release_itself(project, hub, writer):
    format_1.run_release(project, hub)
    (project.folder / "logs/dbt.log").unlink()
    assert_opens_whole(project, hub, writer, what_must_last(project))


@pytest.mark.long
@WRITERS
@pytest.mark.parametrize("step", MIGRATION_STEPS)
def test_a_migration_survives_a_kill_at_each_step(project, hub, writer, step):
    format_1.load_dump(project, hub)
    before = what_must_last(project)

    assert Process(project, "run", at=step, signal=signal.SIGKILL, is_dbt=writer == "dbt").finish() == -signal.SIGKILL
    project.db.sql("update {s}.outstage_lease set expires_at = '2000-01-01'")

    assert_opens_whole(project, hub, writer, before)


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
    assert snapshots == sorted(["days_v1", "orders_v2", "prices_v1", "visits_v1"] * 2)


def test_commands_that_only_read_leave_format_1_as_it_is(project, hub):
    format_1.load_dump(project, hub)
    before = contents(project)

    status = project.command("status").exports
    project.command("report", "--output", str(project.folder / "page.html"))
    project.command("validate")
    dry_run = project.run("--dry-run")

    assert contents(project) == before
    assert (status["m"]["delivery"]["events_set_aside"], status["views"]["state"]) == (1, "ok")
    assert any("get no new data: fir" in warning for warning in status["views"]["warnings"])
    assert dry_run.updated == [] and "retired_workspaces" in dry_run.parts["ash/days"]["warning_codes"]


def test_a_newer_format_is_refused_before_any_write(duck):
    duck.db.table("out_t", "x__client_id text, n int", [("elm", 1)])
    duck.configure(segments={"c": {"workspaces": ["elm"]}})
    duck.run()
    duck.db.sql("update {s}.outstage_meta set format_version = 3; drop table {s}.outstage_gaps")
    duck.db.sql("update {s}.out_t set n = 2")
    before = contents(duck)

    refusals = [duck.command(*words, code=2).json["error"] for words in (["run"], ["prune", "--yes"], ["status"])]
    refusals += [duck.dbt("run", "--select", name, succeeds=False) for name in ("outstage_gaps", "+outstage_events")]
    refusals.append(duck.dbt("run", "--select", "outstage_load_results", succeeds=False))

    assert all("has format 3" in refusal and "Upgrade" in refusal for refusal in refusals)
    assert contents(duck) == before
