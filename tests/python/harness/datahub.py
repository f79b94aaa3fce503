"""A strict stand-in for DoiT's DataHub API on loopback, written from its public description."""

import json
import math
import re
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

TOKEN = "s3cr3tHead.Mock/T0ken+tail9Zq"
TOKEN_ENV = "OUTSTAGE_TEST_TOKEN"
BATCH_LIMIT = 50_000
TIME_RANGE = timedelta(days=730)
DELETE_DELAY = timedelta(minutes=90)
DIMENSION_TYPES = ("label", "project_label", "system_label", "fixed")
FIXED_KEYS = {
    *("billing_account_id", "cost_type", "country", "is_marketplace", "operation", "pricing_unit"),
    *("project_id", "project_name", "project_number", "region", "resource_global_id", "resource_id"),
    *("service_description", "service_id", "sku_description", "sku_id", "zone"),
}


@dataclass
class Answer:
    status: int | None  # None hangs up without a reply.
    text: str = '{"error":"injected"}'
    headers: dict = field(default_factory=dict)
    takes_effect: bool = False  # As when a reply is lost on its way back.
    garbage: str = ""  # Sent before hanging up.
    stream: Iterable[bytes] = ()  # The same, piece by piece, until the client leaves.


@dataclass
class Request:
    path: str
    headers: dict
    body: bytes
    client_port: int
    status: int | None = None

    @property
    def ids(self):
        document = json.loads(self.body)
        return document.get("eventIds") or [event["id"] for event in document["events"]]


class Refusal(Exception):
    pass


def require(condition, error, status=400):
    if not condition:
        raise Refusal(status, error)


def require_keys(value, required, optional=()):
    require(isinstance(value, dict) and {*required} <= {*value} <= {*required, *optional}, f"expected {required}")


def is_text(value, pattern=r"(?s).+"):
    return isinstance(value, str) and re.fullmatch(pattern, value)


