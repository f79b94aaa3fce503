"""Ways in which a client's rows could be lost while the run says Success."""

from datetime import datetime
from decimal import Decimal

import pytest
import yaml

from harness.contents import contents, is_workspace
from harness.statements import before_first

KEYED = "x__client_id text, x__timestamp time, x__deleted boolean, cp__id int"


def at(clock):
    return f"2026-03-05 {clock}:00"


def segment(project, **settings):
    project.configure(segments={"c": {"workspaces": ["elm", "oak"], "stage_holds": "changes", **settings}})


def data(project):
    return contents(project, lambda name: is_workspace(name) or "snapshot" in name or "slices" in name)


def test_one_future_date_hides_no_later_row(project):
    project.db.table("out_t", KEYED, [("elm", at("06:00"), False, 0), ("elm", "2036-01-01", False, 1000)])
    segment(project, workspaces=["elm"])
    project.run()

    project.db.insert("out_t", [("elm", at("07:00"), False, key) for key in (*range(1, 501), 1000)])
    assert "[cp__id: 1000]" in project.run(code=1).failures["elm/t"]
    result = project.run("--accept", "out_t")

    assert len(project.rows("elm.t")) == 502 and result.codes == {"future_versions"}
    assert project.db.value("select watermark from {s}.outstage_workspace_tables") == datetime(2026, 3, 5, 7)


