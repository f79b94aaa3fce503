"""Each workspace as the page shows it: its names, its state and its tables."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime

from outstage.run.session import Row
from outstage.status.ages import DAY, HOUR, age_seconds
from outstage.status.report.names import names_of, without_id
from outstage.status.report.sparklines import counts_of, sparkline
from outstage.status.text import visible
from outstage.status.types import TableHistory
from outstage.status.workspace_survey import workspace_state

FRESHNESS_BANDS = {"under 2 hours": 2 * HOUR, "under 2 days": 2 * DAY, "under a week": 7 * DAY}
MARKED_LOSS_PERCENT = 10


def shown_workspaces(workspaces: Sequence[Row], tables: Sequence[TableHistory], survey: Row) -> list[Row]:
    """Those that need a look come first: the failing, then those that lost rows, then as given."""
    by_schema = {workspace["schema_name"]: workspace for workspace in workspaces}
    tables_of: defaultdict[str, list[TableHistory]] = defaultdict(list)
    for table in tables:
        tables_of[table["schema_name"]].append(table)

    shown = []
    for workspace in workspaces:
        own_id, parent = workspace["workspace_id"], by_schema.get(workspace["parent_schema"])
        own_tables = [_shown_table(table, own_id) for table in tables_of[workspace["schema_name"]]]
        details = {
            "names": names_of(workspace),
            "state": workspace_state(workspace, survey),
            "parent": parent and names_of(parent)[0],
            "location": workspace["location"] and visible(workspace["location"]),
            "tables": own_tables,
            "loss_percent": max((table["loss_percent"] for table in own_tables), default=0),
        }
        shown.append({**workspace, **details})
    return sorted(shown, key=lambda row: (row["is_retired"], not row["failing_tables"], not row["loss_percent"]))


def _shown_table(table: TableHistory, workspace_id: str) -> Row:
    """`loss_percent` is how far it stands below its peak, if that is far enough to mark."""
    counts = list(counts_of(table))
    peak = max((count for _, count in counts), default=0)
    loss = 100 * (peak - counts[-1][1]) // peak if peak and not table["is_retired"] else 0
    return {
        **table,
        "failure": table["failure"] and without_id(table["failure"], workspace_id),
        "sparkline": sparkline(counts),
        "loss_percent": loss if loss >= MARKED_LOSS_PERCENT else 0,
    }


def freshness_bands(workspaces: Sequence[Row], now: datetime) -> dict[str, int]:
    """How many workspaces are failing or held, and how long ago the others were loaded."""
    bands = Counter(_band(workspace, now) for workspace in workspaces)
    return {band: bands[band] for band in ["failing", "held", *FRESHNESS_BANDS, "older", "never"]}


def _band(workspace: Row, now: datetime) -> str:
    if workspace["state"] in ("failing", "held"):
        return str(workspace["state"])
    age = age_seconds(workspace["loaded_at"], now)
    return "never" if age is None else next((band for band, limit in FRESHNESS_BANDS.items() if age < limit), "older")
