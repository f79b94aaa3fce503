import pytest
from click.testing import CliRunner

from harness.project import METRICS
from outstage.cli import main

MISTAKES = """
name: acme
profile: acme
vars:
  outstage_dataset: {}
  outstage_retention_days: soon
  outstage_datasets:
    a: {lookback_day: 3, max_rows: 0, model: 7, order_by: "1; drop table x"}
    b: {relation: "a b", deliver: {url: "http://example.invalid", batch_size: 50001}}
    c: [oops]
    bad name: {}
  outstage_segments:
    A: {workspaces: [elm]}
    s:
      load_as: tables
      grain: {out_t: 3}
      workspaces: [{client_id: 007}, {client_id: no}, {clientid: x}]
    t: {}
"""
CAUSES = [
    "unknown key 'outstage_dataset'. Did you mean 'outstage_datasets'?",
    "outstage_retention_days must be a whole number",
    "unknown key 'lookback_day'. Did you mean 'lookback_days'?",
    "a.max_rows must be a whole number from 1 up, not 0",
    "a.model must be text",
    "a.order_by must list columns",
    "b.relation must be database.schema.view",
    "b.deliver.targets is required",
    "b.deliver.url must be https",
    "b.deliver.batch_size must be at most 50000",
    "outstage_datasets.c must be a mapping",
    "bad name: a name is text",
    "outstage_segments.A: another dataset or segment has this name",
    "s.load_as must be table, view or none",
    "s.grain.out_t must be a list",
    "workspaces[1].client_id must be text, but YAML read it as 7. Put it in quotes",
    "workspaces[2].client_id must be text, but YAML read it as False. Put it in quotes",
    "Did you mean 'client_id'?",
    "t.workspaces is required",
]


def test_every_mistake_in_the_settings_is_listed_and_nothing_runs(duck):
    duck.write("dbt_project.yml", MISTAKES)

    problems = duck.command("validate", code=2).json["problems"]

    assert [cause for cause in CAUSES if not any(cause in problem for problem in problems)] == []
    assert len(problems) == len(CAUSES)
    assert duck.db.relations() == {}

    duck.run(code=2)
    assert duck.summaries() == [(name, "Fail") for name in "abcst"]
    assert CAUSES[0] in duck.dbt("run", "--select", "+outstage_events", succeeds=False)


def test_validate_lists_each_exports_problems_and_changes_nothing(project):
    project.db.table("metrics", METRICS, [])
    project.db.table("partial", "event_time int", [])
    project.db.table("out_t", "x__clientid text, n int", [])
    datasets = {"fine": project.dataset(), "partial": project.dataset("partial")}
    project.configure(
        datasets, {"c": {"workspaces": ["elm", "ELM"]}, "empty": {"workspaces": ["oak"], "prefix": "no_"}}
    )
    before = project.db.relations()

    exports = project.command("validate", code=1).json["exports"]

    counts = {name: len(findings["problems"]) for name, findings in exports.items()}
    assert counts == {"fine": 0, "partial": 3, "c": 3, "empty": 1}
    assert project.db.relations() == before


def test_dbt_options_choose_settings_and_target(duck):
    duck.db.table("metrics", METRICS, [("2026-03-04 10:00:00", "a", 1)])
    assert "nothing to run" in duck.cli("run", code=2).stderr

    settings = f"{{outstage_schema: state, outstage_datasets: {{m: {{relation: {duck.db.schema}.metrics}}}}}}"
    assert "1 inserted" in duck.cli("run", "--vars", settings, "--target", "dev", "--profile", "acme").stdout
    assert duck.db.value("select count(*) from {s}_state.outstage_events") == 1
    assert "Choose from: m" in duck.cli("run", "n", "--vars", settings, code=2).stderr
    assert "prod" in duck.run("--target", "prod", code=2).json["error"]

    duck.write_profile(path=str(duck.folder / "no such folder" / "warehouse.duckdb"))
    assert "Cannot connect" in duck.cli("run", "--vars", settings, code=2).stderr


@pytest.mark.parametrize(
    ("words", "now", "cause"),
    [
        ("run", "yesterday", "OUTSTAGE_NOW must be an ISO 8601"),
        ("run --build --dry-run", "", "cannot be part of --dry-run"),
        ("backfill m --from 01/02/2026 --to now", "", "--from must be an ISO 8601"),
        ("backfill m --from 2026-01-02 --to 2026-01-02", "", "--from must be before --to"),
        ("backfill m --from 2026-01-02", "", "both --from and --to"),
        ("run --workspace elm --reset out_t", "", "cannot be narrowed"),
        ("delete m", "", "in one way"),
        ("delete m --id a --orphaned", "", "in one way"),
        ("run", "", "dbt_project.yml"),
    ],
)
def test_bad_usage_names_its_cause(words, now, cause, tmp_path):
    arguments = [*words.split(), "--project-dir", str(tmp_path), "--profiles-dir", str(tmp_path)]
    result = CliRunner().invoke(main, arguments, env={"OUTSTAGE_NOW": now}, catch_exceptions=False)
    assert result.exit_code == 2 and cause in result.stderr
