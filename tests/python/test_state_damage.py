"""State that a user has dropped, backed up or added to."""

import re

import pytest

from harness.contents import contents, is_outstages, is_workspace
from harness.datahub import serving
from harness.project import METRICS

T = "2026-03-05 10:00:00"
KEYED = "x__client_id text, x__timestamp time, cp__id int"
DISPOSABLE = [
    f"outstage_{name}"
    for name in ("meta", "lease", "open_runs", "load_results", "skipped_rows", "orphaned_events", "waiting_orphans")
] + ["outstage_row_counts", "outstage_alerts", "outstage_ingest_results", "outstage_sweeps"]
DISTRIBUTION = [
    f"outstage_{n}" for n in ("workspaces", "workspace_tables", "objects", "object_versions", "fields", "slices")
]
OTHERS = ["export_summary", *(f"outstage_{n}" for n in ("events", "datasets", "windows"))]
# These hold nothing in with_history, so they are lost together.
UNUSED = [
    *(f"outstage_{n}" for n in ("locations", "files", "workspace_summaries", "holds", "erasures")),
    *(f"outstage_{n}" for n in ("gaps", "ledger", "rejected_events", "providers")),
]


@pytest.fixture
def hub(duck, monkeypatch):
    with serving(monkeypatch, lambda: duck.now) as mock:
        yield mock


def with_history(project, load_as="table", **dataset_settings):
    """1,000 rows have left the stage, which now holds one new row."""
    project.db.table("metrics", METRICS, [(T, "a", 1)])
    project.db.table("out_t", KEYED, [("elm", T, key) for key in range(1000)])
    segment = {"workspaces": ["elm"], "load_as": load_as, "stage_holds": "changes"}
    project.configure({"m": project.dataset(**dataset_settings)}, {"c": segment})
    project.run()
    project.db.table("out_t", KEYED, [("elm", T, 1000)])


def snapshot_of(project):
    return project.db.value("select snapshot_name from {s}.outstage_objects")


@pytest.mark.long
def test_disposable_tables_are_created_again(duck):
    with_history(duck)
    for name in DISPOSABLE:
        duck.db.sql(f"drop table {{s}}.{name}")
        duck.run("c")
        assert len(duck.rows("elm.t")) == 1001, name

    # Between them, the tests here drop every table.
    tables = {name[1:] for name, kind in duck.db.relations().items() if is_outstages(name) and kind == "table"}
    assert tables == {*DISPOSABLE, *DISTRIBUTION, *OTHERS, *UNUSED, snapshot_of(duck)}


def assert_refused_then_rebuilt(project, names):
    for name in names:
        project.db.sql(f"drop table {{s}}.{name}")

    def data():
        return contents(project, lambda n: is_workspace(n) or "snapshot" in n or n == ".outstage_events")

    before = data()
    refused = project.run(code=2 if "export_summary" in names else 1)
    named = re.search(r"has lost (.*?), so nothing was loaded", refused.stdout)[1]
    assert set(re.split(", | and ", named)) == set(names) and "outstage.rebuild_state" in refused.stdout
    assert data() == before and not {f".{name}" for name in names} & set(project.db.relations())

    project.dbt("run-operation", "outstage.rebuild_state")
    project.run()
    assert (len(project.rows("elm.t")), len(project.events())) == (1001, 1), names


@pytest.mark.long
@pytest.mark.parametrize("names", [*([name] for name in DISTRIBUTION + OTHERS), UNUSED], ids=lambda names: names[0])
def test_each_lost_table_is_named_and_nothing_is_lost(project, names):
    with_history(project, load_as="table" if "outstage_objects" in names else "view")
    assert_refused_then_rebuilt(project, names)
    statuses = ["Success"] * 2 + ["Fail"] * 2 if "export_summary" not in names else []
    assert [status for _, status in project.summaries()] == statuses + ["Success"] * 2


@pytest.mark.long
def test_dbt_puts_no_empty_table_in_the_place_of_a_lost_one(duck):
    with_history(duck)
    duck.db.sql("drop table {s}.outstage_objects")

    for selection in ("package:outstage", "outstage_objects", "outstage_load_results"):
        assert "has lost outstage_objects" in duck.dbt("run", "--select", selection, succeeds=False)

    assert ".outstage_objects" not in duck.db.relations() and len(duck.rows("elm.t")) == 1000


def test_an_emptied_objects_table_is_not_taken_for_a_first_run(duck):
    with_history(duck)
    duck.db.sql("delete from {s}.outstage_objects")
    duck.run()
    assert len(duck.rows("elm.t")) == 1001
    assert sum("snapshot" in name for name in duck.db.relations()) == 1


@pytest.mark.long
def test_lost_events_delete_nothing_at_datahub(duck, hub):
    with_history(duck, deliver=hub.settings())
    duck.db.sql("drop table {s}.outstage_events; delete from {s}.metrics")
    duck.now = "2026-03-06T12:00:00Z"

    duck.run(code=1)
    duck.dbt("run-operation", "outstage.rebuild_state")
    duck.run()

    assert len(hub.events) == 1


