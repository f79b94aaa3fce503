"""Corrections to a metrics view: late rows, an ID's rows on two days, and events whose rows have left."""

from datetime import datetime

import pytest

from harness.datahub import serving
from harness.project import METRICS, row_counts
from outstage.events.window import Period, Window, next_window

COLUMNS = f"{METRICS}, event_id text, labels text"
LATER = "2026-03-05T14:00:00Z"


@pytest.fixture
def hub(project, monkeypatch):
    with serving(monkeypatch, lambda: project.now) as mock:
        yield mock


def month(project, team, days=range(1, 6)):
    project.db.table("metrics", COLUMNS, [(f"2026-03-{day:02}", "cost", day, None, {"team": team}) for day in days])


def teams(hub):
    return [event["dimensions"][0]["value"] for event in hub.events.values()]


def test_reread_days_reaches_late_rows(project):
    project.db.table("metrics", METRICS, [])
    project.configure({"m": project.dataset(reread_days=3)})
    project.run()
    project.db.insert("metrics", [("2026-03-01 23:59:59", "too late", 1), ("2026-03-02", "late", 1)])
    assert project.run().part["window_start"] == "2026-03-02T00:00:00Z"
    assert project.events("metric_type") == [("late",)]


@pytest.mark.parametrize(
    ("last_day", "reread_days", "start", "gap"),
    [(20, 0, 20, None), (19, 5, 14, None), (12, 5, 10, 7), (18, 10, 10, None), (18, 99, 10, None), (8, 99, 10, 7)],
)
def test_rereading_stays_within_the_lookback_and_only_an_outage_leaves_a_gap(last_day, reread_days, start, gap):
    window = next_window(datetime(2026, 3, 20, 9), datetime(2026, 3, last_day, 8), 10, reread_days=reread_days)
    assert window == Window(datetime(2026, 3, start), gap and Period(datetime(2026, 3, gap), datetime(2026, 3, 10)))


def test_the_preferred_row_stays_though_its_date_leaves_the_window(project):
    rows = [("2026-03-05", "cost", 1, "a", 1), ("2026-03-01", "cost", 2, "a", 2), ("2026-03-01", "cost", 3, "b", 1)]
    project.db.table("metrics", f"{METRICS}, event_id text, revision int", rows)
    project.configure({"m": project.dataset(order_by="revision desc")})
    project.run()

    assert row_counts(project.run().part) == {"unchanged": 1, "duplicate": 1}
    project.command("backfill", "m", "--from", "2026-03-05", "--to", "now")
    assert project.events() == [("a", 2), ("b", 3)]

    project.db.insert("metrics", [("2026-03-05", "cost", 4, "a", 3)])
    assert row_counts(project.run().part) == {"updated": 1, "duplicate": 2}
    project.command("backfill", "m", "--from", "2026-03-01", "--to", "2026-03-02")
    assert project.events() == [("a", 4), ("b", 3)]


def test_an_event_that_stands_twice_is_left_once(project):
    month(project, "core", days=[4, 5])
    project.configure({"m": project.dataset()})
    project.run()
    project.db.sql("insert into {s}.outstage_events select * from {s}.outstage_events where metric_value = 5")

    assert row_counts(project.run().part) == {"updated": 1, "unchanged": 1}
    assert project.events("metric_value") == [(4,), (5,)]


def test_orphans_fail_holds_a_renamed_label_until_it_is_accepted(project, hub):
    month(project, "old")
    project.configure({"m": project.dataset(orphans="fail", deliver=hub.settings())})
    project.run()
    before, _ = project.events("*"), hub.requests()

    month(project, "new")
    assert "outstage run m --full --accept m" in project.run("--full", code=1).failures["m"]
    assert (project.events("*"), hub.requests()) == (before, [])

    project.run("--full", "--accept", "m")
    assert project.run("--full").parts["m"]["events_orphaned"] == 5


def test_orphans_delete_sets_a_renamed_label_right_once_90_minutes_have_passed(project, hub):
    month(project, "old")
    project.configure({"m": project.dataset(orphans="delete", deliver=hub.settings())})
    project.run()
    month(project, "new")
    result = project.run("--full")
    assert (result.parts["m"]["events_orphaned"], result.codes) == (5, {"orphans_waiting"})

    # This run's window reaches only the last two days.
    project.now = LATER
    assert project.run("--dry-run").parts["m/delivery"]["deletes_pending"] == 5
    result = project.run()

    assert (result.parts["m"]["events_deleted"], result.parts["m"]["updated"], result.codes) == (5, True, set())
    assert teams(hub) == ["new"] * 5 and project.db.sql("select * from {s}.outstage_orphaned_events") == []
    hub.assert_mirrors(project)


@pytest.mark.snowflake_too
def test_orphans_delete_holds_the_loss_of_over_half_and_spares_rows_that_are_skipped_or_moved(project):
    day = "2026-03-05"
    rows = [
        (day, "cost", 1, None, {"k": "no value"}),
        (day, "cost", 1, None, {"k": "no type"}),
        (day, "cost", 1, None, {"k": "no time"}),
        (day, "cost", 1, "own", None),
        (day, "cost", 1, "moves", None),
    ]
    project.db.table("metrics", COLUMNS, [*rows, (day, "cost", 1, None, {"k": "leaves"})])
    project.configure({"m": project.dataset(orphans="delete")})
    project.run()

    project.now = LATER
    rows = [
        (day, "cost", None, None, {"k": "no value"}),
        (day, None, 1, None, {"k": "no type"}),
        (None, "cost", 1, None, {"k": "no time"}),
        (None, "cost", 1, "own", None),
        ("2026-02-20", "cost", 1, "moves", None),
    ]
    project.db.table("metrics", COLUMNS, rows)
    part = project.run().part
    assert (part["events_deleted"], part["events_orphaned"], len(project.events())) == (1, 4, 5)
    assert "leaves" not in str(project.events("labels"))

    project.db.table("metrics", COLUMNS, [])
    assert "from 4 events to 0" in project.run(code=1).failures["m"] and len(project.events()) == 5
    assert project.run("--accept", "M").part["events_deleted"] == 4


def test_a_held_backfill_writes_nothing(project):
    month(project, "old")
    project.configure({"m": project.dataset(orphans="fail", max_rows=2)})
    backfill = ("backfill", "m", "--from", "2026-03-01", "--to", "now")
    project.command(*backfill)
    before = project.events("*")

    month(project, "new")
    assert "outstage backfill m --from" in project.command(*backfill, code=1).failures["m:backfill"]
    assert project.events("*") == before
    assert project.command(*backfill, "--accept", "m").part["rows_inserted"] == 5


def test_a_waiting_orphan_is_looked_for_again_before_it_goes_and_takes_no_other_event_along(project):
    month(project, "core")
    project.configure({"m": project.dataset(orphans="delete")})
    project.run()
    project.db.sql("delete from {s}.metrics where metric_value <= 2")
    project.db.insert("metrics", [("2026-03-02", "cost", 20, None, {"team": "new"})])
    assert project.run("--full").codes == {"orphans_waiting"}

    # Outside the next window, the first day's row comes back and the second day leaves the view.
    month(project, "core", days=[1, 3, 4, 5])
    project.now = LATER
    part = project.run().part

    assert (part["events_deleted"], part["events_orphaned"]) == (1, 1)
    assert sorted(project.events("metric_value")) == [(1,), (3,), (4,), (5,), (20,)]
