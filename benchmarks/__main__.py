"""The command line: python -m benchmarks."""

import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path

import click
import duckdb

from benchmarks import report
from benchmarks.case import Case
from benchmarks.cases import CASES, GROUPS
from benchmarks.errors import Failed
from benchmarks.lab import Lab

LISTING = "\n\n".join(
    f"\b\n{group}:\n" + "\n".join(f"  {case.name:22}{case.work}" for case in cases) for group, cases in GROUPS.items()
)


@click.command(epilog=LISTING)
@click.argument("names", nargs=-1, metavar="[CASE]...", type=click.Choice([*GROUPS, *(case.name for case in CASES)]))
@click.option("--size", type=click.FloatRange(min=0.001), default=1.0, metavar="FRACTION", help="Of the full size.")
@click.option("--repeats", type=click.IntRange(min=1), default=3, metavar="N", help="Runs of each side; 3 by default.")
@click.option(
    "--keep",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    metavar="DIR",
    help="Work in this new folder and leave it, with a script that repeats each side.",
)
def main(names: Sequence[str], size: float, repeats: int, keep: Path | None) -> None:
    """Time the given cases or groups; by default, peers, postgres, floors and simulated.

    Exits with 1 if a command fails or an output is wrong. A missed time shows only in the table.
    """
    if keep and keep.exists() and any(keep.iterdir()):
        raise click.BadParameter(f"{keep} is not empty. Remove it or name another folder.", param_hint="--keep")
    wanted = set(names or ["peers", "postgres", "floors", "simulated"])
    chosen = [case for group, cases in GROUPS.items() for case in cases if wanted & {group, case.name}]

    click.echo(report.heading(size, repeats))
    with ExitStack() as cleanup:
        root = keep or Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="outstage-bench-")))
        lab = Lab(root, size, cleanup)
        passed = [run_heat(lab, list(heat), repeats) for _, heat in groupby(chosen, lambda c: c.heat or c.name)]
    sys.exit(0 if all(passed) else 1)


def run_heat(lab: Lab, cases: Sequence[Case], repeats: int) -> bool:
    try:
        pairs = [(case.subject(lab), case.peer(lab) if case.peer else None) for case in cases]
        sides = {side.name: side for pair in pairs for side in pair if side}
        samples = lab.measure(list(sides.values()), 1 if any(case.runs_once for case in cases) else repeats)
    except (Failed, duckdb.Error) as error:
        click.echo("\n".join(report.failed_row(case) for case in cases))
        click.echo(error, err=True)
        return False

    passed = True
    for case, (subject, peer) in zip(cases, pairs, strict=True):
        ours, theirs = samples[subject.name], samples[peer.name] if peer else None
        click.echo(report.row(case, ours, theirs))
        # Unlike a time, a count owes nothing to the machine.
        if case.target and case.compares == "statements":
            passed &= case.holds(ours, theirs)
    return passed


if __name__ == "__main__":
    main()
