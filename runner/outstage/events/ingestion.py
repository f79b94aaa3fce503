"""Gives the ingest macros their period, and works out what a success settles."""

from datetime import datetime

from outstage.errors import MacroError, Refused
from outstage.events.window import Period, Window, backfill_command, next_window, remaining_gaps
from outstage.output import problem_list
from outstage.run.clock import short_text
from outstage.run.jobs import Outcome, add_warning
from outstage.run.session import Run
from outstage.run.types import Coverage, DatasetSettings


def ingest_window(run: Run, outcome: Outcome, dataset: DatasetSettings, full: bool) -> None:
    coverage = run.api.coverage(dataset["name"])
    window = next_window(run.now, coverage["last_success"], dataset["lookback_days"], full, dataset["reread_days"])
    _ingest(run, outcome, dataset["name"], coverage, window, start=window.start, end=None, is_full=full)


def backfill_period(run: Run, outcome: Outcome, dataset: DatasetSettings, period: Period, reaches_now: bool) -> None:
    coverage = run.api.coverage(dataset["name"])
    window = next_window(
        run.now, coverage["last_success"], dataset["lookback_days"], reread_days=dataset["reread_days"]
    )
    covers_window = period.start <= window.start and reaches_now
    _ingest(run, outcome, dataset["name"], coverage, window if covers_window else None, period.start, period.end)


def _ingest(
    run: Run,
    outcome: Outcome,
    name: str,
    coverage: Coverage,
    window: Window | None,
    start: datetime,
    end: datetime | None,
    is_full: bool = False,
) -> None:
    """`window` is the one that this read satisfies, if any."""
    try:
        ingestion = run.api.ingest(name, start, end, is_full, outcome.committed)
    except MacroError as error:
        if code := run.done.pop("hold_code", None):
            outcome.committed.update({"code": code, "held": True})
        prefix = f"Dataset {name}: "
        raise MacroError(prefix + error.message.removeprefix(prefix)) from error

    stored = [Period(gap["gap_start"], gap["gap_end"]) for gap in coverage["gaps"]]
    found = [window.gap] if window and window.gap else []
    gaps = remaining_gaps([*stored, *found], Period(start, end or datetime.max))
    for gap in gaps:
        add_warning(
            ingestion["part"],
            "gap",
            f"No run has read {short_text(gap.start)} to {short_text(gap.end)} in full, "
            f"as it fell outside the lookback. To fill the gap: {backfill_command(name, gap)}",
        )
    outcome.add(ingestion["part"])
    outcome.row_outcomes = ingestion["outcomes"]
    outcome.ingested = {
        "dataset": name,
        "window_start": window.start if window else None,
        "gaps": list(gaps) if gaps != stored else None,
        "has_change": ingestion["part"]["updated"],
        "has_expired_windows": coverage["has_expired_windows"],
    }


def require_same_provider(run: Run, dataset: DatasetSettings) -> None:
    if run.session.is_sending(dataset) and (problems := run.api.delivery_problems(dataset["name"])):
        raise Refused(f"Dataset {dataset['name']}: {problem_list(problems)}")