def parse_time(text):
    require(is_text(text, r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)"), "time is not RFC 3339")
    return datetime.fromisoformat(text)


def check_event(event, now):
    """The API would make up an ID, but then nothing could correct the event, so the mock demands one."""
    require_keys(event, ["provider", "id", "time"], ["dimensions", "metrics"])
    require(is_text(event["provider"], r"[a-zA-Z0-9_-]+( [a-zA-Z0-9_-]+)*"), "invalid provider")
    require(is_text(event["id"], r"(?s).{1,256}"), "invalid id")
    require(abs(parse_time(event["time"]) - now) <= TIME_RANGE, "time is out of range")
    dimensions, metrics = event.get("dimensions", []), event.get("metrics", [])
    for dimension in dimensions:
        require_keys(dimension, ["key", "type", "value"])
        require(dimension["type"] in DIMENSION_TYPES, "invalid dimension type")
        require(isinstance(dimension["key"], str) and isinstance(dimension["value"], str | bool), "invalid dimension")
        if dimension["type"] == "fixed":
            require(dimension["key"] in FIXED_KEYS, "unknown fixed key")
            require(isinstance(dimension["value"], bool) == (dimension["key"] == "is_marketplace"), "invalid boolean")
    require(len({(d["type"], d["key"]) for d in dimensions}) == len(dimensions), "repeated dimension")
    require(len(metrics) <= 255, "too many metrics")
    for metric in metrics:
        require_keys(metric, ["type", "value"])
        value = metric["value"]
        require(isinstance(metric["type"], str) and type(value) in (int, float) and math.isfinite(value), "bad metric")


class MockDataHub:
    """Set `fault` to a function of the request that returns an Answer, or None for the usual one."""

    def __init__(self, clock):
        self.clock, self.tenant, self.fault = clock, None, lambda request: None
        self.events, self.written_at, self._requests = {}, {}, []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.mock = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def settings(self, **changes):
        """A dataset's `deliver`."""
        return {"url": self.url, "token_env": TOKEN_ENV, "targets": ["dev"], **changes}

    def answer_next(self, *answers):
        waiting = iter(answers)
        self.fault = lambda request: next(waiting, None)

    def requests(self):
        """What has arrived since this was last asked."""
        fresh, self._requests = self._requests, []
        return fresh

    def batches(self):
        """The IDs in each of `requests()`."""
        return [sorted(request.ids) for request in self.requests()]

    def handle(self, request):
        self._requests.append(request)
        answer = self.fault(request)
        if answer is None or answer.takes_effect:
            usual = self._serve(request)
            answer = answer or usual
        request.status = answer.status
        return answer

    def _serve(self, request):
        routes = {"/datahub/v1/events": self._ingest, "/datahub/v1/events/delete": self._delete}
        header = request.headers.get
        if re.match(r"$|python|curl|go-http", header("user-agent", ""), re.IGNORECASE):
            return Answer(403, "<html>Blocked</html>", {"Content-Type": "text/html"})
        try:
            require(header("authorization") == f"Bearer {TOKEN}", "invalid token", 401)
            require(header("x-tenant-id") or not self.tenant, "tenant_id_required")
            require(header("x-tenant-id") == self.tenant, "tenant_id_mismatch")
            require(request.path in routes, "not found", 404)
            require(header("content-type") == "application/json", "expected JSON")
            status = routes[request.path](json.loads(request.body.decode()), parse_time(self.clock()))
        except Refusal as refusal:
            return Answer(refusal.args[0], json.dumps({"error": refusal.args[1]}))
        except ValueError as error:
            return Answer(400, json.dumps({"error": f"invalid JSON: {error}"}))
        return Answer(status, '{"message":"success"}')

    def _ingest(self, document, now):
        require_keys(document, ["events"])
        events = document["events"]
        require(isinstance(events, list) and 1 <= len(events) <= BATCH_LIMIT, "expected 1 to 50000 events")
        for event in events:
            check_event(event, now)
        by_id = {event["id"]: event for event in events}
        require(len(by_id) == len(events), "repeated id")
        self.events |= by_id
        self.written_at |= dict.fromkeys(by_id, now)
        return 201

    def _delete(self, document, now):
        """By ID only: Outstage never deletes by time."""
        require_keys(document, ["dataset", "eventIds"])
        ids = document["eventIds"]
        require(isinstance(ids, list) and ids and all(map(is_text, ids)), "invalid eventIds")
        matches = {i for i in ids if i in self.events and self.events[i]["provider"] == document["dataset"]}
        require(all(now - self.written_at[i] > DELETE_DELAY for i in matches), "ingested in the last 90 minutes")
        for event_id in matches:
            del self.events[event_id]
        return 200

    def assert_mirrors(self, project, but=()):
        """Holds exactly the project's events table, less the IDs in `but`."""
        columns = "event_id, dataset, event_time, metric_type, metric_value"
        rows = project.events(f"{columns}, labels, project_labels, system_labels, fixed_dimensions")
        ours = {row[0]: (*row[1:5], *map(json.loads, row[5:])) for row in rows if row[0] not in but}
        theirs = {event_id: as_row(event) for event_id, event in self.events.items()}
        different = [(i, ours.get(i), theirs.get(i)) for i in ours | theirs if ours.get(i) != theirs.get(i)]
        assert not different, different[:3]


def as_row(event):
    (metric,) = event["metrics"]
    objects = {kind: {} for kind in DIMENSION_TYPES}
    for dimension in event["dimensions"]:
        value = dimension["value"]
        objects[dimension["type"]][dimension["key"]] = json.dumps(value) if isinstance(value, bool) else value
    time = datetime.fromisoformat(event["time"].removesuffix("Z"))
    return (event["provider"], time, metric["type"], metric["value"], *objects.values())


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {name.lower(): value for name, value in self.headers.items()}
        answer = self.server.mock.handle(Request(self.path, headers, body, self.client_address[1]))
        if answer.status is None:
            if answer.garbage:
                self.wfile.write(answer.garbage.encode())
            with suppress(ConnectionError):
                for piece in answer.stream:
                    self.wfile.write(piece)
            self.close_connection = True
            return
        text = answer.text.encode()
        self.send_response(answer.status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(text), **answer.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text)

    def log_message(self, *arguments):
        pass


def serving(monkeypatch, clock):
    """A mock with its token in the environment. Retries do not sleep: their seconds go to `waits`."""
    mock = MockDataHub(clock)
    mock.waits = []
    monkeypatch.setattr("tenacity.nap.time", SimpleNamespace(sleep=mock.waits.append))
    monkeypatch.setattr("urllib3.util.retry.time", SimpleNamespace(time=lambda: parse_time(clock()).timestamp()))
    monkeypatch.setenv(TOKEN_ENV, TOKEN)
    return mock
