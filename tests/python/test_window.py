import random
from datetime import datetime, timedelta

import pytest

from harness.project import METRICS, row_counts
from outstage.events.window import Period, remaining_gaps


@pytest.mark.snowflake_too
def test_window_starts_the_utc_day_before_the_last_success_in_any_zone(project):
    if project.db.name == "duckdb":
        project.write_profile(settings={"TimeZone": "Pacific/Auckland"})
    project.db.table("metrics", METRICS, [("2026-02-02 23:59:59", "early", 1), ("2026-02-03 00:00:00", "first", 1)])
    project.db.table("zoned", "event_time zoned, metric_type text, metric_value int", [])
    project.db.table("dated", "event_time date, metric_type text, metric_value int", [])
    project.configure({name: project.dataset(name) for name in ("metrics", "zoned", "dated")})
    project.now = "2026-03-05T01:00:00Z"
    project.run()

    project.db.insert("metrics", [("2026-03-03 23:59:59", "late", 1), ("2026-03-04 00:00:00", "read", 1)])
    project.db.insert("zoned", [("2026-03-04 12:59:59+13:00", "late", 1), ("2026-03-03 16:00:00-08:00", "read", 1)])
    project.db.insert("dated", [("2026-03-03", "late", 1), ("2026-03-04", "read", 1)])
    project.now = "2026-03-05T23:00:00+13:00"
    result = project.run()

    assert {part["window_start"] for part in result.parts.values()} == {"2026-03-04T00:00:00Z"}
    expected = [("first", datetime(2026, 2, 3))] + [("read", datetime(2026, 3, 4))] * 3
    assert project.events("metric_type, event_time") == expected


def test_a_future_row_or_run_hides_nothing_and_a_full_dry_run_finds_late_rows(duck):
    duck.db.table("metrics", METRICS, [("2036-03-04 00:00:00", "future", 1)])
    duck.configure({"m": duck.dataset()})
    duck.now = "2026-03-20T12:00:00Z"
    duck.run()

    duck.db.insert("metrics", [("2026-03-01 10:00:00", f"kind{n}", 1) for n in range(500)])
    duck.now = "2026-03-05T12:00:00Z"
    assert row_counts(duck.run().part) == {"inserted": 500, "unchanged": 1}

    duck.db.insert("metrics", [("2026-03-01 10:00:00", "too late", 1)])
    assert row_counts(duck.run().part) == {"unchanged": 1}
    assert row_counts(duck.run("--full", "--dry-run").part) == {"inserted": 1, "unchanged": 501}
    assert row_counts(duck.run("--full").part) == {"inserted": 1, "unchanged": 501}


def test_without_the_sweep_a_gap_is_reported_until_its_backfill_fills_it(project):
    project.db.table("metrics", METRICS, [(f"2026-03-{day:02} 06:00:00", "a", day) for day in (9, 12, 17, 18, 24)])
    project.db.sql("create view {s}.arrived as select * from {s}.metrics where metric_value < 10")
    project.configure({"m": project.dataset("arrived", lookback_days=7, sweep=False)})
    project.now = "2026-03-10T12:00:00Z"
    project.run()

    project.db.sql("create or replace view {s}.arrived as select * from {s}.metrics")
    project.now = "2026-03-25T12:00:00Z"
    result = project.run()
    assert result.part["status"] == "Success" and result.part["rows_inserted"] == 2
    assert result.warnings.endswith("outstage backfill m --from 2026-03-09 --to 2026-03-18")

    partial = project.command("backfill", "m", "--from", "2026-03-09", "--to", "2026-03-15")
    assert partial.warnings.endswith("outstage backfill m --from 2026-03-15 --to 2026-03-18")
    assert project.command(*partial.warnings.rpartition(": outstage ")[2].split()).warnings == ""
    assert len(project.events()) == 5
    assert project.db.sql("select * from {s}.outstage_gaps") == []


def test_remaining_gaps_are_exactly_the_unread_days():
    rng = random.Random(7)

    def random_period():
        start = datetime(2026, 1, 1) + timedelta(days=rng.randrange(20))
        return Period(start, start + timedelta(days=rng.randint(1, 8)))

    def days(periods):
        return [period.start + timedelta(days=n) for period in periods for n in range((period.end - period.start).days)]

    for _ in range(500):
        gaps, read = [random_period() for _ in range(rng.randrange(4))], random_period()
        assert days(remaining_gaps(gaps, read)) == sorted(set(days(gaps)) - set(days([read])))
