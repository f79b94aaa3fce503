"""Changes that are older than the window reach DataHub, and none makes a row count twice."""

import pytest

from harness.billing import costs, daily_sums, pass_time
from harness.datahub import Answer, serving
from harness.project import row_counts


@pytest.fixture
def hub(project, monkeypatch):
    with serving(monkeypatch, lambda: project.now) as mock:
        yield mock


def teams(hub):
    return sorted(event["dimensions"][0]["value"] for event in hub.events.values())


@pytest.mark.snowflake_too
def test_a_restated_day_and_a_months_close_arrive_with_the_next_days_first_run(project, hub):
    project.now, rows = "2026-09-20T06:00:00Z", [("2026-08-01", 7, "before"), ("2026-09-10", 10, "core")]
    costs(project, *rows)
    project.configure({"m": project.dataset(deliver=hub.settings(), max_rows=1)})
    first = project.run()
    assert "1 row from before 2026-08-21" in first.warnings and list(first.parts) == ["m", "m/delivery"]

    project.now = "2026-10-05T06:00:00Z"
    costs(project, rows[0], ("2026-08-31", 1, "closed"), ("2026-09-01", 3, "tax"), ("2026-09-10", 45, "core"))
    assert project.run("--dry-run").parts["m/delivery"]["events_pending"] == 2
    sweep = project.run().parts["m/sweep"]

    assert (sweep["window_start"], row_counts(sweep)) == ("2026-09-01T00:00:00Z", {"inserted": 1, "updated": 1})
    assert daily_sums(hub) == {"2026-09-01": 3, "2026-09-10": 45}
    project.now = "2026-10-05T23:59:00Z"
    later = project.run()
    assert (list(later.parts), later.updated) == (["m", "m/delivery"], [])


def test_the_run_after_an_outage_fills_the_gap_and_the_month_that_closed_meanwhile(duck):
    duck.now = "2026-02-02T06:00:00Z"
    costs(duck, ("2026-01-10", 1, "core"))
    duck.configure({"m": duck.dataset(), "doit": duck.dataset(sweep=False, orphans="keep")})
    duck.run()

    duck.now = "2026-04-24T06:00:00Z"
    costs(duck, ("2026-01-10", 2, "core"), ("2026-02-10", 3, "core"), ("2026-04-10", 4, "core"))
    result = duck.run()

    assert duck.events("dataset, metric_value") == [("doit", 1), ("doit", 4), ("m", 2), ("m", 3), ("m", 4)]
    assert duck.db.sql("select dataset from {s}.outstage_gaps") == [("doit",)] and not result.parts["m"]["warnings"]


@pytest.mark.long
def test_a_plain_build_sweeps_once_a_day_and_is_held_like_a_run(duck):
    duck.now = "2026-09-02T06:00:00Z"
    costs(duck, ("2026-09-01", 10, "core"), ("2026-09-01", 10, "core"))
    duck.configure({"m": duck.dataset()})
    assert "1 duplicate, which would have added cost 10" in duck.dbt("run")

    duck.now = "2026-10-02T06:00:00Z"
    duck.dbt("run", "--select", "outstage_events")
    costs(duck, ("2026-09-01", 10, "core"), ("2026-09-01", 3, "tax"))
    duck.now = "2026-10-03T06:00:00Z"
    assert "m/sweep: 2 read, 1 inserted" in duck.dbt("run", "--select", "outstage_events")
    costs(duck, ("2026-09-01", 10, "new"), ("2026-09-01", 3, "tax"))
    assert "m/sweep" not in duck.dbt("run", "--select", "outstage_events")

    duck.now = "2026-10-04T06:00:00Z"
    assert "would count twice" in duck.dbt("run", "--select", "outstage_events", succeeds=False)
    assert duck.events("metric_value") == [(3,), (10,)]
    assert duck.summaries("total_count, fail_count") == [(1, 0), (2, 0), (2, 0), (1, 0), (2, 1)]


@pytest.mark.snowflake_too
def test_a_renamed_label_is_held_until_orphans_says_what_is_meant(project, hub):
    costs(project, ("2026-02-20", 1, "old"), ("2026-03-05", 2, "old"), ("2026-03-05", 3, "leaves"))
    project.configure({"m": project.dataset(deliver=hub.settings())})
    project.run()
    costs(project, ("2026-02-20", 1, "old"), ("2026-03-05", 2, "old"))
    assert project.run().codes == {"orphaned_events"}
    before, _ = project.events("*"), hub.requests()

    costs(project, ("2026-02-20", 1, "new"), ("2026-03-05", 5, "new"))
    pass_time(project, days=1)
    held = project.run(code=1).part
    assert (held["code"], held["held"]) == ("displaced_events", True)
    assert "orphans to delete" in held["message"] and "to keep" in held["message"]
    assert (project.events("*"), hub.requests()) == (before, [])

    project.configure({"m": project.dataset(deliver=hub.settings(), orphans="delete")})
    project.run()
    assert teams(hub) == ["new", "new"]


