import pytest

from harness.billing import costs, daily_sums, follow, pass_time
from harness.contents import contents
from harness.datahub import Answer, serving


@pytest.fixture
def hub(project, monkeypatch):
    with serving(monkeypatch, lambda: project.now) as mock:
        yield mock


def figures(row):
    names = ("view", "skipped", "duplicate", "events", "acknowledged")
    return [row[name] and (row[name]["count"], row[name]["sum"]) for name in names]


@pytest.mark.snowflake_too
def test_it_gives_each_days_counts_and_sums_and_changes_nothing(project, hub):
    rows = [("2026-03-04", 25, "core")] * 4 + [("2026-03-04 23:59:59", 0.5, "web"), ("2026-03-05", 2, "core")]
    costs(project, *rows, (None, 7, "core"), ("2026-03-05", None, "web"), ("2025-12-01", 1, "core"))
    project.configure({"m": project.dataset(deliver=hub.settings())})
    unread = project.command("reconcile", "m", code=1).json
    assert unread["differences"] == {"missing": 3} and list(project.db.relations()) == [".metrics"]

    assert "  The duplicates would have added cost 75." in project.cli("run").stdout
    before = contents(project)
    found, of_web = (project.command("reconcile", "m", *more).json for more in ([], ["--label", "team=web"]))

    assert (found["from"], found["rows_before"], found["commands"]) == ("2026-02-03T00:00:00Z", 1, [])
    assert {day["day"]: figures(day) for day in found["days"]} == {
        "2026-03-04": [(5, 100.5), (0, 0), (3, 75), (2, 25.5), (2, 25.5)],
        "2026-03-05": [(2, 2), (1, 0), (0, 0), (1, 2), (1, 2)],
        None: [(1, 7), (1, 7), (0, 0), (0, 0), (0, 0)],
    }
    assert figures(*of_web["totals"]) == [(2, 0.5), (1, 0), (0, 0), (1, 0.5), (1, 0.5)]
    assert contents(project) == before


@pytest.mark.snowflake_too
@pytest.mark.postgres_too
def test_it_names_each_kind_of_difference_and_its_commands_mend_them(project, hub):
    same = [("2026-02-10", 1, "same"), ("2026-02-10", 1, "same"), ("2026-02-15", 2, "refused", "refused")]
    gone = [("2026-02-11", 3, "changes"), ("2026-02-12", 4, "old tag"), ("2026-02-13", 5, "leaves")]
    costs(project, *same, *gone, ("2026-02-14", 6, "deleted", "deleted"), ("2026-02-16", 7, "spoils", "spoils"))
    costs(project, same[0], table="former")
    deliver = hub.settings()
    project.configure({"m": project.dataset(deliver=deliver), "old": project.dataset("former", deliver=deliver)})
    hub.fault = lambda request: Answer(400) if "refused" in request.ids else None
    project.run(code=1)
    hub.answer_next()

    pass_time(project, hours=2)
    project.configure({"m": project.dataset(deliver=deliver)})
    rows = [*same, ("2026-02-11", 30, "changes"), ("2026-02-12", 4, "new tag"), ("2026-02-17", 8, "unsent")]
    costs(project, *rows, ("2026-02-16", None, "spoils", "spoils"))
    project.command("delete", "m", "--id", "deleted", "--yes")
    project.command("backfill", "m", "--from", "2026-02-17", "--to", "2026-02-18")
    found = project.command("reconcile", "m", "--rows", code=1).json

    assert [(row["reason"], row["row_value"], row["event_value"]) for row in found["rows"]] == [
        *[("duplicate", 1, None), ("renamed", None, 1), ("changed", 30, 3), ("missing", 4, None)],
        *[("orphaned", None, 4), ("orphaned", None, 5), ("rejected", None, 2), ("null_metric_value", None, None)],
        *[("row_skipped", None, 7), ("unsent", None, 8), ("undeleted", None, None)],
    ]
    text = project.cli("reconcile", "m", code=1).stdout
    assert all(f"$ {command}" in text for command in found["commands"]) and "9 differences." in text

    follow(project, found["commands"])
    assert project.command("reconcile", "m", code=1).json["differences"] == {"row_skipped": 1}
    assert daily_sums(hub) == {
        f"2026-02-{day}": value for day, value in {10: 1, 11: 30, 12: 4, 15: 2, 16: 7, 17: 8}.items()
    }


def test_its_commands_delete_only_what_it_reported_and_double_nothing(duck):
    costs(duck, ("2026-03-04", 1, "old"), ("2026-03-05", 2, "b"), ("2026-03-05", 500, "c"), ("2026-03-03", 3, "stays"))
    duck.configure({"m": duck.dataset()})
    duck.run()
    costs(duck, ("2026-03-04", 1, "it's new"), ("2026-03-03", 3, "stays"))
    pass_time(duck, hours=2)

    follow(duck, duck.command("reconcile", "m", "--label", "team=b", code=1).json["commands"])
    assert duck.events("metric_value") == [(1,), (3,), (500,)]
    narrowed = duck.command("reconcile", "m", "--label", "team=it's new", code=1).json
    assert "would count twice" in narrowed["holds"][0] and "--accept" not in str(narrowed["commands"])


def test_times_beyond_the_calendar_break_nothing(duck):
    costs(duck, ("20260-01-01", 1, "core"), ("0044-03-15 (BC)", 1, "core"))
    duck.configure({"m": duck.dataset()})
    assert duck.cli("reconcile", "m", "--rows", code=1).stdout.count("missing") == 2
    assert duck.run().codes == {"older_rows"}


def test_it_advises_no_delete_of_a_views_history_and_names_a_bad_request(duck):
    costs(duck, ("2026-03-01 01:00:00", 1, "core"), ("2026-03-01 02:00:00", 2, "core"))
    duck.configure({"m": duck.dataset(orphans="delete")})
    duck.run()
    pass_time(duck, days=1)
    costs(duck, ("2026-03-01 02:00:00", 3, "core"))

    found = duck.command("reconcile", "m", code=1).json
    assert found["differences"] == {"aged_out": 1, "changed": 1}
    follow(duck, found["commands"])

    assert duck.events("metric_value") == [(1,), (3,)]
    assert "--from 2026-03-01T02:00:00Z" in duck.cli("reconcile", "m", code=1).stdout
    assert "This target delivers none" in duck.cli("reconcile", "m", "--from", "2026-03-01T02:00:00Z").stdout
    assert "no dataset named n" in duck.cli("reconcile", "n", code=2).stderr
    assert "Give --from too" in duck.cli("reconcile", "m", "--to", "2020-01-01", code=1).stderr
