"""Runs a removal as a job of each segment, and prints its receipt."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from outstage.errors import Refused
from outstage.output import counted, print_json
from outstage.run.jobs import Job, run_jobs
from outstage.run.session import Session
from outstage.run.types import ReceiptLine
from outstage.wrapping import echo

if TYPE_CHECKING:
    from outstage.erase.removal import Removal

PLACES_SHOWN = 40
COLOURS = {"warning": "yellow", "unfinished": "red"}


def remove(
    session: Session, removal: "Removal", verb: str, segments: Sequence[str], as_json: bool, ending: str
) -> None:
    summaries = run_jobs(session, [Job(f"{name}:{verb}", partial(removal.record, name)) for name in segments])
    is_done = all(summary["status"] == "Success" for summary in summaries)
    if as_json:
        status = "Success" if is_done else "Fail"
        print_json(
            {"status": status, "exports": summaries, "receipt": removal.receipt, "unfinished": removal.unfinished}
        )
    else:
        for line in _lines(removal):
            echo(line, colour=COLOURS.get(line.partition(":")[0]))
        for line in (
            ending.splitlines() if is_done else [f"The {removal.noun} is not complete. Mend this and run it again."]
        ):
            echo(line)
    if not is_done:
        sys.exit(Refused.exit_code)


def _lines(removal: "Removal") -> Iterator[str]:
    yield from map(_receipt_line, removal.receipt[:PLACES_SHOWN])
    if len(removal.receipt) > PLACES_SHOWN:
        yield f"{counted(len(removal.receipt) - PLACES_SHOWN, 'more place')}. --json lists them all."
    yield from (f"warning: {warning['message']}" for warning in removal.warnings)
    yield from (f"unfinished: {cause}" for cause in removal.unfinished)


def _receipt_line(line: ReceiptLine) -> str:
    files = f", {counted(line['file_count'], 'file')} deleted" if line["file_count"] else ""
    return f"{line['segment']}: {line['kind']} {line['place']}: {counted(line['row_count'], 'row')}{files}"
