"""The package as an analytics engineer meets it: through dbt, with or without the runner."""

import json

import pytest
import yaml

from harness.project import METRICS

T = "2026-03-04 10:00:00"
OUT_USAGE = """
select {{ outstage.dimension("client.id") }} as x__client_id, metric_value as f__value,
    {{ outstage.dimension("REGION", "fixed_dimensions", "events") }} as a__region
from {{ ref("outstage", "outstage_events") }} as events
"""


def with_events_handed_to_clients(project, **config):
    rows = [(T, "a", n, {"client.id": client}, {"region": "north"}) for n, client in enumerate(["elm", "oak"])]
    project.db.table("raw", f"{METRICS}, labels object, fixed_dimensions object", rows)
    project.write("models/usage.sql", "select * from {{ target.schema }}.raw")
    project.write("models/out_usage.sql", OUT_USAGE)
    segment = {"models": ["out_usage"], "workspaces": ["elm", "oak"]}
    project.configure({"m": {"model": "usage"}}, {"c": segment}, project=config)


@pytest.mark.snowflake_too
def test_plain_build_does_both_jobs_hides_nothing_and_survives_a_full_refresh(project):
    with_events_handed_to_clients(project)

    project.dbt("build")
    assert (project.rows("elm.usage"), project.rows("oak.usage")) == ([(0, "north")], [(1, "north")])
    assert project.summaries() == [("m", "Success"), ("c", "Success")]
    assert project.db.sql("select * from {s}.outstage_windows") == project.run().updated == []

    kept = ["outstage_events", "outstage_windows", "outstage_slices"]
    before = [sorted(project.db.sql(f"select * from {{s}}.{table}")) for table in kept]
    project.db.sql("delete from {s}.raw where metric_value = 0")
    project.dbt("build", "--full-refresh")
    assert [sorted(project.db.sql(f"select * from {{s}}.{table}")) for table in kept] == before
    assert len(project.summaries()) == 6


def test_the_package_adds_no_seed_unit_test_or_deprecation(duck):
    with_events_handed_to_clients(duck)

    log = duck.dbt("parse", "--no-partial-parse", "--show-all-deprecations", writes_json=True)

    assert "Deprecat" not in log and "WARNING" not in log
    manifest = json.loads((duck.folder / "target/manifest.json").read_text())
    assert {node["resource_type"] for node in manifest["nodes"].values()} == {"model", "test", "operation"}
    assert manifest["unit_tests"] == {}


@pytest.mark.long
def test_plain_build_fails_on_a_failed_part_and_leaves_workspaces_alone_when_empty(duck):
    duck.db.table("raw", "x__client_id text, n int", [("elm", 1)])
    duck.write("models/s.yml", f"sources: [{{name: app, schema: {duck.db.schema}, tables: [{{name: raw}}]}}]")
    duck.write("models/out_t.sql", "select * from {{ source('app', 'raw') }}")
    duck.configure(segments={"c": {"models": ["out_t"], "workspaces": ["elm"]}})
    duck.dbt("run")

    duck.dbt("run", "--empty")
    assert duck.rows("elm.t") == [(1,)]

    duck.db.insert("raw", [(None, 2)])
    assert "1 row with a null or empty x__client_id" in duck.dbt("run", succeeds=False)


@pytest.mark.long
def test_a_fresh_target_compiles_and_builds_part_of_the_graph(duck):
    duck.write("models/out_t.sql", "select 'elm' as x__client_id, 1 as n")
    duck.write("models/models.yml", "models: [{name: out_t, data_tests: [outstage.output_stage]}]")
    duck.configure(segments={"c": {"models": ["out_t"], "workspaces": [{"workspace_id": "one", "client_id": "elm"}]}})
    duck.dbt("compile")
    duck.dbt("build", "--select", "out_t+", "--threads", "4")
    assert duck.rows("one.t") == [(1,)]

    # A workspace that changes hands is emptied even when its stage does not build.
    duck.write("models/out_t.sql", "select * from nowhere")
    duck.configure(segments={"c": {"models": ["out_t"], "workspaces": [{"workspace_id": "one", "client_id": "oak"}]}})
    duck.run("--build", code=1)
    assert duck.rows("one.t") == []


def test_a_project_wide_materialization_cannot_replace_state(duck):
    duck.db.table("metrics", METRICS, [(T, "a", 1)])
    duck.configure({"m": duck.dataset()}, project={"models": {"+materialized": "table"}})
    duck.run()

    assert "move that setting under your own project's name" in duck.dbt("run", succeeds=False)
    assert len(duck.events()) == 1 and duck.summaries("status") == [("Success",), ("Fail",)]


def test_generic_tests_hold_users_models_to_the_contracts(duck):
    metrics = f"select timestamp '{T}' as event_time, 'a' as metric_type, 1 as metric_value"
    models = {
        "good_view": (metrics, "metrics_view", {}),
        "bad_column": ("select 1 as event_time", "metrics_view", {}),
        "bad_key": (metrics + """, '{"regoin": "x"}' as fixed_dimensions""", "metrics_view", {}),
        "good_stage": ("select 'elm' as x__client_id, 1 as n", "output_stage", {}),
        "good_shared": ("select 1 as n", "output_stage", {"shared": True}),
        "bad_unsplit": ("select 1 as n", "output_stage", {}),
        "bad_blank": ("select '' as x__client_id, 1 as n", "output_stage", {}),
    }
    described = []
    for name, (sql, test, arguments) in models.items():
        duck.write(f"models/{name}.sql", sql)
        described.append(
            {"name": name, "data_tests": [{f"outstage.{test}": {"name": f"t_{name}", "arguments": arguments}}]}
        )
    duck.write("models/models.yml", yaml.dump({"models": described}))

    log = duck.dbt("build", "--select", "package:acme", succeeds=False, writes_json=True)

    results = json.loads((duck.folder / "target/run_results.json").read_text())["results"]
    statuses = {r["unique_id"].split(".")[2]: r["status"] for r in results if r["unique_id"].startswith("test")}
    assert statuses == {f"t_{name}": "pass" if name.startswith("good") else "fail" for name in models}
    assert "unknown key 'regoin'" in log
