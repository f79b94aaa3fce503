"""The run loop: whatever happens to a job, it ends in exactly one summary row."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Unpack, cast

import click

from outstage.errors import BadSetup, MacroError
from outstage.output import problem_list
from outstage.project import error_text
from outstage.run import clock
from outstage.run.lease import holder_name, leased, lock
from outstage.run.progress import progress_of
from outstage.run.session import Run, Session, new_run_id
from outstage.run.types import Counts, Ingested, Part, Relation, Status, Summary

MENDS = {"erase": "Run the erasure again.", "withdraw": "Run the withdrawal again."}


def new_part(name: str, failure: str | None = None, **counts: Unpack[Counts]) -> Part:
    status: Status = "Fail" if failure else "Success"
    part = Part(name=name, status=status, message=failure, updated=False, file_size_bytes=0, warnings=[])
    cast(Counts, part).update(counts)
    return part


def add_warning(part: Part, code: str, message: str) -> None:
    part["warnings"].append(message)
    part.setdefault("warning_codes", []).append(code)


@dataclass
class Outcome:
    """Filled in as a job goes, so that what it finished is reported even if the rest fails."""

    working_on: str
    # None when a segment has left its parts in the warehouse.
    parts: list[Part] | None = field(default_factory=list)
    ingested: Ingested | None = None
    # What a dry run's ingestions would write, from which it tells what it would deliver.
    changes: list[Relation] = field(default_factory=list)

    def add(self, part: Part) -> None:
        self.parts = [*(self.parts or []), part]


@dataclass(frozen=True)
class Job:
    export_id: str
    work: Callable[[Run, Outcome], None]
    run_id: str = field(default_factory=new_run_id)


@contextmanager
def writing(session: Session) -> Iterator[list[str]]:
    """Takes a connected warehouse, migrates its state, and closes the runs that died, whose IDs it yields."""
    api = Run(session).api
    try:
        lock(session)
        inspection = session.inspect_state()
        # With a lost table every export fails, but can still say so in its summary row.
        if any(problem["code"] != "lost_table" for problem in inspection["problems"]):
            raise BadSetup(problem_list(inspection["problems"]))
        api.create_state(inspection["found"])
    except MacroError as error:
        raise BadSetup(f"Cannot create Outstage's tables. Check the target's privileges. {error.message}") from None
    with leased(session):
        if not inspection["is_current"] and not inspection["problems"]:
            try:
                api.migrate_state(inspection["found"])
            except MacroError as error:
                raise BadSetup(f"Cannot migrate Outstage's tables. Mend this and run again. {error.message}") from None
        dead_runs = api.unfinished_runs()
        for dead in dead_runs:
            mend = MENDS.get(dead["export_id"].partition(":")[2], "Later runs redo its work.")
            message = f"The run ({dead['holder']}) was killed before it wrote its summary. {mend}"
            outcome = Outcome(dead["export_id"], [new_part(dead["export_id"], message)])
            # When it died is unknown, and a later end would sort it after the run that follows it.
            _close(Run(session, dead["run_id"]), dead["export_id"], outcome, dead["start_at"], dead["start_at"])
            click.echo(f"{dead['export_id']}: recorded a Fail row for an earlier run. {message}", err=True)
        yield [dead["run_id"] for dead in dead_runs]


def run_jobs(session: Session, jobs: Sequence[Job], dry_run: bool = False) -> list[Summary]:
    """Runs each job, whether or not the others fail, and returns their summary rows."""
    if not dry_run:
        now, holder = clock.now(), holder_name()
        Run(session).api.open_runs(
            [{"run_id": job.run_id, "export_id": job.export_id, "start_at": now, "holder": holder} for job in jobs]
        )

    summaries = []
    for job in jobs:
        run = Run(session, job.run_id, dry_run)
        summaries.append(_close(run, job.export_id, _attempt(job, run), run.now, clock.now()))
    return summaries


def _attempt(job: Job, run: Run) -> Outcome:
    session = run.session
    outcome = Outcome(job.export_id)
    try:
        with progress_of(job.export_id) as run.progress, session.interrupts.allowed():
            session.require_sound_project()
            job.work(run, outcome)
    except KeyboardInterrupt:
        outcome.add(new_part(outcome.working_on, session.interrupts.note()))
    except Exception as error:
        outcome.add(new_part(outcome.working_on, session.interrupts.reason or error_text(error)))
    return outcome


def _close(run: Run, export_id: str, outcome: Outcome, start_at: datetime, end_at: datetime) -> Summary:
    try:
        is_state_sound = not run.session.state_problems
        return run.api.close_run(export_id, start_at, end_at, outcome.parts, outcome.ingested, is_state_sound)
    except MacroError as error:
        raise MacroError(
            f"Cannot write the summary row of {export_id}; the next run records it as failed. {error.message}"
        ) from None
