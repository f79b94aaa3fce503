"""Delivery when DataHub, the settings or the process go wrong."""

import itertools
import os
import signal
import subprocess
import sys
import threading
from collections import defaultdict

import pytest

from harness.datahub import TOKEN, TOKEN_ENV, Answer, serving
from outstage.events.delivery import SPLIT_REQUEST_LIMIT
from outstage.events.receipts import BATCH_LIMIT
from outstage.run.session import Run


@pytest.fixture
def hub(duck, monkeypatch):
    with serving(monkeypatch, lambda: duck.now) as mock:
        yield mock


def prepare(duck, hub, events, **deliver):
    """Events with the IDs e0, e1 and so on."""
    duck.configure({"usage": duck.dataset(lookback_days=2000, deliver=hub.settings(**deliver))})
    duck.db.sql(
        "create or replace table {s}.metrics as select 'e' || range as event_id, timestamp '2026-03-05' as event_time, "
        f"'cost' as metric_type, range as metric_value from range({events})"
    )


def delivery(duck, *words, code=0):
    return duck.command(*(words or ["run"]), code=code).parts["usage/delivery"]


def rejected(duck):
    return dict(duck.db.sql("select event_id, reason from {s}.outstage_rejected_events"))


def refusing(status, *ids):
    return lambda request: Answer(status) if set(ids).intersection(request.ids) else None


def test_a_failing_batch_fails_the_part_but_holds_up_neither_the_rest_nor_the_window(duck, hub):
    prepare(duck, hub, 5, batch_size=2)
    hub.fault = refusing(500, "e2")
    part = delivery(duck, code=1)
    assert (part["events_sent"], part["events_pending"], rejected(duck)) == (3, 2, {})
    assert "HTTP 500" in part["message"]
    assert hub.batches() == [["e0", "e1"], *[["e2", "e3"]] * 6, ["e4"]]

    hub.answer_next()
    assert duck.run().parts["usage"]["window_start"].startswith("2026-03-04")
    assert hub.batches() == [["e2", "e3"]]
    assert duck.summaries("status") == [("Fail",), ("Success",)]
    hub.assert_mirrors(duck)


def test_one_bad_event_in_20000_is_set_aside_and_a_401_sets_nothing_aside(duck, hub, monkeypatch):
    prepare(duck, hub, 20_000)
    with monkeypatch.context() as patch:
        patch.setenv(TOKEN_ENV, "expired")
        part = delivery(duck, code=1)
    assert "HTTP 401" in part["message"]
    assert (len(hub.requests()), part["events_pending"], rejected(duck)) == (1, 20_000, {})

    hub.fault = refusing(400, "e12345")
    part = delivery(duck, code=1)
    assert (part["events_sent"], part["events_rejected"], part["events_pending"]) == (19_999, 1, 0)
    assert rejected(duck) == {"e12345": 'HTTP 400: {"error":"injected"}'}
    assert len(hub.requests()) <= 4 + 2 * 13
    hub.assert_mirrors(duck, but=["e12345"])


def test_events_set_aside_only_warn_until_they_change_or_are_resent(duck, hub):
    prepare(duck, hub, 4)
    hub.fault = refusing(400, "e1", "e2")
    assert delivery(duck, code=1)["events_rejected"] == 2
    hub.requests()
    part = delivery(duck)
    assert (part["events_set_aside"], hub.requests()) == (2, [])
    assert "outstage resend usage --rejected" in part["warnings"][0]

    hub.fault = refusing(400, "e2")
    duck.db.sql("update {s}.metrics set metric_value = 10 where event_id = 'e1'")
    part = delivery(duck, "run", "--dry-run")
    assert (part["events_pending"], part["events_set_aside"]) == (1, 1)
    assert delivery(duck)["events_set_aside"] == 1
    assert hub.batches() == [["e1"]]

    assert delivery(duck, "resend", "usage", "--rejected", code=1)["events_set_aside"] == 1
    hub.answer_next()
    assert delivery(duck, "resend", "usage", "--rejected")["warnings"] == []
    assert (hub.batches(), rejected(duck)) == ([["e2"], ["e2"]], {})
    hub.assert_mirrors(duck)


