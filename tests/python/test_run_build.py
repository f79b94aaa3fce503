"""`outstage run --build` is `dbt build --select +model`, and nothing is read until it has ended."""

import shutil

import pytest
import yaml

from harness import shop
from harness.datahub import serving
from harness.project import METRICS

T = "2026-03-04 10:00:00"
FROM_RAW = "select * from {{ source('app', 'raw') }}"
UNIT_COST = """
select 'elm' as x__client_id, coalesce(sum(metric_value), 0) as cost from {{ ref('outstage', 'outstage_events') }}
"""
# A hook that keeps what dbt tells it, so that a test sees each build from the inside.
RECORD_RESULTS = """
{% for result in results %}
insert into {{ target.schema }}.seen values ('{{ result.node.name }}', '{{ result.status }}');
{% endfor %}
insert into {{ target.schema }}.seen values ('on-run-end', 'success')
"""
HOOKS = {
    "on-run-start": ["insert into {{ target.schema }}.seen values ('on-run-start', 'success')"],
    "on-run-end": [RECORD_RESULTS],
}
FUNCTION = {"name": "scaled", "arguments": [{"name": "x", "data_type": "int"}], "returns": {"data_type": "int"}}
# dbt-duckdb has no DDL of its own for a function.
DUCKDB_FUNCTIONS = """
{% macro duckdb__scalar_function_sql(relation) %}
create or replace macro {{ relation }}(x) as {{ model.compiled_code }}
{% endmacro %}
"""
RELATED = {"relationships": {"name": "related", "arguments": {"to": "ref('known')", "field": "n"}}}


def describe(project, **resources):
    """Adds the source app.raw, whose n must not be null."""
    raw = {"name": "raw", "columns": [{"name": "n", "data_tests": [{"not_null": {"name": "raw_has_n"}}]}]}
    sources = [{"name": "app", "schema": project.db.schema, "tables": [raw]}]
    project.write("models/described.yml", yaml.dump({"sources": sources, **resources}))


def set_up(project, select=FROM_RAW, path="models/out_t.sql", datasets=None, config=None):
    project.db.table("raw", "x__client_id text, n int", [("elm", 1), ("oak", 2)])
    project.db.table("seen", "name text, status text", [])
    project.write(path, "{{ config(materialized='table') }}" + select)
    describe(project)
    project.configure(datasets, {"c": {"models": ["out_t"], "workspaces": ["elm", "oak"]}}, project=config)


def seen(project):
    """What the hooks have recorded since this was last asked."""
    rows = project.db.sql("select * from {s}.seen")
    project.db.sql("delete from {s}.seen")
    return rows


def with_every_kind_of_node(project):
    set_up(project, "select x__client_id, {{ function('scaled') }}(n) as n from {{ ref('kept') }}", config=HOOKS)
    project.write("functions/scaled.sql", "x * 2")
    project.write("macros/functions.sql", DUCKDB_FUNCTIONS)
    project.write("functions/functions.yml", yaml.dump({"functions": [FUNCTION]}))
    project.write("seeds/known.csv", "n\n2\n4\n")
    project.write("seeds/clients.csv", "client\nelm\noak\n")
    project.write("models/base.sql", FROM_RAW + " where x__client_id in (from {{ ref('clients') }})")
    project.write(
        "models/kept.sql", "{{ config(materialized='ephemeral') }} from {{ ref('history') }} where dbt_valid_to is null"
    )
    project.write("models/unrelated.sql", "select * from nowhere")
    project.write("tests/only_warns.sql", "{{ config(severity='warn') }} from {{ ref('base') }}")
    strategy = {"unique_key": "x__client_id", "strategy": "check", "check_cols": "all"}
    given = [
        {"input": "source('app', 'raw')", "rows": [{"x__client_id": "ash", "n": 1}]},
        {"input": "ref('clients')", "rows": [{"client": "elm"}]},
    ]
    describe(
        project,
        snapshots=[{"name": "history", "relation": "ref('base')", "config": strategy}],
        models=[{"name": "out_t", "columns": [{"name": "n", "data_tests": [RELATED]}]}],
        unit_tests=[{"name": "strangers_are_left_out", "model": "base", "given": given, "expect": {"rows": []}}],
    )
    project.dbt("seed", "--select", "known")
    seen(project)


