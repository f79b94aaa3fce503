"""What crosses the boundary to macros/queries/api/alerts.sql."""

from typing import Literal, NamedTuple, TypedDict


class ShownSymptom(NamedTuple):
    """A failure's cause or a warning's code that a summary row shows."""

    export_id: str
    run_id: str
    kind: Literal["failure", "warning"]
    code: str
    is_own: bool  # Whether this process ran it.


NewsKind = Literal["failing", "failing_anew", "failed", "recovered", "warning"]


class News(TypedDict):
    """A row of the step alert_news."""

    endpoint: str
    export_id: str
    news: NewsKind
    code: str | None
    run_id: str | None
    failing_count: int
