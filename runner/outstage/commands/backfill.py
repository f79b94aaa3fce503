from collections.abc import Sequence

import click

from outstage.commands.common import accept_option, dbt_options, finish, is_now, parse_period, period_options
from outstage.events.ingestion import backfill_period
from outstage.project import DbtOptions
from outstage.run import clock
from outstage.run.jobs import Job, Outcome, run_jobs, writing
from outstage.run.session import Run, open_session


@click.command()
@click.argument("dataset")
@period_options
@accept_option
@dbt_options
def backfill(
    options: DbtOptions, as_json: bool, dataset: str, start: str | None, end: str | None, accept: Sequence[str]
) -> None:
    """Re-read any period of a dataset, however many rows it has."""
    parse_period(start, end)

    def work(run: Run, outcome: Outcome) -> None:
        period = parse_period(start, end)  # Again, so that "now" is the moment of reading.
        reaches_now = is_now(end) or period.end >= clock.now()
        backfill_period(run, outcome, run.session.datasets[dataset], period, reaches_now)

    with open_session(options) as session:
        session.require_exports([dataset], list(session.datasets), "dataset")
        session.accept(accept, [dataset], "chosen dataset")
        session.connect()
        with writing(session):
            summaries = run_jobs(session, [Job(f"{dataset}:backfill", work)])
        finish(session, summaries, as_json)