def test_it_runs_the_nodes_that_dbt_build_would_with_the_same_outcomes(duck):
    with_every_kind_of_node(duck)

    def both_ways(succeeds):
        duck.run("--build", code=int(not succeeds))
        ours = sorted(seen(duck))
        duck.dbt("build", "--select", "+out_t", succeeds=succeeds)
        assert ours == sorted(seen(duck))
        return dict(ours)

    outcomes = both_ways(succeeds=True)
    assert set(outcomes) == {
        *("on-run-start", "raw_has_n", "clients", "strangers_are_left_out", "base", "only_warns", "history"),
        *("scaled", "out_t", "related", "on-run-end"),
    }
    assert outcomes["only_warns"] == "warn" and duck.rows("oak.t") == [(4,)]

    duck.db.insert("raw", [("oak", None)])
    outcomes = both_ways(succeeds=False)
    assert (outcomes["raw_has_n"], outcomes["out_t"], duck.rows("oak.t")) == ("fail", "skipped", [(4,)])


@pytest.mark.long
def test_a_changed_function_is_built_and_a_test_against_a_model_that_is_no_ancestor_blocks(duck):
    with_every_kind_of_node(duck)
    duck.run("--build")

    duck.write("functions/scaled.sql", "x * 3")
    assert "failed at related, the test of out_t.n" in duck.run("--build", code=1).failures["c"]
    assert duck.rows("oak.t") == [(4,)]

    duck.db.insert("known", [(3,), (6,)])
    duck.run("--build")
    assert duck.rows("oak.t") == [(6,)]


def test_a_source_that_an_export_reads_directly_is_tested_too(duck):
    duck.db.table("raw", f"{METRICS}, n int", [(T, "a", 1, None)])
    describe(duck)
    duck.configure({"m": {"source": ["app", "raw"]}})

    assert "failed at raw_has_n" in duck.run("--build", code=1).failures["m"] and duck.events() == []


def test_nothing_is_read_before_the_hooks_have_ended(duck, monkeypatch):
    row = f"timestamp '{T}' as event_time, 'a' as metric_type, 1 as metric_value"
    duck.write(
        "models/usage.sql", f"""{{{{ config(materialized='table') }}}} select {row}, '{{"user":"ann"}}' as labels"""
    )
    mask = """update {{ target.schema }}.usage set labels = '{"user":"masked"}'"""
    with serving(monkeypatch, lambda: duck.now) as hub:
        datasets = {"m": {"model": "usage", "deliver": hub.settings()}}
        set_up(duck, datasets=datasets, config={**HOOKS, "on-run-end": [mask, RECORD_RESULTS]})
        duck.run("--build")

    assert [event["dimensions"][0]["value"] for event in hub.events.values()] == ["masked"]
    assert sorted(name for name, _ in seen(duck)) == ["on-run-end", "on-run-start", "out_t", "raw_has_n", "usage"]


def test_a_failed_hook_stops_every_export_and_the_last_hook_sees_every_result(duck):
    duck.write("models/usage.sql", shop.usage())
    duck.db.table("metrics", METRICS, [(T, "a", 1)])
    config = {**HOOKS, "on-run-start": ["select * from nowhere"], "flags": {"skip_nodes_if_on_run_start_fails": True}}
    set_up(duck, datasets={"m": {"model": "usage"}, "of_no_model": duck.dataset()}, config=config)

    failures = duck.run("--build", code=1).failures

    assert list(failures) == ["m", "of_no_model", "c"] and all("on-run-start" in why for why in failures.values())
    assert (duck.events(), duck.workspace_relations()) == ([], {}) and ".out_t" not in duck.db.relations()
    ours = seen(duck)
    duck.dbt("build", "--select", "+usage", "+out_t", succeeds=False)
    assert sorted(ours) == sorted(seen(duck))


def test_a_stage_that_reads_the_events_has_a_whole_build_on_each_side_of_the_ingestion(duck):
    duck.write("models/usage.sql", shop.usage(5))
    duck.write("tests/has_events.sql", "select 1 from {{ ref('outstage', 'outstage_events') }} having count(*) = 0")
    set_up(duck, UNIT_COST, datasets={"m": {"model": "usage"}}, config=HOOKS)

    result = duck.run("--build")

    first, second = ["on-run-start", "usage", "on-run-end"], ["on-run-start", "has_events", "out_t", "on-run-end"]
    assert [name for name, _ in seen(duck) if "outstage_events" not in name] == first + second
    assert duck.rows("elm.t") == [(5,)] and result.parts["m"]["rows_inserted"] == 1


