"""What reaches DataHub, on both engines."""

import json

import pytest

from harness.datahub import TOKEN, Answer, serving
from harness.project import METRICS

COLUMNS = f"event_id text, {METRICS}"
DAY = "2026-03-05 01:00:00"
AWKWARD = [
    'it\'s "quoted"',
    "back\\slash \\n \\u0041 \\",
    "line\nbreak\r\n\ttab \x01 \u2028",
    "😀 é e\u0301 漢",
    "<b>&amp;</b> {{ 1 + 1 }} {% raw %} %s $x",
    "'; -- /* ",
    " padded ",
]


@pytest.fixture
def hub(project, monkeypatch):
    with serving(monkeypatch, lambda: project.now) as mock:
        yield mock


def fill(project, table, **values):
    project.db.table(table, COLUMNS, [(event_id, DAY, "cost", value) for event_id, value in values.items()])


def counts(part):
    return {key: count for key, count in part.items() if key.startswith(("events_", "deletes_")) and count}


@pytest.mark.snowflake_too
def test_datahub_follows_loads_corrections_moves_and_deletes(project, hub):
    deliver = hub.settings(batch_size=2)
    project.configure({name: project.dataset(name, deliver=deliver) for name in ("east", "west")})
    fill(project, "east", a=1, b=2, c=3, d=4, e=5)
    fill(project, "west", w=6)

    assert counts(project.run("east", "--dry-run").parts["east/delivery"]) == {"events_pending": 5}
    assert hub.requests() == []

    hub.answer_next(Answer(503), None, Answer(None, takes_effect=True), Answer(429))
    part = project.run().parts["east/delivery"]
    accepted = [request for request in hub.requests() if request.status == 201]
    assert [len(request.ids) for request in accepted] == [2, 2, 1, 1]
    assert (counts(part), part["updated"]) == ({"events_sent": 5}, True)
    assert part["file_size_bytes"] == sum(len(request.body) for request in accepted[:3])
    hub.assert_mirrors(project)

    # b is corrected, c moves to west, f is new, and d and e are deleted.
    project.now = "2026-03-05T14:00:00Z"
    fill(project, "east", a=1, b=20, f=7)
    fill(project, "west", w=6, c=3)
    project.command("delete", "east", "--id", "d", "--id", "e", "--yes")
    foreseen = project.run("east", "--dry-run").parts["east/delivery"]
    assert counts(foreseen) == {"events_pending": 2, "deletes_pending": 2}
    hub.answer_next(None, Answer(502, takes_effect=True))
    assert counts(project.run("--accept", "west").parts["east/delivery"]) == {"events_sent": 2, "deletes_sent": 2}
    assert hub.batches() == [["b", "f"], ["d", "e"], ["d", "e"], ["c"]]
    assert hub.events["c"]["provider"] == "west"
    hub.assert_mirrors(project)

    assert project.run("east").parts["east/delivery"]["updated"] is False
    assert hub.requests() == []
    ledger = project.db.sql("select event_id, dataset from {s}.outstage_ledger")
    assert sorted(ledger) == project.events("event_id, dataset")


@pytest.mark.snowflake_too
@pytest.mark.postgres_too
def test_values_and_text_survive_sending_rejection_resending_and_deletion(project, hub):
    values = [0.1 + 0.2, 1e-300, 1.7976931348623157e308, 5e-324, -1 / 3, 1e16, 0.0]
    rows = [
        (text, f"2026-03-05 01:02:03.00000{n}", text, value, {text: text, "n": ""}, {"p": text}, {"s": text}, fixed)
        for n, (text, value) in enumerate(zip(AWKWARD, values, strict=True))
        for fixed in [{"SKU_ID": text, "is_marketplace": n % 2 == 0}]
    ]
    objects = "labels object, project_labels object, system_labels object, fixed_dimensions object"
    project.db.table("metrics", f"{COLUMNS}, {objects}", [*rows, ("bare", DAY, "cost", 1.0, None, None, None, None)])
    project.configure({"usage": project.dataset(deliver=hub.settings())})

    complaint = json.dumps({"error": " ".join([*AWKWARD, TOKEN])}, ensure_ascii=False)
    hub.fault = lambda request: Answer(400, complaint) if "bare" in request.ids else None
    project.run(code=1)
    for n, (text, value) in enumerate(zip(AWKWARD, values, strict=True)):
        event = hub.events[text]
        assert event["time"] == f"2026-03-05T01:02:03.00000{n}Z"
        assert event["metrics"] == [{"type": text, "value": value}]
        assert {(d["type"], d["key"]): d["value"] for d in event["dimensions"]} == {
            ("label", text): text,
            ("label", "n"): "",
            ("project_label", "p"): text,
            ("system_label", "s"): text,
            ("fixed", "sku_id"): text,
            ("fixed", "is_marketplace"): n % 2 == 0,
        }
    reason = f"HTTP 400: {complaint.replace(TOKEN, '[token]')}"
    assert project.db.sql("select event_id, reason from {s}.outstage_rejected_events") == [("bare", reason)]
    assert reason in json.loads(project.summaries("files")[0][0])[1]["message"]

    hub.answer_next()
    hub.requests()
    project.command("resend", "usage", "--from", "2026-03-05", "--to", "2026-03-05T01:02:03.000002Z")
    assert hub.batches() == [sorted(["bare", *AWKWARD[:2]])]
    hub.assert_mirrors(project)

    project.now = "2026-03-05T14:00:00Z"
    project.db.sql("delete from {s}.metrics")
    project.command("delete", "usage", "--from", "2026-03-05T01:01:00Z", "--to", "now", "--yes")
    project.run()
    assert hub.batches() == [sorted(AWKWARD)]
    assert list(hub.events) == ["bare"]
