"""Outstage in dbt projects as teams set them up."""

import pytest
import yaml

from harness import shop


def naming(kind, body):
    macro = f"{{% macro generate_{kind}_name(custom, node) %}}{body}{{% endmacro %}}"
    return {"macros/naming.sql": macro}


CONTRACT = """
models:
  - name: out_orders
    config: {materialized: table, contract: {enforced: true}}
    columns:
      - {name: x__client_id, data_type: varchar, constraints: [{type: not_null}]}
      - {name: amount, data_type: integer}
"""
SELECTORS = """
selectors:
  - {name: daily, default: true, definition: {method: tag, value: daily}}
  - {name: everything, definition: {union: ["package:acme", "package:outstage"]}}
"""
RESOURCES = """
groups: [{name: finance, owner: {name: Finance}}]
exposures: [{name: portal, type: application, owner: {name: Finance}, depends_on: [ref('out_orders')]}]
models: [{name: out_orders, config: {group: finance, access: public}}]
unit_tests: [{name: days, model: out_days, given: [], expect: {rows: [{n: 7}]}}]
"""
OVERRIDES = """
{% macro default__sha256(text) %} 'mine' {% endmacro %}
{% macro default__hash(text) %} 'mine' {% endmacro %}
{% macro duckdb__current_timestamp() %} timestamp '2001-01-01' {% endmacro %}
{% macro literal(value) %} 'mine' {% endmacro %}
"""
SEARCH_ORDERS = [{"macro_namespace": name, "search_order": ["acme", name]} for name in ("dbt", "outstage")]
# Each is the project's files, its dbt_project.yml and the state's prefix. What cannot interfere shares a project.
SET_UPS = {
    "contracts_and_dispatch": (
        {"models/models.yml": CONTRACT, "macros/overrides.sql": OVERRIDES},
        {"models": {"outstage": {"+contract": {"enforced": True}}}, "dispatch": SEARCH_ORDERS},
        "",
    ),
    "alias_prefix_docs_and_comments": (
        naming("alias", "Ann_{{ custom or node.name }}"),
        {"models": {"+persist_docs": {"relation": True}}, "query-comment": "it's ours"},
        "ann_",
    ),
    "selectors_groups_and_unit_tests": ({"selectors.yml": SELECTORS, "models/models.yml": RESOURCES}, {}, ""),
}


@pytest.mark.long
@pytest.mark.parametrize("name", SET_UPS)
def test_the_runner_and_a_plain_build_agree_in_this_set_up(duck, name):
    files, config, prefix = SET_UPS[name]
    shop.set_up(duck, config)
    for path, text in files.items():
        duck.write(path, text)

    first = duck.run("--build")
    duck.write("models/out_orders.sql", shop.orders(8))
    duck.dbt("build", *(["--selector", "everything"] if "selectors.yml" in files else []))

    assert first.updated == ["elm/days", "elm/orders", "m", "oak/days", "oak/orders"] and not first.warnings
    assert (duck.rows("elm.orders"), duck.rows("oak.orders")) == ([(8,)], [(9,)])
    ((event_id,),) = duck.db.sql(f"select event_id from {{s}}.{prefix}outstage_events")
    assert "mine" not in event_id


@pytest.mark.long
def test_generate_database_name_takes_the_state_and_the_workspaces_along(duck):
    shop.set_up(duck)
    duck.write_profile(attach=[{"path": str(duck.folder / "Marts.duckdb"), "alias": "Marts"}])
    duck.write("macros/naming.sql", naming("database", "Marts")["macros/naming.sql"])

    duck.run("--build")
    duck.dbt("build")

    assert duck.db.relations() == {}
    duck.db.sql(f"attach '{duck.folder / 'Marts.duckdb'}' as marts")
    assert duck.db.sql("from marts.{s}_oak.orders") == [(6,)]
    assert duck.db.value("select count(*) from marts.{s}.export_summary") == 4


def test_a_secret_in_the_profile_or_in_an_error_is_never_shown_or_stored(duck, monkeypatch):
    monkeypatch.setenv("DBT_ENV_SECRET_KEY", "hunter2")
    duck.db.table("raw", "x__client_id text, n text", [("elm", "hunter2")])
    duck.db.sql("create view {s}.out_t as select x__client_id, cast(n as int) as n from {s}.raw")
    duck.configure(segments={"c": {"workspaces": ["elm"]}})

    failed = duck.run(code=1)
    duck.write_profile(path="/nowhere/{{ env_var('DBT_ENV_SECRET_KEY') }}/w.duckdb")
    unconnected = duck.run(code=2)

    assert "*****" in failed.stdout and "Cannot connect" in unconnected.stdout
    stored = str(duck.summaries("message, files")) + (duck.folder / "logs/dbt.log").read_text()
    assert "hunter2" not in failed.stdout + unconnected.stdout + unconnected.stderr + stored


