"""Erasing one customer's events."""

import json
import signal

import pytest
from click.testing import CliRunner

from harness.contents import contents, is_outstages
from harness.datahub import Answer, serving
from harness.faults import Process
from harness.project import METRICS
from outstage.cli import main

T = "2026-03-04 10:00:00"
LATER = "2026-03-05T14:00:00Z"
COLUMNS = f"event_id text, {METRICS}, labels text"
# Its first word reads the same however it is escaped, so a search for that finds every spelling.
MARK = "zq7customer"
VALUE = f'{MARK}=a=b it\'s "q" back\\slash \\n {{{{ 1 + 1 }}}} {{x}} {{% raw %}} %s $$ ; -- 漢字 é 😀'
KEY = "acme.io/it's~1 [0]"


def row(event_id, labels, value=1):
    return (event_id, T, "cost", value, labels)


def tables_with(project, text):
    return [name for name, (_, rows) in contents(project, is_outstages).items() if text in repr(rows)]


def samples(project):
    return sorted(event_id for (event_id,) in project.db.sql("select event_id from {s}.outstage_skipped_rows"))


@pytest.mark.snowflake_too
def test_no_table_and_no_event_at_datahub_keeps_a_deleted_label(project, monkeypatch):
    theirs = {KEY: VALUE}
    kept = [row("other", {KEY: "oak"}), row("other skipped", {KEY: "oak"}, None)]
    erased = [
        row(f"{MARK} sent", theirs),
        row(f"{MARK} sent", None, 2),
        row("refused", theirs),
        row(None, theirs),
        row(None, json.dumps(theirs, ensure_ascii=False, indent=1), None),
        row(None, json.dumps(theirs)[:-1], None),
    ]
    with serving(monkeypatch, lambda: project.now) as hub:
        project.configure({"m": project.dataset(deliver=hub.settings())})
        project.db.table("metrics", COLUMNS, kept + erased)
        complaint = json.dumps({"error": f"bad label {VALUE}"}, ensure_ascii=False)
        hub.fault = lambda request: Answer(400, complaint) if "refused" in request.ids else None
        project.run(code=1)
        assert len(hub.events) == 3
        assert {".outstage_rejected_events", ".export_summary"} < set(tables_with(project, MARK))
        project.now = LATER
        project.db.table("metrics", COLUMNS, kept)

        result = project.command("delete", "m", "--label", f"{KEY}={VALUE}", "--yes")

        assert (result.part["events_deleted"], result.part["samples_deleted"], result.codes) == (3, 3, set())
        assert MARK not in result.stdout + result.stderr
        assert (project.events("event_id"), samples(project)) == ([("other",)], ["other skipped"])
        message, files = project.summaries("message, files")[0]
        assert message.endswith("HTTP 400: [erased]") and json.loads(files)[1]["message"] == message
        project.run()
        assert list(hub.events) == ["other"]
        assert tables_with(project, MARK) == []


def test_a_delete_by_label_waits_asks_warns_and_takes_only_what_has_every_label(project):
    both = '{"customer": "elm", "plan": 1.50}'
    rows = [
        row("both", both),
        row("both skipped", both, None),
        row("one", {"customer": "elm", "plan": "1.5"}),
        row("upper", {"customer": "Elm", "plan": "1.50"}, None),
        row("only skipped", {"customer": MARK}, None),
    ]
    project.db.table("metrics", COLUMNS, rows)
    project.db.table("other", COLUMNS, [row("theirs", both), row("theirs skipped", both, None)])
    project.configure({"m": project.dataset(), "other": project.dataset("other")})
    project.run()
    command = ("delete", "m", "--label", "customer=elm", "--label", "plan=1.50")

    assert "Retry after" in project.command(*command, "--yes", code=1).failures["m"]
    assert len(samples(project)) == 4

    # Samples were never sent, so they need not wait.
    skipped = project.command("delete", "m", "--label", f"customer={MARK}", "--yes")
    assert "The view still has 1 row with that label" in skipped.warnings
    assert tables_with(project, MARK) == []

    project.now = LATER
    asked = project.cli(*command, stdin="y\n")
    assert "Delete 1 event and 1 skipped row of m?" in asked.stderr and "rows of 1 deleted event" in asked.stderr
    assert "skipped rows: 1 deleted" in asked.stdout

    again = project.command(*command)
    assert (again.codes, again.updated) == ({"unknown_label"}, [])
    assert (project.events("event_id"), samples(project)) == ([("one",), ("theirs",)], ["theirs skipped", "upper"])


@pytest.mark.long
def test_a_killed_delete_is_repeated_and_clears_orphans_and_records_no_error_that_quotes_the_value(duck):
    kept = [row("a", None), row("b", None)]
    duck.db.table("metrics", COLUMNS, [*kept, row(MARK, {"customer": MARK}), row(None, {"customer": MARK}, None)])
    duck.configure({"m": duck.dataset(orphans="delete")})
    duck.run()
    duck.db.table("metrics", COLUMNS, kept)
    duck.run()
    holders = tables_with(duck, MARK)
    assert {".outstage_orphaned_events", ".outstage_waiting_orphans"} < set(holders)
    duck.now = LATER
    duck.db.sql(f"create view {{s}}.broken as select * replace (error('{MARK}')::text as labels) from {{s}}.metrics")
    duck.configure({"m": duck.dataset("broken")})
    command = ("delete", "m", "--label", f"customer={MARK}", "--yes")

    killed = Process(duck, *command, at=r"delete from \S*outstage_rejected_events", signal=signal.SIGKILL)
    assert killed.finish() == -signal.SIGKILL
    assert tables_with(duck, MARK) == holders

    assert duck.command(*command).codes == {"unreadable_view"}
    assert tables_with(duck, MARK) == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (f"--label {MARK}", "a key and a value"),
        (f"--label ={MARK}", "a key and a value"),
        ("--label customer=", "a key and a value"),
        (f"--label customer={MARK}\udcff", "not UTF-8"),
        (f"--label customer={MARK} --label customer=oak", "one value at a time"),
        (f"--label customer={MARK} --orphaned", "in one way"),
    ],
)
def test_a_malformed_label_names_the_cause_and_not_the_value(words, cause):
    result = CliRunner().invoke(main, ["delete", "m", *words.split()], catch_exceptions=False)
    assert result.exit_code == 2 and cause in result.stderr and MARK not in result.stderr
