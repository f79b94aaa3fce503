"""The ways in: a wheel, a git URL, packages.yml, and the repository itself."""

import json
import os
import shlex
import shutil
import site
import subprocess
import sys

import pytest
import yaml
from click.testing import CliRunner

from harness.project import METRICS, REPOSITORY
from outstage.cli import main


def run(*command, cwd, **environment):
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def suggestions(demo_output):
    """The commands that the demo ends with, after its `cd`."""
    lines = demo_output.partition("\nNext:\n")[2].splitlines()[1:]
    return [shlex.split(line) for line in lines if line.startswith("  ")]


def assert_each_suggestion_does_what_it_says(demo_output, folder):
    reseller, free_plan, look_up, erase = suggestions(demo_output)
    reader = [sys.executable, "read_as_client.py", "exports/birch"]

    assert "Cedar Freight" in run(*reseller, cwd=folder)
    free_rows = run(*free_plan, cwd=folder)
    assert "Alder Studio" in free_rows and "cost_usd" not in free_rows
    assert erase[-1] in run(*look_up, cwd=folder)

    run(*erase, "--yes", cwd=folder)
    for command in (reseller, reader):
        rows = run(*command, cwd=folder)
        assert "Birch Partners" in rows and "Cedar Freight" not in rows


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """A repository of the working tree, so that uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("git") / "outstage"
    shutil.copytree(REPOSITORY, folder, ignore=shutil.ignore_patterns(".git", ".venv*", ".*_cache", "target", "logs"))
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init", "-b", "main"], ["add", "."], [*identity, "commit", "-m", "Test"]):
        run("git", *arguments, cwd=folder)
    return folder.as_uri()


@pytest.mark.longest
@pytest.mark.long
def test_a_wheel_from_git_carries_the_demo_which_has_no_warning_and_suggests_commands_that_work(git_url, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--no-index"]
    run(*pip, "--target", "site", f"git+{git_url}", cwd=tmp_path)
    # With -S the editable install is out of sight, and only the dependencies come from this environment.
    path = os.pathsep.join([str(tmp_path / "site"), *site.getsitepackages()])

    output = run(sys.executable, "-S", "-m", "outstage", "demo", cwd=tmp_path, PYTHONPATH=path)

    assert "null_metric_value" in output and "birch" in output and "9 updated" in output
    assert not (tmp_path / "site/outstage/bundled/tests/python").exists()
    assert "birch/manifest.json" in output and "Cedar Freight" in output.partition("read_as_client.py")[2]
    assert output.count(": Success") == 3 and "warning" not in output
    assert all(name in output for name in ("alder", "Birch Partners", "Cedar Freight"))
    assert_each_suggestion_does_what_it_says(output, tmp_path / "outstage-demo")


@pytest.mark.long
def test_the_dbt_package_installs_from_git(git_url, duck):
    (duck.folder / "dbt_packages/outstage").unlink()
    duck.write("packages.yml", yaml.dump({"packages": [{"git": git_url, "revision": "main", "warn-unpinned": False}]}))
    duck.db.table("metrics", METRICS, [("2026-03-04 10:00:00", "a", 1)])
    duck.configure({"m": duck.dataset()})

    run(sys.executable, "-c", "from dbt.cli.main import cli; cli()", "deps", cwd=duck.folder)
    duck.dbt("build")

    assert len(duck.events()) == 1
    assert "already installs Outstage" in init(duck.folder, code=2).stderr


def init(folder, code=0):
    result = CliRunner().invoke(main, ["init", "--project-dir", str(folder)], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def test_init_joins_an_existing_project_and_its_printed_settings_work(duck):
    (duck.folder / "dbt_packages/outstage").unlink()
    duck.write("packages.yml", "# Our packages\npackages:\n")
    duck.write("dbt_project.yml", "name: acme\nprofile: acme\n")
    duck.write("models/api_usage_metrics.sql", "select date '2026-03-04' event_time, 'a' metric_type, 1 metric_value")
    duck.write("models/out_orders.sql", "select 'elm' as x__client_id, 1 as n")

    init(duck.folder)
    settings = init(duck.folder).stdout.split("\n\n")[1]
    duck.write("dbt_project.yml", f"name: acme\nprofile: acme\n{settings}")

    updated = duck.run("--build").updated
    assert updated == ["api_usage", "elm/manifest.json", "elm/orders", "oak/manifest.json", "oak/orders"]
    assert (duck.folder / "packages.yml").read_text() == "# Our packages\npackages:\n  - local: vendor/outstage\n"


def test_init_starts_a_project_where_there_is_none(tmp_path, monkeypatch):
    init(tmp_path / "My Data")
    monkeypatch.chdir(tmp_path / "My Data")
    result = CliRunner().invoke(main, ["validate"], catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (
        0,
        "The connection works, but the settings name no dataset or segment.\n",
    )


def test_init_refuses_a_nested_project_and_a_malformed_package_list(tmp_path):
    (tmp_path / "dbt_project.yml").write_text("name: acme\npackages-install-path:\n")
    assert "inside the dbt project" in init(tmp_path / "models", code=2).stderr
    for packages in ("packages: {package: a}", "packages: [a/b]"):
        (tmp_path / "packages.yml").write_text(packages)
        assert "must be a list" in init(tmp_path, code=2).stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["dbt_project.yml", "packages.yml"]


def test_the_demo_leaves_a_folder_in_use_alone(tmp_path):
    (tmp_path / "notes.txt").touch()
    result = CliRunner().invoke(main, ["demo", str(tmp_path)], catch_exceptions=False)
    assert result.exit_code == 2 and [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def dbt_in_the_repository(folder, *words):
    paths = {"OUTSTAGE_DUCKDB_PATH": folder / "own.duckdb", "DBT_TARGET_PATH": folder, "DBT_LOG_PATH": folder}
    dbt = [sys.executable, "-c", "from dbt.cli.main import cli; cli()"]
    return run(*dbt, *words, "--profiles-dir", "profiles", cwd=REPOSITORY, **{k: str(v) for k, v in paths.items()})


@pytest.mark.longest
def test_the_repository_builds_with_its_unit_tests(tmp_path):
    assert "WARN=0 ERROR=0 SKIP=0" in dbt_in_the_repository(tmp_path, "build")

    results = json.loads((tmp_path / "run_results.json").read_text())["results"]
    assert {result["unique_id"].split(".")[0] for result in results} == {"model", "test", "unit_test", "operation"}
    nodes = json.loads((tmp_path / "manifest.json").read_text())["nodes"]
    assert [name for name, node in nodes.items() if name.startswith("model.") and not node["description"]] == []


def test_help_answers_without_importing_dbt(tmp_path):
    script = "import sys; from outstage.cli import main; main(['--help'], standalone_mode=False); print(*sys.modules)"
    output = run(sys.executable, "-c", script, cwd=tmp_path)
    assert "backfill" in output
    assert not [name for name in output.splitlines()[-1].split() if name.split(".")[0] in ("dbt", "dbt_common")]
