import re
from pathlib import Path

import click

from outstage.commands.common import json_option
from outstage.errors import BadSetup
from outstage.output import print_json
from outstage.project.bundle import VENDOR_PATH, install_package

SETTINGS = """\
vars:
  outstage_datasets:
    api_usage:
      model: api_usage_metrics  # has EVENT_TIME, METRIC_TYPE and METRIC_VALUE
  outstage_segments:
    customers:
      models: [out_orders]      # all that is published; x__client_id says whose each row is
      workspaces: [elm, oak]    # your customers, by client ID
      files:
        url: exports            # gets a folder for each customer; or s3://, gs://, az://
        targets: [dev]          # only these dbt targets write files
"""

NEW_PROJECT = """\
name: {name}
version: "1.0.0"
profile: {name}
"""

NEW_PROFILE = """\
{name}:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: warehouse.duckdb
"""

# The warehouse, the files and the log hold customers' data.
NEW_GITIGNORE = "*.duckdb\n*.duckdb.wal\n/dbt_packages/\n/exports/\n/logs/\n/target/\n"


@click.command()
@click.option(
    "--project-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    envvar=["DBT_ENGINE_PROJECT_DIR", "DBT_PROJECT_DIR"],
    help="The dbt project's folder.",
)
@json_option
def init(project_dir: Path, as_json: bool) -> None:
    """Install the dbt package into a dbt project, or start one. Needs no network."""
    is_new = not (project_dir / "dbt_project.yml").exists()
    if is_new:
        _start_project(project_dir)
    install_package(project_dir)

    if as_json:
        print_json({"status": "Success", "created_project": is_new, "package": VENDOR_PATH, "settings": SETTINGS})
        return
    if is_new:
        click.echo("Started a dbt project on DuckDB.")
    click.echo(f"Installed the outstage package in {VENDOR_PATH}. Commit that folder and packages.yml.")
    click.echo(f"Add settings like these to dbt_project.yml, with your own models:\n\n{SETTINGS}")
    if not is_new:
        click.echo("If your dbt target is not named dev, put its name in targets.")
    click.echo("Then: outstage run --build")


def _start_project(folder: Path) -> None:
    for parent in folder.resolve().parents:
        if (parent / "dbt_project.yml").exists():
            raise BadSetup(f"This folder is inside the dbt project {parent}. Run outstage init there.")
    name = re.sub(r"[^a-z0-9]+", "_", folder.resolve().name.lower()).strip("_")
    if not re.fullmatch(r"[a-z]\w+", name) or name.startswith(("outstage", "dbt")):
        name = "analytics"
    (folder / "models").mkdir(parents=True, exist_ok=True)
    (folder / "dbt_project.yml").write_text(NEW_PROJECT.format(name=name))
    for path, text in {"profiles.yml": NEW_PROFILE.format(name=name), ".gitignore": NEW_GITIGNORE}.items():
        if not (folder / path).exists():
            (folder / path).write_text(text)