@pytest.mark.long
@pytest.mark.parametrize("schema", ["Analytics", "Ökonomie"])
def test_names_keep_their_case_so_that_the_users_own_models_build(duck, schema):
    duck.write_profile(schema=schema)
    duck.write("models/own.sql", "select 1 as n")
    duck.write("models/beside.sql", "{{ config(schema='Elm') }} select 1 as n")
    duck.db.table("out_t", "x__client_id text, n int", [("Elm", 1)])
    duck.configure(segments={"c": {"schema": duck.db.schema, "workspaces": ["Elm"], "strict": False}})

    duck.run()
    for _ in range(2):
        duck.dbt("run", "--select", "own", "beside", "outstage_load_results")

    schemas = duck.db.sql("select schema_name from duckdb_schemas() where not internal and schema_name <> '{s}'")
    assert sorted(schemas) == [(schema,), (f"{schema}_Elm",)]
    assert duck.db.sql(f'from "{schema}_Elm".t') == [(1,)]


def test_objects_and_databases_may_have_any_letters_and_quotes(duck):
    duck.db.table('"out_Übersicht"', "x__client_id text, n int", [("elm", 1), ("oak", 2)])
    duck.db.table('"out_a""b"', "x__client_id text, n int", [("elm", 3)])
    duck.db.table('"Größen"', "event_time time, metric_type text, metric_value int", [("2026-03-04", "a", 1)])
    duck.db.let_go()
    duck.db.file = duck.db.file.rename(duck.folder / "Ökonomie.duckdb")
    duck.write_profile(path=str(duck.db.file))
    duck.configure({"m": duck.dataset('"Größen"')}, {"c": {"workspaces": ["elm"]}})

    assert duck.run().updated == ['elm/a"b', "elm/übersicht", "m"]
    assert duck.run().updated == []
    assert (duck.rows('elm."übersicht"'), duck.rows('elm."a""b"')) == ([(1,)], [(3,)])


def test_state_that_an_earlier_release_kept_in_lowercase_is_not_passed_over(duck):
    duck.db.table("metrics", "event_time time, metric_type text, metric_value int", [("2026-03-04", "a", 1)])
    duck.configure({"m": duck.dataset()})
    duck.write_profile(schema="ökonomie")
    duck.run()
    duck.write_profile(schema="Ökonomie")

    assert "There is state in ökonomie" in duck.run(code=2).json["error"]


def test_a_draft_version_is_published_only_without_strict_which_says_so(duck):
    for version in (1, 2):
        duck.write(f"models/out_orders_v{version}.sql", shop.orders(version))
        duck.db.sql(f"create view {{s}}.out_orders_v{version} as {shop.orders(version)}")
    duck.db.sql("create view {s}.out_orders as from {s}.out_orders_v1")
    versioned = {"name": "out_orders", "latest_version": 1, "versions": [{"v": 1}, {"v": 2}]}
    duck.write("models/models.yml", yaml.dump({"models": [versioned]}))
    segments = {
        "listed": {"models": ["out_orders"], "workspaces": ["elm"]},
        "by_prefix": {"workspaces": ["oak"]},
        "lax": {"models": ["out_orders"], "workspaces": ["ash"], "strict": False},
    }
    duck.configure(segments=segments)

    result = duck.run()

    assert result.updated == ["ash/orders", "ash/orders_v1", "ash/orders_v2", "elm/orders", "oak/orders"]
    assert (duck.rows("elm.orders"), duck.rows("oak.orders")) == ([(1,)], [(2,)])
    assert (
        result.parts["ash/orders"]["warning_codes"] == ["other_version"] and not result.parts["elm/orders"]["warnings"]
    )
    assert "out_orders_v2 is published too, as orders_v2" in result.warnings and "strict: false" in result.warnings


def test_progress_and_failures_name_tests_as_people_would(duck):
    duck.write("models/out_t.sql", "select 'elm' as x__client_id, null::int as n")
    tests = {"data_tests": ["outstage.output_stage"], "columns": [{"name": "n", "data_tests": ["not_null"]}]}
    duck.write("models/models.yml", yaml.dump({"models": [{"name": "out_t", **tests}]}))
    duck.configure(segments={"c": {"models": ["out_t"], "workspaces": ["elm"]}})

    result = duck.run("--build", code=1)

    assert {"c: building out_t", "c: testing out_t (output_stage)"} <= set(result.stderr.splitlines())
    assert "failed at not_null_out_t_n, the test of out_t.n (not_null)." in result.part["message"]


@pytest.mark.long
def test_an_object_that_is_only_under_shared_keeps_its_name_under_an_alias_prefix(duck):
    shop.set_up(duck, models=["out_orders"])
    duck.write("macros/naming.sql", naming("alias", "ann_{{ node.name }}")["macros/naming.sql"])
    duck.dbt("run", "--select", "out_days")

    duck.run("c", "--build")

    assert duck.rows("elm.days") == [(7,)]


def test_a_workspace_that_an_earlier_release_kept_in_lowercase_is_not_left_behind(duck):
    duck.db.table("out_t", "x__client_id text, n int", [("elm", 1)])
    duck.configure(segments={"c": {"workspaces": ["elm"]}})
    for letter, code in [("ö", 0), ("Ö", 1)]:
        body = f"{{{{ '{letter}_' ~ custom if custom else target.schema }}}}"
        duck.write("macros/naming.sql", naming("schema", body)["macros/naming.sql"])
        result = duck.run(code=code)

    assert "elm lies in ö_elm" in result.part["message"]
