import pytest

from harness.project import METRICS, row_counts

T = "2026-03-04 10:00:00"
WITH_IDS = f"{METRICS}, event_id text"


@pytest.mark.snowflake_too
@pytest.mark.long
def test_backfill_settles_duplicates_past_max_rows_and_moves_no_window(project):
    rows = [
        ("2025-01-01 00:00:00", "a", 1, "k1", 5),
        ("2025-01-02 00:00:00", "a", 1, None, 4),
        ("2025-01-02 00:00:00", "a", 1, None, 1),
        ("2025-06-01 00:00:00", "a", 9, "k1", 7),
        (None, "a", 1, None, 2),
        ("2025-07-01 00:00:00", "at the end", 1, None, 3),
    ]
    project.db.table("metrics", f"{WITH_IDS}, loaded int", rows)
    project.configure({"m": project.dataset(max_rows=2, order_by="loaded desc")})
    command = ("backfill", "m", "--from", "2025-01-01", "--to", "2025-07-01")

    first, second = project.command(*command), project.command(*command)

    assert row_counts(first.part) == {"inserted": 2, "skipped": 1, "duplicate": 2}
    assert first.part["skip_reasons"] == {"null_event_time": 1, "duplicate": 1, "conflicting_duplicate": 1}
    assert row_counts(second.part) == {"unchanged": 2, "skipped": 1, "duplicate": 2}
    assert second.part["events_orphaned"] == 0
    assert ("k1", 9) in project.events()
    assert project.summaries() == [("m:backfill", "Success")] * 2
    assert project.db.sql("select * from {s}.outstage_windows") == []


def test_the_printed_backfill_frees_a_schedule_stuck_above_max_rows(duck):
    duck.db.table("metrics", METRICS, [("2026-02-20 00:00:00", f"kind{n}", 1) for n in range(7)] + [(T, "a", 1)])
    duck.configure({"m": duck.dataset(max_rows=3)})
    command = duck.run(code=1).failures["m"].rpartition("outstage ")[2]
    assert duck.events() == []

    assert row_counts(duck.command(*command.split()).part) == {"inserted": 8}

    result = duck.run()
    assert row_counts(result.parts["m"]) == {"unchanged": 1}
    assert result.updated == ["m"]


def test_delete_waits_90_minutes_and_reports_unknown_and_returning_ids(project):
    rows = [(T, "a", 1, "k1"), (T, "a", 1, "o'k"), ("2026-03-04 11:00:00", "a", 1, "k3")]
    project.db.table("metrics", WITH_IDS, rows)
    project.configure({"m": project.dataset()})
    project.run()

    project.now = "2026-03-05T13:30:00Z"
    refused = project.command("delete", "m", "--id", "k1", "--yes", code=1)
    assert "Retry after 2026-03-05T13:30:00Z" in refused.failures["m"]

    project.now = "2026-03-05T13:30:01Z"
    by_id = project.command("delete", "m", "--id", "o'k", "--id", "nope", "--yes")
    assert (by_id.part["events_deleted"], by_id.part["unknown_ids"]) == (1, ["nope"])
    assert "still has the rows of 1 deleted event" in by_id.warnings

    project.db.table("metrics", WITH_IDS, [])
    by_time = project.command("delete", "m", "--from", T, "--to", "2026-03-04T12:00:00+01:00", "--yes")
    assert by_time.warnings == ""
    assert project.events("event_id") == [("k3",)]
    assert project.summaries()[1:] == [("m:delete", "Fail"), ("m:delete", "Success"), ("m:delete", "Success")]


def test_delete_asks_first_and_keeps_to_its_dataset(duck):
    duck.db.table("metrics", WITH_IDS, [(T, "a", 1, f"k{n}") for n in range(4)])
    duck.db.table("other", WITH_IDS, [(T, "a", 1, "theirs")])
    duck.configure({"m": duck.dataset(), "other": duck.dataset("other")})
    duck.run()
    duck.db.sql("delete from {s}.metrics where event_id = 'k3'")
    duck.now = "2026-03-05T15:00:00Z"
    duck.run("m")
    ids = duck.folder / "ids.txt"
    ids.write_bytes(b"\xef\xbb\xbfk0\r\n\r\n k1 \r\ntheirs\r\n")

    assert "pass --yes" in duck.cli("delete", "m", "--ids-file", str(ids), code=1).stderr
    assert len(duck.events()) == 5
    assert "Delete 2 events of m?" in duck.cli("delete", "m", "--ids-file", str(ids), stdin="y\n").stderr
    duck.cli("delete", "m", "--orphaned", "--yes")

    assert duck.events("event_id") == [("k2",), ("theirs",)]
    assert duck.db.sql("select * from {s}.outstage_orphaned_events") == []
    assert "no dataset named mm" in duck.cli("delete", "mm", "--id", "k2", code=2).stderr