@pytest.mark.long
def test_an_object_that_reads_the_events_fails_with_a_dataset_but_not_with_its_delivery(duck, monkeypatch):
    duck.write("models/out_cost.sql", "from {{ ref('between') }}")
    duck.write("models/between.sql", UNIT_COST)
    duck.write("models/out_orders.sql", shop.orders())
    duck.db.table("metrics", "event_time time", [])
    duck.configure({"m": duck.dataset()}, {"c": {"workspaces": ["elm"]}})

    for words in (["--build"], []):
        result = duck.run(*words, code=1)
        assert list(result.failures) == ["m", "elm/cost"] and "the dataset m failed" in result.failures["elm/cost"]
        assert list(duck.workspace_relations()) == ["elm.orders"]

    duck.db.table("metrics", METRICS, [(T, "a", 5)])
    with serving(monkeypatch, lambda: duck.now) as hub:
        duck.configure({"m": duck.dataset(deliver=hub.settings(tenant_id="wrong"))}, {"c": {"workspaces": ["elm"]}})
        hub.tenant = "right"
        assert list(duck.run(code=1).failures) == ["m/delivery"]
    assert duck.rows("elm.cost") == [(5,)]


@pytest.mark.long
def test_it_never_defers(duck, monkeypatch):
    duck.write("models/usage.sql", shop.usage(100))
    set_up(duck, UNIT_COST, datasets={"m": {"model": "usage"}})
    duck.dbt("build", "--select", "+out_t", writes_json=True)
    saved = shutil.copytree(duck.folder / "target", duck.folder / "production")
    duck.write_profile(schema=f"{duck.db.schema}_dev")
    duck.write("models/usage.sql", shop.usage(1))
    for name, value in {"DBT_DEFER": "true", "DBT_FAVOR_STATE": "true", "DBT_STATE": str(saved)}.items():
        monkeypatch.setenv(name, value)

    duck.run("--build")

    assert duck.rows("dev_elm.t") == [(1,)]


@pytest.mark.long
def test_a_build_of_only_some_rows_or_models_publishes_nothing(duck, monkeypatch):
    set_up(duck)
    duck.run("--build")
    duck.db.sql("update {s}.raw set n = 3")

    for variable, value, cause in [
        ("DBT_EMPTY", "true", "DBT_EMPTY is set"),
        ("DBT_ENGINE_SAMPLE", "1 day", "DBT_ENGINE_SAMPLE is set"),
        ("DBT_EVENT_TIME_START", "2026-01-01", "DBT_EVENT_TIME_START is set"),
        ("DBT_ENGINE_EVENT_TIME_END", "2026-01-02", "DBT_ENGINE_EVENT_TIME_END is set"),
        ("DBT_EXCLUDE_RESOURCE_TYPES", "model", "did not run out_t"),
    ]:
        with monkeypatch.context() as patch:
            patch.setenv(variable, value)
            assert cause in duck.run("--build", code=1).failures["c"]
    assert (duck.rows("elm.t"), duck.db.value("select count(*) from {s}.out_t")) == ([(1,)], 2)

    monkeypatch.setenv("DBT_EMPTY", "false")
    assert duck.run("--build").updated == ["elm/t", "oak/t"]


def test_a_model_whose_test_was_skipped_is_not_published(duck):
    duck.write("models/known.sql", "select * from nowhere")
    set_up(duck, datasets={"m": {"model": "known"}})
    describe(duck, models=[{"name": "out_t", "columns": [{"name": "n", "data_tests": [RELATED]}]}])

    assert duck.run("--build", code=1).failures["c"] == "dbt build skipped related." and not duck.workspace_relations()


def test_a_model_that_fails_to_build_stops_only_the_exports_that_need_it(duck):
    duck.db.table("metrics", METRICS, [(T, "a", 1)])
    duck.write("models/base.sql", "select * from nowhere")
    duck.write("models/broken.sql", "select * from {{ ref('base') }}")
    duck.write("models/fine.sql", "select * from {{ target.schema }}.metrics")
    duck.configure({name: {"model": name} for name in ("broken", "fine")})

    failures = duck.run("--build", code=1).failures

    assert list(failures) == ["broken"] and "dbt build failed at base" in failures["broken"]