def test_a_held_sweep_lets_the_window_through_and_an_accepted_one_asks_no_more(project, hub):
    costs(project, ("2026-02-20", 1, "old"))
    project.configure({"m": project.dataset(deliver=hub.settings())})
    project.run()
    costs(project, ("2026-02-20", 1, "new"), ("2026-03-06", 2, "today"))
    pass_time(project, days=1)

    assert list(project.run(code=1).failures) == ["m/sweep"] and teams(hub) == ["old", "today"]
    assert project.command("status").json["exports"][0]["state"] == "held"
    assert project.run("--accept", "m").codes == {"displaced_events", "orphaned_events"}

    costs(project, ("2026-02-20", 1, "new"), ("2026-02-20", 1, "late"), ("2026-03-06", 2, "today"))
    project.run("--full")
    assert teams(hub) == ["late", "new", "old", "today"]


@pytest.mark.snowflake_too
@pytest.mark.long
def test_a_renamed_dataset_is_held_and_under_delete_takes_only_its_own_events_place(project, hub):
    costs(project, ("2026-03-04", 5, "core"), ("2026-03-05", 1, "core"))
    costs(project, ("2026-03-05", 9, "core"), table="retired")
    deliver = hub.settings()
    project.configure({"old": project.dataset(deliver=deliver), "retired": project.dataset("retired", deliver=deliver)})
    project.run()
    pass_time(project, hours=2)

    costs(project, ("2026-03-04", 5, "core"), ("2026-03-05", 2, "core"))
    project.configure({"new": project.dataset(deliver=deliver)})
    assert "The old dataset is old." in project.run(code=1).failures["new"]
    project.configure({"new": project.dataset(deliver=deliver, orphans="delete")})
    assert project.run(code=1).failures["new"].count("outstage delete retired") == 1
    project.run("--accept", "new")

    assert project.events("dataset, metric_value") == [("new", 2), ("new", 5), ("retired", 9)]
    hub.assert_mirrors(project)


def test_a_view_that_keeps_only_recent_rows_loses_nothing(duck):
    def keep_from(first, *more):
        costs(duck, *((f"2026-02-{day}", day, "core") for day in range(first, 29)), *more)

    keep_from(10)
    duck.configure({"m": duck.dataset(orphans="delete"), "default": duck.dataset()})
    duck.run()
    for first, more in [(25, []), (26, [("2026-02-10", 100, "tax")])]:
        keep_from(first, *more)
        pass_time(duck, days=1)
        assert duck.run().codes <= {"orphaned_events"}

    assert duck.events("count(*)") == [(40,)]
    assert duck.db.sql("select distinct day(event_time) from {s}.outstage_orphaned_events") == [(25,)]


def test_other_ways_to_change_a_rows_id_are_held_and_ordinary_changes_are_not(duck):
    days = ["2026-03-04", "2026-03-05"]
    changes = {
        "local_days": ([(f"{day} 08:00:00", 5, "a") for day in days], [(day, 6, "a") for day in days]),
        "hours_merged": ([(f"{days[0]} 0{n}:00:00", 10, "a") for n in range(4)], [(days[0], 40, "a")]),
        "keys_of_labels": tuple([(days[0], n + 1, f"{team}{n}", f"{team}{n}") for n in range(20)] for team in "ab"),
        "present_state": tuple([(f"{days[1]} {hour}:00:00", 1, f"t{n}") for n in range(20)] for hour in (12, 13)),
        "one_of_many": ([(days[0], n, f"t{n}") for n in range(1, 5)], [(days[0], 5, "t4")]),
        "left_and_corrected": ([(days[0], 1, "a"), (days[0], 2, "b")], [(days[0], 7, "b"), (days[1], 1, "a")]),
    }
    duck.configure({name: duck.dataset(name) for name in changes})
    for turn in range(2):
        for name, rows in changes.items():
            costs(duck, *rows[turn], table=name)
        failures = duck.run(code=turn).failures
        pass_time(duck, hours=1)

    assert sorted(failures) == ["hours_merged", "keys_of_labels", "local_days"]