def test_requests_are_bounded_when_all_of_them_fail(duck, hub):
    prepare(duck, hub, 1000, batch_size=200, retries=0, tenant_id="abc")
    for hub.tenant in ["other", None]:
        assert "Check deliver.tenant_id" in delivery(duck, code=1)["message"]
        assert (len(hub.requests()), rejected(duck)) == (1, {})

    hub.tenant, hub.fault = "abc", lambda request: Answer(503)
    assert delivery(duck, code=1)["events_pending"] == 1000
    assert (len(hub.requests()), rejected(duck)) == (3, {})

    hub.fault = lambda request: Answer(400)
    part = delivery(duck, code=1)
    assert len(hub.requests()) == 5 + SPLIT_REQUEST_LIMIT
    assert part["events_pending"] + len(rejected(duck)) == 1000
    assert "too many" in part["message"]

    hub.answer_next()
    delivery(duck, "resend", "usage", "--rejected")
    hub.assert_mirrors(duck)


def test_events_too_old_for_datahub_do_not_hold_up_the_others(duck, hub):
    prepare(duck, hub, 1000)
    duck.db.sql("update {s}.metrics set event_time = '2023-01-01' where metric_value % 2 = 0")
    assert delivery(duck, code=1)["events_sent"] == 500
    assert (len(rejected(duck)), len(hub.requests())) == (500, 1)
    hub.assert_mirrors(duck, but={f"e{n}" for n in range(0, 1000, 2)})


def test_a_delete_that_is_too_early_stays_pending_and_only_warns(duck, hub):
    prepare(duck, hub, 3)
    duck.run()
    duck.now = "2026-03-05T14:00:00Z"
    duck.command("resend", "usage", "--from", "2026-03-05", "--to", "now")
    duck.db.sql("delete from {s}.metrics where event_id = 'e1'")
    duck.command("delete", "usage", "--id", "e1", "--yes")
    assert hub.batches() == [["e0", "e1", "e2"]] * 2

    # The ledger knows that the resend is too recent.
    assert (delivery(duck)["deletes_pending"], hub.requests()) == (1, [])

    # DataHub's clock is behind ours.
    duck.now, hub.clock = "2026-03-05T15:31:00Z", lambda: "2026-03-05T15:29:00Z"
    part = delivery(duck)
    assert (part["status"], part["deletes_pending"], hub.batches()) == ("Success", 1, [["e1"]])
    assert "ingested in the last 90 minutes" in part["warnings"][0]

    hub.clock = lambda: duck.now
    part = delivery(duck)
    assert (part["deletes_sent"], part["warnings"]) == (1, [])
    hub.assert_mirrors(duck)


def test_the_token_is_nowhere_even_when_the_api_echoes_it(duck, hub, caplog, monkeypatch):
    monkeypatch.setenv("DBT_LOG_LEVEL_FILE", "debug")
    prepare(duck, hub, 1, retries=1)
    written = []
    for status in (401, 500, 400):
        hub.fault = lambda request, status=status: Answer(status, f"Got {request.headers['authorization']}")
        result = duck.cli("run", code=1)
        assert "Got Bearer [token]" in result.stdout
        written += [result.stdout, result.stderr]
    written += [str(duck.db.sql(f"select * from {{s}}{name}")) for name in duck.db.relations()]
    written += [path.read_text("latin-1") for path in duck.folder.rglob("*") if path.is_file()]
    assert "Got Bearer [token]" in (duck.folder / "logs/dbt.log").read_text()
    assert not any(TOKEN in text for text in [*written, caplog.text])


def test_an_unlisted_target_or_an_unsafe_url_sends_nothing(duck, hub, monkeypatch):
    attempts = []
    monkeypatch.setattr("requests.Session.send", lambda session, request, **options: attempts.append(request))
    prepare(duck, hub, 1, targets=["prod"])
    notice = "Nothing was sent: the target dev is not among deliver.targets."
    assert delivery(duck)["warnings"] == [notice]
    assert list(duck.command("resend", "usage", "--rejected", code=1).failures.values()) == [notice]

    urls = {"plain": "http://datahub.invalid", "lookalike": "http://127.0.0.1.invalid"}
    duck.configure({name: duck.dataset(deliver=hub.settings(url=url)) for name, url in urls.items()})
    failures = duck.run(code=2).failures
    for name in urls:
        assert f"{name}.deliver.url must be https" in failures[name]
    assert attempts == []


@pytest.mark.parametrize("words", [[], ["--from", "2026-03-05"], ["--rejected", "--from", "2026-03-05", "--to", "now"]])
def test_resend_needs_one_choice_of_events(duck, words):
    assert "--from" in duck.command("resend", "usage", *words, code=2).json["error"]