@pytest.mark.long
def test_a_model_in_a_folder_with_a_space_and_a_comma_is_built(duck):
    set_up(duck, path="models/Client Exports, EU [new]+/out_t.sql")

    duck.run("--build")

    assert duck.rows("elm.t") == [(1,)]


@pytest.mark.parametrize("name", ["DBT_ENGINE_LOG_LEVEL_FILE", "DBT_LOG_LEVEL", "flags"])
def test_dbts_settings_for_its_log_file_are_obeyed(duck, monkeypatch, name):
    duck.db.table("out_t", "x__client_id text, n int", [("leaver", 1)])
    flags = {"flags": {"log_level_file": "none"}} if name == "flags" else monkeypatch.setenv(name, "none")
    duck.configure(segments={"c": {"workspaces": ["elm"]}}, project=flags)
    duck.run()

    duck.command("erase", "--client", "leaver", "--yes")

    assert list((duck.folder / "logs").iterdir()) == []


def test_standard_output_is_json_alone_whatever_the_adapter_prints(duck):
    set_up(duck, datasets={"m": duck.dataset("missing")})
    duck.db.sql(
        "create view {s}.missing as select 'soon'::timestamp as event_time, 'a' as metric_type, 1 as metric_value"
    )
    duck.write_profile(retries={"query_attempts": 2})

    result = duck.run("--build", code=1)

    assert list(result.failures) == ["m"] and "Did not retry" in result.stderr


@pytest.mark.long
def test_only_a_test_of_the_registry_alone_puts_off_a_handover(duck):
    def hand_over(client, code):
        duck.write("models/tenants.sql", f"select 'w' as workspace_id, '{client}' as client_id")
        duck.run("--build", *["--accept", "w"] * (client == "oak"), code=code)
        return duck.rows("w.t")

    set_up(duck)
    duck.db.sql("create table {s}.invoices as select 'elm' as client_id")
    duck.write("models/invoices.sql", "select 'elm' as client_id")
    duck.write("tests/of_both.sql", "from {{ ref('tenants') }}, {{ ref('out_t') }} where false")
    duck.write("tests/of_tenants.sql", "from {{ ref('tenants') }} where client_id = 'nobody'")
    to_tenants = {"relationships": {"arguments": {"to": "ref('tenants')", "field": "client_id"}}}
    describe(duck, models=[{"name": "invoices", "columns": [{"name": "client_id", "data_tests": [to_tenants]}]}])
    duck.configure(segments={"c": {"models": ["out_t"], "workspaces": {"model": "tenants"}}})

    assert hand_over("elm", code=0) == hand_over("nobody", code=1) == [(1,)]
    # The test of invoices now fails, which says nothing against the model that it refers to.
    assert hand_over("oak", code=0) == [(2,)]
    duck.write("models/out_t.sql", "select * from nowhere")
    assert hand_over("elm", code=1) == []


@pytest.mark.long
def test_a_test_that_reads_the_events_waits_for_the_ingestion(duck):
    total = "(select sum(metric_value) from {{ ref('usage') }})"
    duck.write("models/usage.sql", shop.usage(5))
    duck.write("tests/adds_up.sql", f"from {{{{ ref('out_t') }}}} where cost <> {total}")
    duck.write("tests/arrived.sql", f"from ({UNIT_COST}) where cost <> {total}")
    set_up(duck, UNIT_COST, datasets={"m": {"model": "usage"}}, config=HOOKS)

    duck.run("--build")
    assert {("adds_up", "pass"), ("arrived", "pass")} < set(seen(duck))

    duck.write("models/usage.sql", shop.usage(6))
    assert duck.run("m", "--build").updated == ["m"]

    # Now only a test of the stage model reads the events.
    duck.write("models/out_t.sql", "select 'elm' as x__client_id, 7 as cost")
    duck.write("tests/adds_up.sql", f"from {{{{ ref('out_t') }}}} where cost not in (select cost from ({UNIT_COST}))")
    assert "failed at adds_up" in duck.run("--build", code=1).failures["c"] and duck.rows("elm.t") == [(5,)]
