from collections.abc import Sequence
from typing import BinaryIO

import click

from outstage.commands.common import confirm, dbt_options, finish, parse_period, period_options, yes_option
from outstage.errors import BadSetup
from outstage.id_files import read_ids
from outstage.jobs import Job, Outcome, add_warning, new_part, run_jobs, writing
from outstage.output import counted
from outstage.project import DbtOptions
from outstage.session import Run, open_session


@click.command()
@click.argument("dataset")
@click.option("--id", "ids", multiple=True, metavar="ID", help="An event ID. Repeat it for more.")
@click.option("--ids-file", type=click.File("rb"), metavar="F", help="A file with one event ID on each line.")
@period_options
@click.option("--orphaned", is_flag=True, help="The events whose rows have left the view.")
@yes_option
@dbt_options
def delete(
    options: DbtOptions,
    as_json: bool,
    dataset: str,
    ids: Sequence[str],
    ids_file: BinaryIO | None,
    start: str | None,
    end: str | None,
    orphaned: bool,
    yes: bool,
) -> None:
    """Delete a dataset's events by ID or by event time."""
    if [bool(ids or ids_file), bool(start or end), orphaned].count(True) != 1:
        raise BadSetup("Choose the events in one way: --id or --ids-file, --from with --to, or --orphaned.")
    period = parse_period(start, end) if start or end else None
    asked = list(dict.fromkeys([*ids, *(read_ids(ids_file) if ids_file else [])]))

    with open_session(options) as session:
        session.require_sound_project()
        session.connect()
        with writing(session):
            session.require_sound_project()  # Now with the state's problems too.
            planning = Run(session)
            with session.interrupts.allowed():
                plan = planning.api.plan_delete(dataset, asked, period, orphaned)
            if plan is None:
                raise session.unknown_export(dataset, list(session.datasets), "dataset")
            if plan["matches"] and not plan["refusal"] and not yes:
                question = f"Delete {counted(plan['matches'], 'event')} of {dataset}?"
                confirm(session, "\n".join([*(warning["message"] for warning in plan["warnings"]), question]))

            def work(run: Run, outcome: Outcome) -> None:
                deleted = 0 if plan["refusal"] else plan["matches"]
                if deleted:
                    planning.api.delete_events(dataset, plan["events"])
                part = new_part(
                    dataset,
                    plan["refusal"],
                    updated=bool(deleted),
                    events_deleted=deleted,
                    unknown_ids=plan["unknown_ids"],
                )
                for warning in plan["warnings"]:
                    add_warning(part, warning["code"], warning["message"])
                outcome.add(part)

            summaries = run_jobs(session, [Job(f"{dataset}:delete", work)])
        finish(session, summaries, as_json)
