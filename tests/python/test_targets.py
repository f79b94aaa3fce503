"""Development targets and pull-request builds, beside a production target."""

import shutil

import pytest
import yaml

from harness import shop

ORDERS = "x__client_id text, x__timestamp time, cp__id int"
T = "2026-03-04 10:00:00"


def with_production(project, **settings):
    """Builds the test's schema as production, saves its manifest, and points the profile at a new schema."""
    shop.set_up(project, **settings)
    project.dbt("build", writes_json=True)
    (project.folder / "prod").mkdir()
    shutil.copy(project.folder / "target/manifest.json", project.folder / "prod")
    outputs = {"ci": {**project.db.profile, "schema": f"{project.db.schema}_ci", "threads": 2}}
    project.write("profiles.yml", yaml.dump({"acme": {"target": "ci", "outputs": outputs}}))


def slim_build(project, *flags, succeeds=True):
    state = ["--state", str(project.folder / "prod")]
    return project.dbt("build", "--select", "state:modified+", "--defer", *state, *flags, succeeds=succeeds)


def production(project):
    names = [name for name in project.db.relations() if not name.startswith("ci")]
    tables = {name: "{s}" + (name if name.startswith(".") else f"_{name}") for name in names}
    return {name: sorted(project.db.sql(f"select * from {table}"), key=repr) for name, table in tables.items()}


@pytest.mark.snowflake_too
@pytest.mark.long
def test_slim_ci_reads_unchanged_models_from_production_and_leaves_it_alone(project):
    with_production(project)
    before = production(project)
    project.write("models/out_orders.sql", shop.orders(8))

    slim_build(project)
    assert (project.rows("ci_oak.orders"), project.rows("ci_oak.days")) == ([(9,)], [(7,)])

    project.db.sql("create view {s}_ci.out_days as select 0 as n")
    slim_build(project)
    assert project.rows("ci_oak.days") == [(0,)]
    slim_build(project, "--favor-state")
    assert project.rows("ci_oak.days") == [(7,)]
    assert production(project) == before


@pytest.mark.long
def test_both_jobs_start_a_new_state_side_by_side(duck):
    with_production(duck)
    duck.write("models/out_orders.sql", shop.orders(8))
    duck.write("models/usage.sql", shop.usage(2))

    for _ in range(3):
        slim_build(duck)
        assert (duck.rows("ci.outstage_events", "metric_value"), duck.rows("ci_elm.orders")) == ([(2,)], [(8,)])
        assert len(duck.rows("ci.outstage_meta")) == len(duck.rows("ci.outstage_lease")) == 1
        duck.db.sql("drop schema {s}_ci cascade; drop schema {s}_ci_elm cascade; drop schema {s}_ci_oak cascade")


@pytest.mark.long
def test_a_pull_request_that_may_not_publish_still_fails_on_a_broken_stage(duck):
    with_production(duck, targets=["dev"])
    duck.write("models/out_orders.sql", shop.orders(8))
    assert "Nothing was published" in slim_build(duck, "--warn-error")

    duck.write("models/out_orders.sql", shop.orders().replace("'oak'", "null"))
    assert "out_orders: it has 1 row with a null or empty x__client_id" in slim_build(duck, succeeds=False)
    assert [name for name in duck.db.relations() if name.startswith("ci_")] == []


@pytest.mark.long
@pytest.mark.snowflake_too
def test_dbts_schema_naming_for_environments_needs_targets_and_is_told_so(project):
    project.db.table("out_orders", ORDERS, [("elm", T, 1), ("oak", T, 2)])
    project.write("macros/naming.sql", shop.FOR_ENV)
    segment = {"workspaces": ["elm", "oak"], "files": {"url": "exports", "targets": ["dev"]}, "workspace_summary": True}
    project.configure(segments={"c": segment})
    assert "targets: [prod]" in project.run(code=1).part["message"]

    project.configure(segments={"c": {**segment, "targets": ["prod"]}})
    result = project.run()

    assert result.codes == {"nothing_published"} and "dev is not among the segment's targets" in result.warnings
    assert "Nothing was published" in project.dbt("build", "--select", "outstage_load_results+")
    assert project.command("validate").json["exports"]["c"]["warnings"] == [result.warnings]
    assert "publishes nothing" in project.cli("status").stdout
    assert project.workspace_relations() == {} and not (project.folder / "exports").exists()
    assert [name for name in project.db.relations() if "snapshot" in name] == []
    assert project.db.sql("select * from {s}.outstage_workspaces") == []


def test_an_unlisted_target_reports_every_fault_of_the_stage(duck):
    duck.db.table("out_orders", ORDERS, [("elm", None, 1)])
    duck.db.table("out_notes", "owner text", [("elm",), ("oak",)])
    duck.db.table("out_typo", "x__cleint_id text, n int", [("elm", 1)])
    duck.db.sql("create view {s}.out_cast as select owner as x__client_id, owner::int as n from {s}.out_notes")
    duck.configure(segments={"c": {"workspaces": ["elm", "oak"], "targets": "prod"}})

    message = duck.run(code=1).part["message"]

    assert "5 problems" in message and all(f"- out_{name}: " in message for name in ("orders", "notes", "typo", "cast"))


@pytest.mark.long
def test_an_unlisted_target_leaves_the_workspaces_that_it_finds_as_they_are_but_can_erase(duck):
    duck.db.table("out_orders", ORDERS, [("elm", T, 1), ("oak", T, 2)])
    segment = {"workspaces": ["elm", "oak"], "workspace_summary": True}
    duck.configure(segments={"c": {**segment, "targets": ["dev"]}})
    duck.run()
    before = {name: rows for name, rows in production(duck).items() if name != ".export_summary"}
    duck.db.insert("out_orders", [("elm", T, 3)])
    before[".out_orders"] = production(duck)[".out_orders"]

    duck.configure(segments={"c": {**segment, "workspaces": ["elm"], "targets": ["prod"]}})
    assert "No new data goes to its 2 workspaces here" in duck.run("--full").warnings
    duck.run("--dry-run")
    duck.command("prune", "--yes")
    assert {name: rows for name, rows in production(duck).items() if name in before} == before

    duck.command("erase", "--client", "oak", "--yes")
    assert duck.rows("elm.orders") == [(1,)] and "oak.orders" not in duck.db.relations()
    assert duck.db.sql("select client_id from {s}.outstage_workspaces") == [("elm",)]


def test_one_segment_may_publish_where_another_does_not(duck):
    duck.db.table("out_orders", ORDERS, [("elm", T, 1), ("oak", T, 2)])
    duck.configure(segments={"a": {"workspaces": ["elm"]}, "b": {"workspaces": ["oak"], "targets": ["prod"]}})

    result = duck.run()

    assert result.updated == ["elm/orders"] and result.codes == {"nothing_published"}
    assert duck.workspace_relations() == {"elm.orders": "table"}


def test_a_database_that_is_no_duckdb_file_is_refused(duck):
    """Neither extension can be had offline, so a macro stands in for the catalog's answer."""
    duck.db.sql("""
        create macro main.duckdb_databases() as table
        select * replace ('ducklake' as type) from system.main.duckdb_databases()""")
    duck.configure({"m": duck.dataset()})

    assert "ducklake database" in duck.run(code=2).json["error"] and duck.db.relations() == {}