def test_a_lost_snapshot_fails_an_incremental_object_and_is_rebuilt_for_a_full_one(project):
    project.db.table("out_plain", "x__client_id text, n int", [("elm", 1)])
    with_history(project)
    for name in [name for name in project.db.relations() if "snapshot" in name]:
        project.db.sql(f"drop table {{s}}{name}")

    failures = project.run("c", code=1).failures

    assert list(failures) == ["elm/t"] and re.search(r"outstage_snapshot_t_\w+ was dropped", failures["elm/t"])
    assert (len(project.rows("elm.t")), project.rows("elm.plain")) == (1000, [(1,)])


@pytest.mark.long
def test_tables_named_like_snapshots_are_neither_dropped_nor_replaced(project):
    with_history(project)
    old = snapshot_of(project)
    backups = [f"{old}_backup", f"{old[:-12]}{0:012}", "outstage_snapshot_mine"]
    for name in backups:
        project.db.sql(f"create table {{s}}.{name} as select 'mine' as note")
    project.db.sql("alter table {s}.out_t add column note varchar")

    project.run("c")
    assert len(project.rows("elm.t")) == 1001 and f".{old}" not in project.db.relations()
    project.configure()
    project.command("prune", "--yes")

    assert contents(project, lambda name: "snapshot" in name) == {f".{n}": ("table", [("mine",)]) for n in backups}


def test_a_column_added_to_any_state_table_breaks_nothing(project, monkeypatch):
    with serving(monkeypatch, lambda: project.now) as hub:
        with_history(project, deliver=hub.settings())
        for name, kind in project.db.relations().items():
            if is_outstages(name) and kind == "table" and "snapshot" not in name:
                project.db.sql(f"alter table {{s}}{name} add column note varchar")
        project.db.sql("update {s}.outstage_workspaces set note = 'mine'")
        project.db.table("metrics", METRICS, [(T, "b", 1), (T, "c", None)])
        project.db.table("out_new", "n int", [(1,)])
        workspaces = [{"client_id": "elm", "reader_role": "reader"}, "oak"]
        project.configure(
            {"m": project.dataset(deliver=hub.settings())},
            {"c": {"workspaces": workspaces, "targets": ["dev"], "shared": ["out_new"], "stage_holds": "changes"}},
        )

        assert project.run().updated == ["elm/new", "elm/t", "m", "m/delivery", "oak/new", "oak/t"]

    assert project.summaries()[2:] == [("m", "Success"), ("c", "Success")]
    assert project.db.sql("select note from {s}.outstage_workspaces where client_id = 'elm'") == [("mine",)]


def restore_from_before_a_new_column(project, name):
    """Key 1000 has a note, and has left the stage too."""
    with_history(project)
    project.db.sql(f"create table {{s}}.backup as select * from {{s}}.{name}")
    project.db.table("out_t", f"{KEYED}, a__note text", [("elm", T, 1000, "kept")])
    project.run("c")
    project.db.table("out_t", f"{KEYED}, a__note text", [("elm", T, 1001, "new")])
    project.db.sql(f"create or replace table {{s}}.{name} as select * from {{s}}.backup")


@pytest.mark.long
def test_older_fields_lose_no_column_of_the_history(duck):
    restore_from_before_a_new_column(duck, "outstage_fields")
    duck.run("c")
    assert {(1000, "kept"), (1001, "new")} <= set(duck.rows("elm.t"))


@pytest.mark.long
def test_older_objects_lose_no_newer_snapshot(duck):
    restore_from_before_a_new_column(duck, "outstage_objects")
    duck.run("c")
    assert len(duck.rows("elm.t")) == 1002


@pytest.mark.long
@pytest.mark.snowflake_too
def test_a_shared_objects_history_outlives_its_objects_and_slices(project):
    for key in (1, 2):
        project.db.table("out_rates", "x__timestamp time, cp__id int", [(T, key)])
        project.configure({}, {"c": {"workspaces": ["elm"], "shared": ["out_rates"], "stage_holds": "changes"}})
        project.run()
    for name in ("objects", "slices"):
        project.db.sql(f"drop table {{s}}.outstage_{name}")

    project.dbt("run-operation", "outstage.rebuild_state")
    project.run()

    assert project.rows("elm.rates") == [(1,), (2,)]


@pytest.mark.snowflake_too
def test_rebuilding_names_the_workspace_tables_that_it_cannot_claim(project):
    project.db.table("out_old", "x__client_id text, n int", [("elm", 1)])
    with_history(project)
    project.db.sql("drop table {s}.out_old")
    project.run("c")
    project.db.sql("drop table {s}.outstage_workspace_tables")

    printed = project.dbt("run-operation", "outstage.rebuild_state").lower()

    assert re.search(r"drop them unless they are yours: \w+_elm\.old\.", printed)


def test_an_old_snapshot_that_cannot_be_dropped_fails_the_run(duck):
    with_history(duck)
    duck.db.sql("create view {s}.stuck_v1 as select 1 as n")
    duck.db.sql("insert into {s}.outstage_object_versions (snapshot_name, is_current) values ('stuck_v1', false)")

    assert "Dropping old snapshots failed" in duck.run("c", code=1).stdout
    assert len(duck.rows("elm.t")) == 1001


@pytest.mark.long
@pytest.mark.snowflake_too
def test_several_lost_tables_are_rebuilt_at_once(project):
    with_history(project, load_as="view")
    for name in ("workspaces", "object_versions", "fields", "providers"):
        project.db.sql(f"drop table {{s}}.outstage_{name}")

    project.dbt("run-operation", "outstage.rebuild_state")
    project.run()

    assert len(project.rows("elm.t")) == 1001
