"""A project that is set up wrongly gets a message that names the cause."""

import pytest

from harness import shop
from harness.project import METRICS

T = "2026-03-04 10:00:00"
SEGMENTS = {"c": {"workspaces": ["elm"]}}


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"acme": {"outstage_segments": SEGMENTS}}, "vars.acme.outstage_segments is hidden from the package"),
        ({"acme": {"outstage": {"outstage_datasets": {}}}}, "vars.acme.outstage.outstage_datasets is hidden"),
        ({"outstage": {"segments": SEGMENTS}}, "unknown key 'segments'. Did you mean 'outstage_segments'?"),
        ({"Outstage-Segments": SEGMENTS}, "Did you mean 'outstage_segments'?"),
    ],
)
def test_settings_in_the_wrong_place_are_not_passed_over(duck, variables, cause):
    duck.configure(project={"vars": variables})

    assert cause in duck.run(code=2).json["error"]
    if "acme" in variables:
        assert cause in duck.dbt("run", "--select", "outstage_events", succeeds=False)


def test_settings_may_stand_under_the_packages_name_and_again_under_the_projects(duck):
    duck.db.table("out_t", "x__client_id text, n int", [("elm", 1)])
    scoped = {"outstage_segments": SEGMENTS}
    duck.configure(project={"vars": {"outstage": scoped, "acme": {**scoped, "outstage_is_on": True}}})

    assert duck.run().updated == ["elm/t"]


@pytest.mark.parametrize("path", [[], ["runs", "export_summary"]], ids=["package", "one_model"])
def test_a_package_that_is_disabled_for_the_target_says_so(duck, path):
    config = {"+enabled": "{{ (target.name == 'prod') | as_bool }}"}
    for name in reversed(["models", "outstage", *path]):
        config = {name: config}
    duck.configure(segments=SEGMENTS, project=config)

    error = duck.run(code=2).json["error"]

    assert "disabled for the target dev" in error and "targets" in error


def test_jinja_inside_a_mapping_is_refused_and_not_taken_for_text(duck):
    variable = "{{ env_var('PLACE') }}"
    workspaces = [{"client_id": "elm", "reader_role": "{{ target.name }}_elm", "display_name": variable}]
    segment = {"models": [variable], "workspaces": workspaces, "files": {"url": variable, "targets": ["dev"]}}
    duck.configure({"m": {"model": "ref('usage')"}}, {"c": segment})

    problems = duck.command("validate", code=2).json["problems"]

    places = ["outstage_datasets.m.model", "outstage_segments.c.models", "outstage_segments.c.files.url"]
    assert sorted(problem.split()[0] for problem in problems) == sorted(
        [*places, "outstage_segments.c.workspaces[1].reader_role"]
    )
    assert all("dbt renders no Jinja" in problem for problem in problems)


def test_a_database_that_only_a_hook_attaches_is_named(duck):
    attach = f"attach if not exists '{duck.folder / 'raw.duckdb'}' as raw"
    duck.db.sql(f"{attach}; create table raw.metrics as {shop.usage()}; create table raw.out_t as {shop.orders()}")
    duck.db.sql("create view {s}.through as from raw.main.metrics")
    datasets = {"direct": {"relation": "raw.main.metrics"}, "through": duck.dataset("through")}
    duck.configure(datasets, {"c": {"schema": "raw.main", "workspaces": ["elm"]}}, project={"on-run-start": [attach]})

    failures = duck.run(code=1).failures
    assert len(failures) == 3 and all("on-run-start" in text and "raw" in text for text in failures.values())

    duck.write_profile(attach=[{"path": str(duck.folder / "raw.duckdb"), "alias": "raw"}])
    assert duck.run().updated == ["direct", "elm/t", "through"]


@pytest.mark.parametrize("folder", ["logs", "target"])
def test_a_folder_that_dbt_cannot_write_is_named(duck, folder):
    """A file in its place stops root too, as permissions would not."""
    duck.db.table("metrics", METRICS, [])
    duck.configure({"m": duck.dataset()})
    duck.write(folder, "")

    output = duck.run(code={"logs": 2, "target": 1}[folder]).stdout

    assert "DBT_LOG_PATH" in output and f"{folder}" in output and "does not parse" not in output


def test_a_registry_seed_as_a_spreadsheet_saves_it_gets_its_columns_listed(duck):
    seeds = {
        "semicolons": ("workspace_id;client_id\nelm;elm\n", ["It has: workspace_id;client_id.", "delimiter"]),
        "title": ("Our tenants,\nworkspace_id,client_id\nelm,elm\n", ["It has: Our tenants", "title"]),
        "heading": ("Client ID\nelm\n", ["It has: Client ID.", "Rename Client ID to client_id"]),
        "one_heading": ("workspace_id,Client ID\nelm,elm\n", ["It has: workspace_id, Client ID.", "Rename Client ID"]),
    }
    duck.db.table("out_t", "x__client_id text, n int", [])
    for name, (text, _) in seeds.items():
        duck.write(f"seeds/{name}.csv", text)
    duck.configure(segments={name: {"workspaces": {"model": name}} for name in seeds})

    failures = duck.run("--build", code=1).failures

    assert [cause for name, (_, causes) in seeds.items() for cause in causes if cause not in failures[name]] == []


def test_a_registry_column_that_is_nearly_known_draws_a_warning(duck):
    duck.db.table("out_t", "x__client_id text, n int", [("elm", 1)])
    duck.configure(segments={"c": {"workspaces": duck.registry()}})
    duck.db.table("tenants", 'CLIENT_ID text, "Reader Role" text, plan text', [("elm", "r", "free")])

    result = duck.run()

    assert result.codes == {"unread_registry_column"} and "Rename Reader Role to reader_role" in result.warnings


