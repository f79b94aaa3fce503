import click

from outstage.commands.common import dbt_options, finish, parse_period, period_options
from outstage.errors import BadSetup, Refused
from outstage.events.ingestion import require_same_provider
from outstage.project import DbtOptions
from outstage.run.jobs import Job, Outcome, run_jobs, writing
from outstage.run.session import Run, open_session


@click.command()
@click.argument("dataset")
@period_options
@click.option("--rejected", is_flag=True, help="The events that were set aside.")
@dbt_options
def resend(
    options: DbtOptions, as_json: bool, dataset: str, start: str | None, end: str | None, rejected: bool
) -> None:
    """Send a period's events, or the rejected ones, to DataHub again."""
    from outstage.events.delivery import deliver  # Brings in requests, which --help can do without.

    if bool(start or end) == rejected:
        raise BadSetup("Choose the events in one way: --from with --to, or --rejected.")
    period = None if rejected else parse_period(start, end)

    def work(run: Run, outcome: Outcome) -> None:
        settings, target = run.session.datasets[dataset], run.session.settings["target"]
        if not run.session.is_sending(settings):
            raise Refused(f"Nothing was sent: the target {target} is not among deliver.targets.")
        require_same_provider(run, settings)
        run.api.request_resend(dataset, period)
        deliver(run, outcome, settings)

    with open_session(options) as session:
        delivering = [name for name, settings in session.datasets.items() if settings["deliver"]]
        session.require_exports([dataset], delivering, "dataset with deliver")
        session.connect()
        with writing(session):
            summaries = run_jobs(session, [Job(f"{dataset}:resend", work)])
        finish(session, summaries, as_json)
