"""A metrics view of daily costs by team, and what the mock holds of it."""

import shlex
from collections import Counter
from datetime import datetime, timedelta

from harness.project import METRICS

COLUMNS = f"{METRICS}, event_id text, labels text"


def costs(project, *rows, table="metrics"):
    """Replaces the view with rows of (time, value, team), and perhaps an EVENT_ID."""
    listed = [
        (time, "cost", value and str(value), *(own or [None]), {"team": team}) for time, value, team, *own in rows
    ]
    project.db.table(table, COLUMNS, listed)


def pass_time(project, **span):
    project.now = f"{datetime.fromisoformat(project.now) + timedelta(**span):%Y-%m-%dT%H:%M:%SZ}"


def daily_sums(hub):
    sums = Counter()
    for event in hub.events.values():
        sums[event["time"][:10]] += event["metrics"][0]["value"]
    return dict(sums)


def follow(project, commands):
    """Runs what `outstage reconcile` printed."""
    for command in commands:
        words = shlex.split(command)[1:]
        project.command(*words, *["--yes"] * (words[0] == "delete"))