def test_only_a_near_name_is_suggested(duck):
    keys = {"exclude_columns": None, "owner": None, "stirct": "strict", "modles": "models", "Shared": "shared"}
    keys |= {"target": "targets", "overlap": "overlap_minutes"}
    duck.configure(segments={"c": {"workspaces": ["elm"], **dict.fromkeys(keys, 1)}})

    problems = {text.split("'")[1]: text for text in duck.command("validate", code=2).json["problems"]}

    for key, meant in keys.items():
        assert (f"Did you mean '{meant}'?" if meant else "The keys are models, schema, ") in problems[key]


def test_no_far_name_is_suggested_for_an_object_a_column_or_a_dimension(duck):
    duck.db.table("out_orders", "x__client_id text, a__email text", [("elm", "e")])
    duck.db.table("out_notes", "x__client_id text, x__batch int, n int", [("elm", 1, 1)])
    duck.db.table("metrics", f"{METRICS}, fixed_dimensions object", [(T, "a", 1, {"flavour": "x"})])
    segment = {"workspaces": ["elm"], "shared": ["out_holidays"], "hide": {"out_orders": ["salary"]}}
    duck.configure({"m": duck.dataset()}, {"c": segment})

    said = duck.run(code=1).stdout

    assert all(name in said for name in ("out_holidays", "salary", "x__batch", "flavour"))
    assert "Did you mean" not in said and "nearest" not in said


@pytest.mark.snowflake_too
def test_terminal_escapes_in_a_client_id_reach_no_terminal_and_no_message(project):
    client = "o\x1b[31m\x1b]0;title\x07\x9b2J\r\nk"
    project.db.table("out_t", "x__client_id text, n int", [("elm", 1), (client, 2)])
    project.configure(segments=SEGMENTS)
    said = [project.run().warnings]
    project.configure(segments={"c": {"workspaces": [{"workspace_id": "oak", "client_id": client}]}})
    said += [project.run(code=1).part["message"]]
    project.configure(segments={"c": {"workspaces": ["elm"], client: 1}})
    said += [project.dbt("run", "--no-use-colors", "--select", "outstage_load_results", succeeds=False)]

    assert all("o?[31m?]0;title??2J?" in text for text in said), said


def test_a_faulty_row_is_traced_to_its_client_and_key_for_the_operator_alone(project):
    columns = "x__client_id text, x__timestamp time, cp__id int, cp__mail text"
    project.db.table("out_orders", columns, [("elm", T, 1, "e"), ("oak", T, 2, "o")])
    project.configure(segments={"c": {"workspaces": ["elm", "oak"], "workspace_summary": True}})
    project.run()
    project.db.insert("out_orders", [("oak", None, 77, 'x]"@oak.test')])

    printed = " ".join((project.cli("run", code=1).stdout + project.cli("status").stdout).split())

    assert printed.count("the client 'oak'. One has the key [cp__id: 77, cp__mail: x??@oak.test]") == 2
    assert "elm/" not in printed and printed.count("orders in 1 workspace") == 2
    assert "oak" not in str(project.rows("elm.export_summary"))
    project.command("erase", "out_orders", "--where", "cp__id=2", "--yes")
    assert "oak.test" not in str(
        project.summaries("message, files") + project.db.sql("select * from {s}.outstage_load_results")
    )


@pytest.mark.long
def test_a_message_that_was_cut_within_a_key_holds_up_no_erasure(project, monkeypatch):
    project.db.table("out_orders", "x__client_id text, x__timestamp time, cp__mail text", [("oak", T, "o")])
    segment = {"workspaces": ["oak"]}
    project.configure(segments={"c": segment})
    project.run()
    project.db.insert("out_orders", [("oak", None, "ö\\secret" + "x" * 50)])
    project.configure(segments={"c": {**segment, "targets": ["prod"]}})
    monkeypatch.setattr("outstage.project.wording.MESSAGE_LIMIT", 140)
    assert project.run(code=1).part["message"].endswith("xx")

    for _ in range(2):
        project.command("erase", "--client", "oak", "--yes")

    stored = str(project.summaries("message, files"))
    assert project.rows("oak.orders") == [] and "secret" not in stored and stored.count("the key [erased") == 2


def test_a_registry_needs_no_client_column_beside_a_life_cycle(duck):
    duck.db.table("out_t", "x__client_id text, n int", [("elm", 1)])
    duck.db.table("tenants", "workspace_id text, clientId text", [("one", "x")])
    duck.db.table("cycle", "workspace_id text, client_id text", [("one", "elm")])
    tables = "[{name: tenants}, {name: cycle}]"
    duck.write("models/s.yml", f"sources: [{{name: app, schema: {duck.db.schema}, tables: {tables}}}]")
    origins = {"workspaces": {"source": ["app", "tenants"]}, "lifecycle": {"source": ["app", "cycle"]}}
    duck.configure(segments={"c": origins})

    assert duck.run().updated == ["one/t"]


def test_a_misplaced_option_is_reported_and_stops_nothing(duck):
    duck.db.table("out_t", "x__client_id text, n int", [("elm", 1)])
    duck.configure(project={"vars": {"outstage_segments": SEGMENTS, "acme": {"outstage_account_id": "other"}}})

    result = duck.run()

    assert result.updated == ["elm/t"] and "warning: vars.acme.outstage_account_id is hidden" in result.stderr
    assert "outstage_account_id is hidden" in duck.dbt("run", "--warn-error", "--select", "outstage_load_results")


def test_a_missing_target_or_project_is_not_called_a_parse_error(duck):
    assert duck.run("--target", "prd", code=2).json["error"].startswith("dbt cannot use the profile")
    (duck.folder / "dbt_project.yml").unlink()
    assert "outstage init" in duck.run(code=2).json["error"]
