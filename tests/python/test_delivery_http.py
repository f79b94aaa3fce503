"""Replies and retries, on the DataHub class alone."""

import gzip
import itertools
import json
import threading
import tracemalloc
from contextlib import closing
from urllib.parse import quote

import pytest
import requests

from harness.datahub import TOKEN, TOKEN_ENV, Answer, serving
from harness.project import NOW
from outstage import __version__
from outstage.errors import Refused
from outstage.events.datahub import DataHub, Verdict

EVENT = {"provider": "usage", "id": "a", "time": NOW, "metrics": [{"type": "cost", "value": 1.5}]}


@pytest.fixture
def hub(monkeypatch):
    with serving(monkeypatch, lambda: NOW) as mock:
        yield mock


def client(hub, **changes):
    return closing(DataHub(hub.settings(**{"retries": 5, "tenant_id": None, **changes})))


def post(hub, events=(EVENT,), **changes):
    with client(hub, **changes) as api:
        return api.post("/events", json.dumps({"events": events}).encode())


def test_requests_share_a_connection_and_say_who_sends_them(hub):
    hub.tenant = "abc"
    with client(hub, tenant_id="abc") as api:
        replies = [api.post("/events", json.dumps({"events": [EVENT]}).encode()) for _ in range(2)]
    first, second = hub.requests()
    assert [reply.verdict for reply in replies] == [Verdict.ACCEPTED] * 2
    assert first.client_port == second.client_port
    assert first.headers["user-agent"] == f"outstage/{__version__}"


@pytest.mark.parametrize(
    ("retry_after", "wait"),
    [("7", 7), ("Thu, 05 Mar 2026 12:00:42 GMT", 42), (None, 1), ("0", 1), ("86400", 120), ("soon", 1)],
)
def test_429_waits_and_sends_the_same_body(hub, retry_after, wait):
    hub.answer_next(Answer(429, headers={"Retry-After": retry_after} if retry_after else {}))
    assert post(hub).verdict is Verdict.ACCEPTED
    first, second = hub.requests()
    assert first.body == second.body
    assert list(map(int, hub.waits)) == [wait]


@pytest.mark.parametrize("status", [408, 429, 500, 503, 524, None])
def test_waits_double_and_tries_are_bounded(hub, status):
    hub.fault = lambda request: Answer(status, "<html>Try later</html>")
    assert post(hub).verdict is Verdict.UNAVAILABLE
    assert len(hub.requests()) == 6
    assert [int(wait) for wait in hub.waits] == [1, 2, 4, 8, 16]


def test_tries_are_bounded_under_retry_after_too(hub):
    hub.fault = lambda request: Answer(429, headers={"Retry-After": "3"})
    assert post(hub, retries=2).verdict is Verdict.UNAVAILABLE
    assert (len(hub.requests()), hub.waits) == (3, [3, 3])


def test_a_request_is_not_retried_once_its_client_is_closed(hub):
    with client(hub) as api:
        hub.fault = lambda request: api.close() or Answer(503)
        assert api.start_post("/events", b"{}").result(30).verdict is Verdict.UNAVAILABLE
    assert len(hub.requests()) == 1


def test_a_reply_that_never_comes_times_out(hub, monkeypatch):
    monkeypatch.setattr("outstage.events.datahub.TIMEOUT_SECONDS", (10, 0.05))
    finished = threading.Event()
    hub.fault = lambda request: finished.wait(30) and Answer(None)
    reply = post(hub, retries=1)
    finished.set()
    assert (reply.verdict, len(hub.waits)) == (Verdict.UNAVAILABLE, 1)
    assert "timed out" in reply.reason


@pytest.mark.parametrize(
    "opening", ["HTTP/1.1 201 Created\r\nX: ", "HTTP/1.1 201 OK\r\n\r\n", "HTTP/1.1 503 Busy\r\n\r\n"]
)
def test_a_reply_that_trickles_for_ever_meets_a_deadline(hub, monkeypatch, opening):
    def trickle():
        yield opening.encode()
        while not finished.wait(0.01):
            yield b"x"

    finished = threading.Event()
    monkeypatch.setattr("outstage.events.datahub.DEADLINE_SECONDS", 0.2)
    hub.fault = lambda request: Answer(None, stream=trickle())
    reply = post(hub, retries=1)
    finished.set()
    assert reply.verdict is Verdict.UNAVAILABLE and "timed out" in reply.reason


