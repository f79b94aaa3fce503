import sys

import click

from outstage.commands.common import dbt_options
from outstage.errors import Refused
from outstage.output import print_json
from outstage.project import DbtOptions
from outstage.run.session import open_session
from outstage.status.ages import parse_seconds
from outstage.status.survey import survey
from outstage.status.terminal import print_survey
from outstage.status.workspace_survey import workspace_survey
from outstage.status.workspace_terminal import print_workspaces


@click.command()
@click.option(
    "--max-age",
    metavar="DURATION",
    help="Exit 1 if an export is failing, has never run or has had no success in this long, such as 90m, 2h or 1d.",
)
@click.option("--workspace", metavar="ID", help="Show one customer, by its workspace ID or its client ID.")
@dbt_options
def status(options: DbtOptions, as_json: bool, max_age: str | None, workspace: str | None) -> None:
    """Show what ran, what is missing and how to mend it."""
    max_seconds = None if max_age is None else parse_seconds(max_age, "--max-age")
    with open_session(options) as session, session.interrupts.allowed():
        session.connect()
        reader = session.reader()
        findings = (
            survey(reader, max_seconds) if workspace is None else workspace_survey(reader, workspace, max_seconds)
        )

    if as_json:
        print_json(findings)
    elif workspace is None:
        print_survey(findings)
    else:
        print_workspaces(findings)
    if max_seconds and findings["status"] != "Success":
        sys.exit(Refused.exit_code)