@pytest.mark.long
@pytest.mark.snowflake_too
def test_a_cast_that_changes_history_is_held_until_it_is_accepted_or_reset(project):
    hours = [("elm", at("10:00"), datetime(2026, 3, 1 + n // 24, n % 24)) for n in range(48)]
    project.db.table("out_hours", "x__client_id text, x__timestamp time, cp__at time", hours)
    for name, price in [("prices", "2.60"), ("whole", "2.00")]:
        project.db.table(f"out_{name}", f"{KEYED}, price decimal(9,2)", [("elm", at("10:00"), False, 1, price)])
    segment(project, workspaces=["elm"])
    project.run()

    project.db.table("out_hours", "x__client_id text, x__timestamp time, cp__at date", [])
    for name in ("prices", "whole"):
        project.db.table(f"out_{name}", f"{KEYED}, price int", [])
    failures = project.run(code=1).failures

    assert list(failures) == ["elm/hours", "elm/prices"]
    assert "would change 46 values" in failures["elm/hours"] and "--accept out_prices" in failures["elm/prices"]
    assert (len(project.rows("elm.hours")), project.rows("elm.prices")) == (48, [(1, Decimal("2.60"))])

    assert list(project.run("--accept", "OUT_PRICES", code=1).failures) == ["elm/hours"]
    project.run("--reset", "out_hours")
    assert (project.rows("elm.prices"), project.rows("elm.hours")) == ([(1, 3)], [])


@pytest.mark.long
def test_a_timestamp_that_becomes_a_date_is_held_since_history_would_outrank_every_edit(project):
    def stage(kind, time, value):
        for name, column in [("keyed", "cp__id"), ("log", "id")]:
            rows = [("elm", time, 1, value if name == "keyed" else 0)]
            project.db.table(f"out_{name}", f"x__client_id text, x__timestamp {kind}, {column} int, n int", rows)

    stage("time", at("10:00"), 1)
    segment(project, workspaces=["elm"])
    project.run()
    before = data(project)

    stage("date", "2026-03-05", 2)
    failures = project.run(code=1).failures
    assert all("casting x__timestamp" in failures[name] for name in ("elm/keyed", "elm/log"))
    assert data(project) == before

    project.run("--accept", "out_keyed", "--accept", "out_log")
    assert (project.rows("elm.keyed"), project.rows("elm.log")) == ([(1, 2)], [(1, 0)])
    assert project.run().updated == []


@pytest.mark.long
def test_a_cast_that_cannot_be_checked_can_be_accepted(duck):
    duck.db.table("out_t", f"{KEYED}, n int", [("elm", at("10:00"), False, 1, 2**31 - 1)])
    segment(duck, workspaces=["elm"])
    duck.run()
    duck.db.sql("delete from {s}.out_t; alter table {s}.out_t alter n type real")

    assert "--accept out_t" in duck.run(code=1).failures["elm/t"]
    duck.run("--accept", "out_t")
    assert duck.rows("elm.t") == [(1, 2**31)]


@pytest.mark.long
def test_strict_holds_a_dropped_column_and_plain_dbt_can_accept_it(duck):
    duck.write(
        "models/out_t.sql", "select 'elm' as x__client_id, date '2026-03-05' as x__timestamp, 1 as cp__id, 2 as n"
    )
    segment(duck, models=["out_t"])
    duck.dbt("run")
    duck.write("models/out_t.sql", "select 'elm' as x__client_id, date '2026-03-05' as x__timestamp, 1 as cp__id")

    log = duck.dbt("run", succeeds=False)
    assert "drops the column n" in log and "--vars '{outstage_accept: [out_t]}'" in log
    assert duck.rows("elm.t") == [(1, 2)]

    duck.dbt("run", "--vars", "{outstage_accept: [out_t]}")
    assert duck.rows("elm.t") == [(1,)]


@pytest.mark.long
@pytest.mark.parametrize("load_as", ["table", "view"])
def test_an_object_that_shrinks_warns_or_is_held_and_accepting_counts_once(project, load_as):
    def stage(count):
        project.db.table("out_t", "x__client_id text, n int", [(("elm", "oak")[n % 2], n) for n in range(count)])

    stage(20)
    segment(project, load_as=load_as, strict=False)
    project.run()
    stage(9)
    assert "from 20 to 9, a loss of more than half" in project.run().warnings

    segment(project, load_as=load_as, max_shrink=0.2)
    before = data(project)
    stage(7)
    assert "outstage run c --accept out_t" in project.run(code=1).failures["oak/t"]
    assert data(project) == before
    assert project.run("--accept", "out_t").codes == {"object_shrinks"} and len(project.rows("elm.t")) == 4

    stage(0)
    project.run(code=1)
    assert len(project.rows("elm.t")) == 4


@pytest.mark.long
def test_a_new_shape_and_mangled_client_ids_shrink_an_object_too(duck):
    for name in ("reshaped", "mangled"):
        duck.db.table(f"out_{name}", KEYED, [("elm", at("10:00"), False, key) for key in range(3)])
    duck.db.sql("alter table {s}.out_reshaped drop x__timestamp; alter table {s}.out_mangled drop x__timestamp")
    segment(duck)
    duck.run()
    before = data(duck)

    duck.db.sql("update {s}.out_mangled set x__client_id = 'ELM'")
    duck.db.table("out_reshaped", "x__client_id text, other int", [])

    for words in (["--dry-run"], [], ["--full"], ["--workspace", "elm", "--workspace", "oak"]):
        assert len(duck.run(*words, code=1).failures) == 4
    assert data(duck) == before
    assert "or workspace named out_typo" in duck.cli("run", "--accept", "out_typo", code=2).stderr


def test_new_settings_are_checked_and_accept_cannot_stand_in_the_project(duck):
    duck.configure(
        {"m": duck.dataset(orphans="drop", reread_days=-1, deliver={"targets": ["prod"], "provider": "two  spaces"})},
        {"c": {"workspaces": ["elm"], "strict": "very", "max_shrink": 50}},
        accept=["out_t"],
    )
    problems = "\n".join(duck.command("validate", code=2).json["problems"])
    for advice in ("keep, fail or delete", "from 0 up", "single spaces", "true or false", "from 0 to 1", "with --vars"):
        assert advice in problems


def with_model(project):
    project.write("models/s.yml", f"sources: [{{name: app, schema: {project.db.schema}, tables: [{{name: raw}}]}}]")
    project.write("models/out_t.sql", "{{ config(materialized='table') }} select * from {{ source('app', 'raw') }}")
    project.db.table("raw", "x__client_id text, n int", [("elm", 1), ("oak", 2)])
    segment(project, models=["out_t"])


@pytest.mark.long
@pytest.mark.parametrize("has_loaded", [True, False])
def test_a_failed_build_stays_failing_and_keeps_its_flag_until_all_are_retried(project, has_loaded):
    with_model(project)
    tests = {"name": "out_t", "columns": [{"name": "n", "data_tests": ["not_null"]}]}
    project.write("models/tests.yml", yaml.dump({"models": [tests]}))
    if has_loaded:
        project.run("--build")
    project.db.insert("raw", [("oak", None)])
    project.run("--build", code=1)
    assert "$ outstage run c --build\n" in project.cli("status").stdout

    project.db.sql("delete from {s}.raw where n is null")
    project.run("--build", "--workspace", "elm")
    report = project.cli("status").stdout
    assert "failing" in report and "oak/t: dbt build failed at not_null" in report and "run c --build\n" in report

    project.run("--workspace", "oak")
    assert project.command("status").exports["c"]["state"] == "ok"


@pytest.mark.long
def test_a_row_that_two_builds_write_at_once_is_stored_once(emulated, monkeypatch):
    db, rows = emulated.db, [("elm", at("10:00"), False, key) for key in (1, 2)]
    segment(emulated, load_as="view", stage_holds="all")
    db.table("out_t", KEYED, rows)
    emulated.run()
    snapshot = "{s}." + db.value("select snapshot_name from {s}.outstage_objects")
    db.sql(f"create table {{s}}.other_builds as select * from {snapshot} where id = 2")
    db.table("out_t", KEYED, rows[:1])
    emulated.run()
    db.table("out_t", KEYED, rows)

    before_first(
        monkeypatch,
        r"delete from \S+_snapshot_",
        lambda: db.sql(f"insert into {snapshot} select * from {{s}}.other_builds"),
    )
    emulated.run()

    assert emulated.rows("elm.t") == [(1,), (2,)]