@pytest.mark.parametrize("status", [201, 400, 503])
@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_only_the_start_of_an_endless_reply_is_read(hub, status, encoding):
    block = b"x" * 1_000_000 if encoding == "identity" else gzip.compress(b"x" * 50_000_000)
    opening = f"HTTP/1.1 {status} Long\r\nContent-Encoding: {encoding}\r\n\r\n".encode()
    hub.fault = lambda request: Answer(None, stream=itertools.chain([opening], itertools.repeat(block)))
    tracemalloc.start()
    reply = post(hub, retries=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert reply.verdict is not Verdict.ACCEPTED and f"HTTP {status}" in reply.reason and peak < 10_000_000


@pytest.mark.parametrize(
    ("status", "text", "verdict", "advice"),
    [
        (400, '{"error":"bad event"}', Verdict.REJECTED, "bad event"),
        (413, "<html>Too large</html>", Verdict.REJECTED, "Too large"),
        (400, '{"title":"Bad Request","code":"tenant_id_mismatch"}', Verdict.FORBIDDEN, "deliver.tenant_id"),
        (401, "{}", Verdict.FORBIDDEN, "DataHubAdmin"),
        (403, "<html>Blocked</html>", Verdict.FORBIDDEN, "DataHubAdmin"),
        (404, "{}", Verdict.FORBIDDEN, "deliver.url"),
        (307, "{}", Verdict.FORBIDDEN, "deliver.url"),
        (200, '{"message":"Please sign in"}', Verdict.FORBIDDEN, "receipt"),
        (201, "<html>Created</html>", Verdict.FORBIDDEN, "receipt"),
        (201, '{"message":"failed","error":"quota"}', Verdict.FORBIDDEN, "receipt"),
        (204, "", Verdict.FORBIDDEN, "receipt"),
        (409, '{"error":"busy"}', Verdict.TOO_EARLY, "busy"),
    ],
)
def test_other_replies_are_not_retried_or_followed(hub, status, text, verdict, advice):
    hub.answer_next(Answer(status, text, {"Location": f"{hub.url}/elsewhere"}))
    reply = post(hub)
    assert (reply.verdict, len(hub.requests()), hub.waits) == (verdict, 1, [])
    assert advice in reply.reason


@pytest.mark.parametrize(
    "echo",
    [TOKEN, TOKEN.replace("/", "\\/").replace("+", "\\u002b"), quote(TOKEN, safe=""), "x" * 975 + TOKEN],
    ids=["plain", "json", "url", "where the reason is cut"],
)
def test_an_echoed_token_is_hidden(hub, echo):
    hub.answer_next(Answer(400, echo))
    assert post(hub).reason.replace("x", "") == "HTTP 400: [token]"


def test_a_garbled_reply_leaks_no_token_into_the_log(hub, caplog):
    hub.fault = lambda request: Answer(None, garbage=f"{TOKEN}\r\n")
    assert "[token]" in post(hub, retries=1).reason
    assert TOKEN not in caplog.text


@pytest.mark.parametrize("token", ["", f"{TOKEN}\n{TOKEN}", f"{TOKEN}é"])
def test_an_unusable_token_is_refused_and_not_shown(hub, monkeypatch, token):
    monkeypatch.setenv(TOKEN_ENV, token)
    with pytest.raises(Refused) as refusal:
        post(hub)
    assert refusal.value.message == f"Nothing was sent. Set {TOKEN_ENV} to a DoiT API token, on one line."
    assert hub.requests() == []


def test_plain_http_ignores_a_proxy(hub, monkeypatch):
    with serving(monkeypatch, lambda: NOW) as proxy:
        for name, value in {"http_proxy": proxy.url, "no_proxy": "", "NO_PROXY": ""}.items():
            monkeypatch.setenv(name, value)
        assert post(hub).verdict is Verdict.ACCEPTED
        assert proxy.requests() == []


def test_the_mock_refuses_what_the_api_would(hub):
    def dimension(key, kind, value):
        return [EVENT | {"dimensions": [{"key": key, "type": kind, "value": value}]}]

    for events, error in [
        ([], "1 to 50000"),
        ([{}] * 50_001, "1 to 50000"),
        ([EVENT, EVENT], "repeated id"),
        ([EVENT | {"extra": 1}], "expected"),
        ([EVENT | {"provider": "a/b"}], "invalid provider"),
        ([EVENT | {"time": "2026-03-05 12:00:00"}], "RFC 3339"),
        ([EVENT, EVENT | {"id": "b", "time": "2024-03-01T00:00:00Z"}], "out of range"),
        ([EVENT | {"metrics": [{"type": "cost", "value": "1"}]}], "bad metric"),
        (dimension("colour", "fixed", "red"), "unknown fixed key"),
        (dimension("size", "label", 1), "invalid dimension"),
    ]:
        assert error in post(hub, events).reason
    with requests.Session() as plain:
        plain.trust_env = False
        url = f"{hub.url}/datahub/v1/events"
        assert plain.post(url, json={"events": [EVENT]}).status_code == 403
        assert plain.post(url, json={"events": [EVENT]}, headers={"User-Agent": "test"}).status_code == 401
    assert hub.events == {}
