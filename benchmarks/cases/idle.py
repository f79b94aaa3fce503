"""A run that finds nothing to do, with a long history and without."""

from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from benchmarks.case import Case
from benchmarks.cases import delivery, fan_out, ingest
from benchmarks.checks import all_of, delivery_matches, was_idle, workspaces_match
from benchmarks.database import execute
from benchmarks.errors import require_equal
from benchmarks.lab import Lab
from benchmarks.side import NOW, OUTSTAGE, Side

EVENTS = 5_000_000
RUNS = 720
PARTS = 15_000
# The job itself is small, so that it cannot hide what the history costs.
ROWS = 10_000
WORKSPACES = 10
HISTORY_END = NOW - timedelta(days=31)


def first_run(lab: Lab) -> Side:
    url, received = delivery.mock(lab)
    settings = {
        **ingest.dataset(deliver={"url": url, "targets": ["bench"]}),
        "outstage_segments": {"customers": fan_out.SEGMENT},
    }
    sizes = {"workspaces": WORKSPACES, "orders": ROWS, "accounts": 200, "rows": ROWS, "sets": ingest.SETS}
    source = lab.database("idle", None, "data/metrics_and_stage", now=NOW, id_prefix="", **sizes)
    check = all_of(delivery_matches(source, received), workspaces_match(source))
    return Side("outstage-idle-first", lab.outstage_project("idle", settings), [OUTSTAGE, "run"], source, check)


def idle_run(lab: Lab, name: str, start: Path) -> Side:
    """The second idle run from `start`. The first may still have to take in a history that no run wrote."""
    first, received = first_run(lab), delivery.mock(lab)[1]

    def an_hour_after(before: Side, name: str, start: Path) -> Side:
        def nothing_changed(database: Path) -> None:
            require_equal("Whether the mock received anything", received.exists(), False)
            was, found = (execute(path, "checks/history_sizes", before=HISTORY_END) for path in (start, database))
            require_equal("Events and old summaries' parts", found, was)

        now = before.now + timedelta(hours=1)
        check = all_of(was_idle(2, now), workspaces_match(first.start), nothing_changed)
        return replace(before, name=name, start=start, check=check, now=now)

    settling = an_hour_after(first, f"{name}-settling", start)
    return an_hour_after(settling, name, lab.result(settling))


def without_history(lab: Lab) -> Side:
    return idle_run(lab, "outstage-idle", lab.result(first_run(lab)))


def with_history(lab: Lab) -> Side:
    runs = lab.scaled(RUNS)
    sizes = {"runs": runs, "events_a_run": -(-EVENTS // RUNS), "parts": PARTS}
    start = lab.database(
        "idle-history", lab.result(first_run(lab)), "data/appended_history", until=HISTORY_END, **sizes
    )
    return idle_run(lab, "outstage-idle-history", start)


CASES = [
    Case(
        "idle-history",
        "Idle run on 5M delivered events and 720 summaries of 15,000 parts",
        with_history,
        "no history",
        without_history,
        1.5,
        memory_target=1.5,
    )
]
