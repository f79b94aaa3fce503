import sys

import click

from outstage.commands.common import dbt_options
from outstage.destinations import destinations_of
from outstage.errors import BadSetup, MacroError, Refused
from outstage.output import print_json
from outstage.project import DbtOptions
from outstage.session import Row, Session, open_session


@click.command()
@dbt_options
def validate(options: DbtOptions, as_json: bool) -> None:
    """Check settings, connection, columns, registries and locations, and list every problem."""
    with open_session(options) as session:
        exports: dict[str, Row] = {}
        try:
            session.connect()
        except BadSetup as error:
            setup = [*session.problems, error.message]
        else:
            with session.interrupts.allowed():
                exports = {} if session.problems else _validate_exports(session)
            setup = session.problems

    is_sound = not setup and not any(findings["problems"] for findings in exports.values())
    if as_json:
        print_json({"status": "Success" if is_sound else "Fail", "problems": setup, "exports": exports})
    else:
        _print_findings(setup, exports)
    if not is_sound:
        sys.exit(BadSetup.exit_code if setup else Refused.exit_code)


def _validate_exports(session: Session) -> dict[str, Row]:
    reader = session.reader()
    exports: dict[str, Row] = {}
    for name in [] if session.problems else [*session.datasets, *session.segments]:
        try:
            found = reader.api.validate(name)
            of_destinations = [problem for place in destinations_of(reader, name) for problem in place.check()]
        except MacroError as error:
            session.interrupts.check()
            exports[name] = {"problems": [error.message], "warnings": []}
        else:
            exports[name] = {
                "problems": [problem["message"] for problem in found["problems"]] + of_destinations,
                "warnings": [warning["message"] for warning in found["warnings"]],
            }
    return exports


def _print_findings(setup: list[str], exports: dict[str, Row]) -> None:
    for problem in setup:
        click.echo(f"problem: {problem}")
    if not setup and not exports:
        click.echo("The connection works, but the settings name no dataset or segment.")
    for name, findings in exports.items():
        click.echo(f"{name}: {'not ready' if findings['problems'] else 'ready'}")
        for kind in ("problem", "warning"):
            for finding in findings[f"{kind}s"]:
                click.echo(f"  {kind}: {finding}")