@pytest.mark.long
def test_a_sweep_during_a_reload_or_a_held_one_at_the_months_end_loses_nothing(duck):
    duck.now, recent = "2026-09-20T06:00:00Z", ("2026-09-20", 1, "core")
    costs(duck, ("2026-09-01", 10, "old"), ("2026-09-02", 10, "old"), recent)
    duck.configure({"m": duck.dataset()})
    duck.run()
    duck.now = "2026-10-15T06:00:00Z"
    costs(duck, recent)
    duck.run()

    costs(duck, ("2026-09-01", 11, "new"), ("2026-09-02", 11, "new"), recent)
    for duck.now in ("2026-10-31T06:00:00Z", "2026-11-01T06:00:00Z"):
        assert list(duck.run(code=1).failures) == ["m/sweep"]
    duck.configure({"m": duck.dataset(orphans="delete")})
    duck.run()
    assert duck.events("metric_value") == [(1,), (11,), (11,)]


def test_reused_event_ids_are_held_unless_doits_rules_are_asked_for(duck):
    def number(table, day, team, count=20):
        costs(duck, *((day, n, f"{team}{n}", f"{table[:4]}{n}") for n in range(count)), table=table)

    names = ["many", "few", "doit"]
    for name in names:
        number(name, "2026-03-04", "a")
    number("many_too", "2026-03-04", "a", count=5)
    settings = {name: duck.dataset(name) for name in names}
    duck.configure(
        settings | {"doit": duck.dataset("doit", sweep=False, orphans="keep"), "x": duck.dataset("many_too")}
    )
    assert duck.run(code=1).parts["x"]["code"] == "events_of_other_dataset"
    before = duck.events("dataset, event_id, labels")

    for name in names:
        number(name, "2026-03-05", "b", count=19 if name == "few" else 20)
    parts = duck.run(*names, code=1).parts

    assert (parts["many"]["code"], parts["doit"]["warning_codes"]) == ("reused_ids", ["reused_ids"])
    assert parts["few"]["rows_updated"] == 19
    assert duck.events("dataset, event_id, labels")[-20:] == before[-20:]


@pytest.mark.snowflake_too
def test_orphans_stay_listed_and_delete_spares_those_whose_rows_are_back(project, hub):
    rows = [("2026-03-04", 1, "reloaded"), ("2026-03-04", 2, "moved", "own"), ("2026-03-05", 3, "skipped")]
    costs(project, *rows, ("2026-03-05", 4, "gone"))
    project.configure({"m": project.dataset(deliver=hub.settings(), sweep=False)})
    project.run()
    costs(project)
    project.run()

    pass_time(project, days=100)
    project.run()
    assert project.command("status").json["exports"][0]["events_orphaned"] == 4
    costs(project, rows[0], ("2026-01-01", 2, "moved", "own"), ("2026-03-05", None, "skipped"))
    deleted = project.command("delete", "m", "--orphaned", "--yes")
    project.run()

    assert "Spared 3 listed orphans" in deleted.warnings and teams(hub) == ["moved", "reloaded", "skipped"]
    assert project.db.value("select count(*) from {s}.outstage_orphaned_events") == 1
    project.db.sql("drop table {s}.metrics")
    assert "does not exist" in project.cli("delete", "m", "--orphaned", "--yes", code=1).stderr


def test_an_event_whose_reply_was_lost_is_still_deleted_at_datahub(project, hub):
    costs(project, ("2026-03-05", 1, "a", "by hand"), ("2026-03-05", 1, "b", "as orphan"))
    project.configure({"m": project.dataset(deliver=hub.settings(retries=0), orphans="delete")})
    hub.fault = lambda request: Answer(None, takes_effect=True)
    project.run(code=1)
    assert len(hub.events) == 2

    hub.answer_next()
    pass_time(project, hours=2)
    project.command("delete", "m", "--id", "by hand", "--yes")
    costs(project, ("2026-03-05", 1, "c", "new"))
    project.run()

    assert list(hub.events) == ["new"]


def test_the_90_minutes_count_from_the_reply_and_a_bare_receipt_is_one(project, hub, monkeypatch):
    def an_hour_later(request):
        project.now = "2026-03-05T13:00:00Z"
        monkeypatch.setenv("OUTSTAGE_NOW", project.now)
        return Answer(201, "{}", takes_effect=True)

    costs(project, ("2026-03-05", 1, "core", "k"))
    project.configure({"m": project.dataset(deliver=hub.settings())})
    hub.fault = an_hour_later
    project.run()
    hub.answer_next()
    costs(project)
    hub.requests()

    project.now = "2026-03-05T14:00:00Z"
    project.command("delete", "m", "--id", "k", "--yes")
    assert (project.run().codes, hub.requests()) == ({"deletes_waiting"}, [])
    project.now = "2026-03-05T14:31:00Z"
    project.run()
    assert hub.events == {}
