"""What the macro `reconcile` returns."""

from datetime import date, datetime
from typing import Any, TypedDict

from outstage.run.types import Finding


class Total(TypedDict):
    kind: str
    utc_day: date | None
    metric_type: str | None
    row_count: int
    amount: float


class DifferenceCount(TypedDict):
    """The day, type and times are None for a delete that is pending."""

    reason: str
    utc_day: date | None
    metric_type: str | None
    row_count: int
    first_time: datetime | None
    last_time: datetime | None


class Reconciliation(TypedDict):
    start: datetime
    is_sending: bool
    view_start: datetime | None
    rows_before: int
    totals: list[Total]
    differences: list[DifferenceCount]
    holds: list[Finding]
    rows: list[tuple[Any, ...]]
