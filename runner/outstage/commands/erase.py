import sys
from collections.abc import Iterator, Sequence
from functools import partial

import click

from outstage.commands.common import confirm, dbt_options, yes_option
from outstage.erase.erasure import Erasure
from outstage.errors import BadSetup, Refused
from outstage.output import counted, print_json
from outstage.project import DbtOptions
from outstage.run.jobs import Job, Outcome, run_jobs, writing
from outstage.run.session import Run, open_session
from outstage.run.types import ErasedPlace, ErasurePlan
from outstage.wrapping import echo

PLACES_SHOWN = 40
COLOURS = {"warning": "yellow", "unfinished": "red"}


@click.command()
@click.argument("object_name", metavar="[OBJECT]", required=False)
@click.option("--client", "clients", multiple=True, metavar="ID", help="Erase this client's rows, of every object.")
@click.option(
    "--where", multiple=True, metavar="COLUMN=VALUE", help="Erase OBJECT's rows with this value. All given must match."
)
@yes_option
@dbt_options
def erase(
    options: DbtOptions, as_json: bool, object_name: str | None, clients: Sequence[str], where: Sequence[str], yes: bool
) -> None:
    """Remove a client's rows, or matching rows, from every snapshot, workspace and file."""
    if (len(clients), bool(object_name), bool(where)) not in [(1, False, False), (0, True, True)]:
        raise BadSetup("Choose the rows in one way: one --client ID, or OBJECT with --where COLUMN=VALUE.")
    client_id = clients[0] if clients else None
    if client_id is not None and not client_id.strip():
        raise BadSetup("--client is empty. Give the ID as the stage has it.")
    conditions = [_condition(text) for text in where]

    with open_session(options) as session:
        session.require_sound_project()
        session.connect()
        with writing(session):
            session.require_sound_project()  # Now with the state's problems too.
            run = Run(session)
            with session.interrupts.allowed():
                plan = run.api.plan_erasure(client_id, object_name and object_name.lower(), conditions)
            if plan["refusal"] is not None:
                raise BadSetup(plan["refusal"])
            if not yes:
                confirm(session, _question(plan))
            erasure = Erasure(run, plan, client_id)
            jobs = [Job(f"{segment}:erase", partial(_record, erasure, segment)) for segment in plan["segments"]]
            summaries = run_jobs(session, jobs)

    is_done = all(summary["status"] == "Success" for summary in summaries)
    if as_json:
        status = "Success" if is_done else "Fail"
        print_json(
            {"status": status, "exports": summaries, "receipt": erasure.receipt, "unfinished": erasure.unfinished}
        )
    else:
        for line in _lines(erasure):
            echo(line, colour=COLOURS.get(line.partition(":")[0]))
        if client_id and session.datasets:
            echo("Events have no client. To delete them by a label: outstage delete DATASET --label KEY=VALUE")
        echo("Erased." if is_done else "The erasure is not complete. Mend this and run it again.")
    if not is_done:
        sys.exit(Refused.exit_code)


def _condition(text: str) -> tuple[str, str]:
    column, _, value = text.partition("=")
    if not column.strip() or not value:
        raise BadSetup("--where takes COLUMN=VALUE, such as a__email=name@example.com. Neither may be empty.")
    return column.strip(), value


def _question(plan: ErasurePlan) -> str:
    notes = [*plan["unsearched"], *(warning["message"] for warning in plan["warnings"])]
    return "\n".join(
        [
            *notes,
            "Old files and retired tables that cannot be filtered are removed whole.",
            f"Erase {counted(plan['row_count'], 'row')} of the snapshots, and every copy, for good?",
        ]
    )


def _record(erasure: Erasure, segment: str, run: Run, outcome: Outcome) -> None:
    outcome.add(erasure.part_of(segment))


def _lines(erasure: Erasure) -> Iterator[str]:
    yield from map(_receipt_line, erasure.receipt[:PLACES_SHOWN])
    if len(erasure.receipt) > PLACES_SHOWN:
        yield f"{counted(len(erasure.receipt) - PLACES_SHOWN, 'more place')}. --json lists them all."
    yield from (f"warning: {warning['message']}" for warning in erasure.warnings)
    yield from (f"unfinished: {cause}" for cause in erasure.unfinished)


def _receipt_line(place: ErasedPlace) -> str:
    files = f", {counted(place['file_count'], 'file')} deleted" if place["file_count"] else ""
    return f"{place['segment']}: {place['kind']} {place['place']}: {counted(place['row_count'], 'row')}{files}"