def test_dbt_build_sends_nothing_and_keeps_the_ledger(duck, hub):
    prepare(duck, hub, 3)
    hub.fault = refusing(400, "e2")
    duck.run(code=1)
    hub.requests()
    duck.db.sql("update {s}.metrics set metric_value = 10 where event_id = 'e0'")
    duck.dbt("build", "--full-refresh")
    assert (duck.events()[0], hub.requests()) == (("e0", 10), [])

    assert delivery(duck)["events_set_aside"] == 1
    assert hub.batches() == [["e0"]]
    hub.assert_mirrors(duck, but=["e2"])


@pytest.mark.long
def test_after_sigkill_only_the_last_requests_are_repeated(duck, hub):
    def kill_before_replying(request):
        if next(arrivals) == 25:
            process.kill()
            return Answer(None, takes_effect=True)

    prepare(duck, hub, 30, batch_size=1)
    hub.fault, arrivals = kill_before_replying, itertools.count(1)
    command = [sys.executable, "-m", "outstage", *duck.arguments("run")]
    with subprocess.Popen(command, env=os.environ | {"OUTSTAGE_NOW": duck.now}) as process:
        assert process.wait() == -signal.SIGKILL
    before = hub.batches()

    hub.answer_next()
    duck.run()
    repeated = [batch for batch in hub.batches() if batch in before]
    assert 1 <= len(repeated) <= BATCH_LIMIT + 1 and repeated == before[-len(repeated) :]
    hub.assert_mirrors(duck)


def test_the_next_page_is_built_and_the_last_reply_recorded_while_a_request_is_in_flight(duck, hub, monkeypatch):
    def watched(run, macro, /, **arguments):
        result = call(run, macro, **arguments)
        done[macro, arguments.get("first")].set()
        return result

    def wait_for_both(request):
        if request.ids == ["e1"]:
            seen.extend(done[key].wait(20) for key in awaited)

    awaited = [("api_event_bodies", 3), ("api_acknowledge_events", 1)]
    call, done, seen = Run.call, defaultdict(threading.Event, {key: threading.Event() for key in awaited}), []
    monkeypatch.setattr(Run, "call", watched)
    monkeypatch.setattr("outstage.events.delivery.PAGE_EVENTS", 1)
    prepare(duck, hub, 3, batch_size=1)
    hub.fault = wait_for_both
    duck.run()
    assert (seen, hub.batches()) == ([True, True], [["e0"], ["e1"], ["e2"]])


@pytest.mark.parametrize("has_committed", [False, True])
def test_ctrl_c_while_replies_are_recorded_neither_loses_nor_doubles_them(duck, hub, monkeypatch, has_committed):
    def interrupted(run, macro, /, **arguments):
        if macro != "api_acknowledge_events" or arguments["is_repeat"]:
            return call(run, macro, **arguments)
        if has_committed:
            call(run, macro, **arguments)
        raise KeyboardInterrupt

    call = Run.call
    monkeypatch.setattr(Run, "call", interrupted)
    prepare(duck, hub, 2)
    assert delivery(duck, code=1)["events_sent"] == 2
    assert sorted(duck.db.sql("select event_id from {s}.outstage_ledger")) == [("e0",), ("e1",)]


def test_ctrl_c_reports_what_was_sent_before_it(duck, hub):
    def interrupt(request):
        if "e2" in request.ids:
            hub.fault = refusing(503, "e2")
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            return Answer(503)

    prepare(duck, hub, 5, batch_size=2)
    hub.fault = interrupt
    part = delivery(duck, code=1)
    assert (part["updated"], part["events_sent"], part["events_pending"]) == (True, 2, 3)
    assert "Ctrl-C" in part["message"]


def test_pages_leave_nothing_out_and_a_new_destination_gets_everything(duck, hub, monkeypatch):
    monkeypatch.setattr("outstage.events.delivery.PAGE_EVENTS", 5)
    monkeypatch.setattr("outstage.events.delivery.DELETE_BATCH", 2)
    prepare(duck, hub, 9, batch_size=2)
    duck.run()
    assert list(map(len, hub.batches())) == [2, 2, 2, 2, 1]

    duck.now = "2026-03-05T14:00:00Z"
    duck.db.sql("delete from {s}.metrics where metric_value >= 4")
    duck.command("delete", "usage", *(f"--id=e{n}" for n in range(4, 9)), "--yes")
    assert delivery(duck)["deletes_sent"] == 5
    assert hub.batches() == [["e4", "e5"], ["e6", "e7"], ["e8"]]
    hub.assert_mirrors(duck)

    hub.tenant = "other"
    prepare(duck, hub, 4, batch_size=2, tenant_id="other")
    duck.run()
    assert hub.batches() == [["e0", "e1"], ["e2", "e3"]]
