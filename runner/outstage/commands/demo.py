import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table

from outstage.api_types import Part
from outstage.bundle import ROOT, install_package, read_yaml
from outstage.commands.common import finish, json_option
from outstage.commands.run import Request, run_exports
from outstage.errors import BadSetup
from outstage.output import is_manifest
from outstage.project import DbtOptions
from outstage.session import open_session

NAME = "saas_demo"
EXAMPLE = ROOT / "examples" / NAME
CLIENT, READER = "birch", "read_as_client.py"


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="outstage-demo", metavar="[DIR]")
@json_option
def demo(folder: Path, as_json: bool) -> None:
    """Create the example project, run it on DuckDB and show the result."""
    if read_yaml(folder / "dbt_project.yml").get("name") != NAME:
        if folder.exists() and any(folder.iterdir()):
            raise BadSetup(f"{folder} is not empty. Name a new folder: outstage demo DIR")
        shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True)
    install_package(folder)

    os.environ.update(DO_NOT_TRACK="1", SNOWFLAKE_DISABLE_PLATFORM_DETECTION="true")
    options = DbtOptions(project_dir=".", profiles_dir=".", profile=NAME, target="dev")
    with chdir(folder), open_session(options) as session:
        summaries = run_exports(session, Request(build=True))
        finish(session, summaries, as_json)

    if not as_json:
        Console().print("", _workspace_table(summaries[-1]["files"]))
        # A demo that an earlier release created keeps its settings, and writes no files.
        if (folder / "exports" / CLIENT).is_dir():
            _show_files(folder)
        programs = Path(sys.executable).parent
        dbt = "dbt" if shutil.which("dbt") == str(programs / "dbt") else shlex.quote(str(programs / "dbt"))
        query = " ".join((EXAMPLE / "next_query.sql").read_text().split())
        click.echo("\nNext, look at the same rows in the warehouse:")
        click.echo(f"  cd {shlex.quote(str(folder))}\n  {dbt} show -q --inline {shlex.quote(query)}")


def _show_files(folder: Path) -> None:
    click.echo(f"\nEach client has a folder of its own in {folder / 'exports'}, such as:")
    for file in sorted((folder / "exports" / CLIENT).rglob("*.*")):
        click.echo(f"  {file.relative_to(folder / 'exports')}")
    click.echo(f"\n{CLIENT} reads it by the manifest, with no access to the warehouse:")
    click.echo(f"  python {READER} exports/{CLIENT}")
    command = [sys.executable, str(EXAMPLE / READER), f"exports/{CLIENT}"]
    click.echo(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=False).stdout.rstrip())


def _workspace_table(parts: Sequence[Part]) -> Table:
    rows: dict[str, dict[str, int]] = {}
    for part in parts:
        if not is_manifest(part):
            workspace, _, name = part["name"].partition("/")
            rows.setdefault(workspace, {})[name] = part["row_count"] or 0
    table = Table("workspace", title="Rows that each client got")
    for name in next(iter(rows.values())):
        table.add_column(name, justify="right")
    for workspace, counts in rows.items():
        table.add_row(workspace, *(f"{count:,}" for count in counts.values()))
    return table
