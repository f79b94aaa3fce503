"""Turns a comparison of the view, the events and the ledger into the document that `outstage reconcile` prints."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta

from outstage.events.types import DifferenceCount, Reconciliation, Total
from outstage.events.window import Period, backfill_command
from outstage.run.clock import midnight, short_text
from outstage.run.session import Row
from outstage.run.types import DatasetSettings

# Each column of a day, as the kinds of total that it adds or takes away.
COLUMNS = {
    "view": {"valid": 1, "skipped": 1},
    "skipped": {"skipped": 1},
    "duplicate": {"duplicate": 1},
    "events": {"events": 1},
    "acknowledged": {"events": 1, "undelivered": -1},
}
ROW_KEYS = ("reason", "event_id", "event_time", "metric_type", "row_value", "event_value")
# The commands that follow the backfill delete the events that these holds are about.
HOLDS_OF_ORPHANS = ("displaced_events", "new_orphans")


def reconciliation(dataset: DatasetSettings, found: Reconciliation, end: datetime | None, with_rows: bool) -> Row:
    reasons: Counter[str] = Counter()
    for difference in found["differences"]:
        reasons[difference["reason"]] += difference["row_count"]
    by_type: dict[str | None, list[Total]] = defaultdict(list)
    for total in sorted(found["totals"], key=lambda total: total["metric_type"] or ""):
        by_type[total["metric_type"]].append(total)
    rows = [dict(zip(ROW_KEYS, map(_finite, row), strict=True)) for row in found["rows"]]
    return {
        "status": "Fail" if reasons else "Success",
        "dataset": dataset["name"],
        "from": found["start"],
        "to": end,
        "is_sending": found["is_sending"],
        "view_start": found["view_start"],
        "rows_before": found["rows_before"],
        "days": list(_days(found)),
        "totals": [{"metric_type": kind, **_columns(totals, found["is_sending"])} for kind, totals in by_type.items()],
        "differences": dict(sorted(reasons.items())),
        "holds": [hold["message"] for hold in found["holds"] if hold["code"] not in HOLDS_OF_ORPHANS],
        "commands": list(_commands(dataset, found)),
        **({"rows": rows} if with_rows else {}),
    }


def _finite(value: object) -> object:
    """JSON has no NaN or infinity."""
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _days(found: Reconciliation) -> Iterator[Row]:
    days: dict[tuple[date | None, str | None], list[Total]] = defaultdict(list)
    for total in found["totals"]:
        days[total["utc_day"], total["metric_type"]].append(total)
    differing = {(difference["utc_day"], difference["metric_type"]) for difference in found["differences"]}
    for day, metric_type in sorted(days, key=lambda key: (key[0] or date.max, key[1] or "")):
        yield {
            "day": day and day.isoformat(),
            "metric_type": metric_type,
            **_columns(days[day, metric_type], found["is_sending"]),
            "differs": day is not None and (day, metric_type) in differing,
        }


def _columns(totals: Sequence[Total], is_sending: bool) -> dict[str, Row | None]:
    columns: dict[str, Row | None] = {}
    for name, signs in COLUMNS.items():
        count = sum(signs.get(total["kind"], 0) * total["row_count"] for total in totals)
        amount = sum(signs[total["kind"]] * total["amount"] for total in totals if total["kind"] in signs)
        columns[name] = {"count": count, "sum": _finite(float(f"{amount:.15g}")) if count else 0.0}
    return columns if is_sending else {**columns, "acknowledged": None}


def _commands(dataset: DatasetSettings, found: Reconciliation) -> Iterator[str]:
    """In the order to run them. None deletes the history of a view that keeps only recent rows."""
    name, differences = dataset["name"], found["differences"]
    reasons = {difference["reason"] for difference in differences}
    for old in sorted({difference["dataset"] for difference in differences if difference["reason"] == "renamed"}):
        period = _span([difference for difference in differences if difference["dataset"] == old])
        yield f"outstage delete {old} --from {short_text(period.start)} --to {short_text(period.end)}"
    if unread := [each for each in differences if each["reason"] in ("missing", "changed", "orphaned")]:
        period = _span(unread)
        if "aged_out" in reasons and found["view_start"]:
            period = period._replace(start=max(period.start, found["view_start"]))
        codes = {hold["code"] for hold in found["holds"]}
        yield backfill_command(name, period) + (f" --accept {name}" if codes and codes <= {*HOLDS_OF_ORPHANS} else "")
    if "orphaned" in reasons and dataset["orphans"] != "delete":
        yield f"outstage delete {name} --orphaned"
    if found["is_sending"] and "rejected" in reasons:
        yield f"outstage resend {name} --rejected"
    elif found["is_sending"] and reasons - {"aged_out", "row_skipped"}:
        yield f"outstage run {name}"


def _span(differences: Sequence[DifferenceCount]) -> Period:
    """The whole days that hold them."""
    times = [time for each in differences for time in (each["first_time"], each["last_time"]) if time]
    return Period(midnight(min(times)), midnight(min(max(times), datetime(9999, 12, 30))) + timedelta(days=1))
