import sys
from collections.abc import Sequence

import click

from outstage.commands.common import dbt_options, parse_end, parse_labels, parse_period, period_options
from outstage.errors import Refused
from outstage.events.reconciliation import reconciliation
from outstage.output import print_json
from outstage.project import DbtOptions
from outstage.run import clock
from outstage.run.session import open_session


@click.command()
@click.argument("dataset")
@period_options
@click.option(
    "--label",
    "given_labels",
    multiple=True,
    metavar="KEY=VALUE",
    help="Only the rows and events with this label. If repeated, all must match.",
)
@click.option("--rows", "with_rows", is_flag=True, help="List each row or event that differs or is dropped, and why.")
@dbt_options
def reconcile(
    options: DbtOptions,
    as_json: bool,
    dataset: str,
    start: str | None,
    end: str | None,
    given_labels: Sequence[str],
    with_rows: bool,
) -> None:
    """Check that DataHub has what a dataset's view says. Changes nothing."""
    if start is not None and end is not None:
        parse_period(start, end)
    first = None if start is None else clock.parse_time(start, "--from")
    last = None if end is None else parse_end(end)
    labels = parse_labels(given_labels)

    with open_session(options) as session, session.interrupts.allowed():
        session.require_exports([dataset], list(session.datasets), "dataset")
        session.connect()
        reader = session.reader()
        session.require_sound_project()
        found = reader.api.reconcile(dataset, first, last, labels, with_rows)
        document = reconciliation(dataset, found, last, labels, with_rows)

    if as_json:
        print_json(document)
    else:
        from outstage.events.reconciliation_text import print_reconciliation  # Brings in rich's tables.

        print_reconciliation(document)
    if document["status"] != "Success":
        sys.exit(Refused.exit_code)
