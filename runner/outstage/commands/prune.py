import textwrap

import click

from outstage.api_types import Pruning
from outstage.commands.common import confirm, dbt_options, yes_option
from outstage.errors import Refused
from outstage.jobs import writing
from outstage.output import print_json
from outstage.project import DbtOptions
from outstage.session import Run, open_session


@click.command()
@yes_option
@dbt_options
def prune(options: DbtOptions, as_json: bool, yes: bool) -> None:
    """Drop retired workspaces and objects."""
    with open_session(options) as session:
        session.require_sound_project()
        session.connect()
        with writing(session):
            session.require_sound_project()  # Now with the state's problems too.
            found = session.reader(for_distribution=True).api.prune()
            is_needed = found["workspaces"] or found["objects"] or found["tables"]
            if is_needed:
                if not yes:
                    confirm(session, f"{_listing(found)}\nDrop them, and retired clients' history, for good?")
                with session.interrupts.allowed():
                    found = Run(session).api.prune()

    if failures := found["failures"]:
        lines = [f"{failure['schema_name']}: {failure['message']}" for failure in failures[:5]]
        raise Refused("\n".join(["Pruning did not finish. Mend this and run it again.", *lines]))
    if as_json:
        print_json({"status": "Success", **{key: value for key, value in found.items() if key != "failures"}})
    else:
        click.echo(f"{_listing(found)}\nDropped." if is_needed else "Nothing is retired.")


def _listing(found: Pruning) -> str:
    lines = [
        f"Retired {kind} ({len(names):,}): {textwrap.shorten(', '.join(names), 400)}"
        for kind, names in [("workspaces", found["workspaces"]), ("objects", found["objects"])]
        if names
    ]
    return "\n".join([*lines, f"Workspace tables: {found['tables']:,}"])
