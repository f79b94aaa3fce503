"""Delivery finds all that is due, however events and replies came about, and reads little else."""

import json
import random
from contextlib import suppress
from datetime import datetime, timedelta

import pytest

from harness.datahub import DELETE_DELAY, Answer, serving
from harness.project import METRICS
from harness.statements import sent
from outstage.run.api import Api

FAULTS = {"outage": 503, "rejection": 400}


@pytest.fixture
def hub(project, monkeypatch):
    with serving(monkeypatch, lambda: project.now) as mock:
        yield mock


def fill(project, table, values):
    project.db.table(table, f"event_id text, {METRICS}", [(i, "2026-03-05", "cost", v) for i, v in values.items()])


def pass_hours(project, hours):
    project.now = f"{datetime.fromisoformat(project.now) + timedelta(hours=hours):%Y-%m-%dT%H:%M:%SZ}"


def answering(status, ids):
    return lambda request: Answer(status) if ids.intersection(request.ids) else None


@pytest.mark.long
@pytest.mark.parametrize("project", ["emulated"], indirect=True)
def test_an_idle_delivery_joins_nothing_and_a_small_one_only_its_runs(project, hub):
    project.configure({"m": project.dataset(deliver=hub.settings())})
    fill(project, "metrics", {"a": 1, "b": 2})
    project.run()
    pass_hours(project, 1)
    fill(project, "metrics", {"a": 1, "b": 20, "c": 3})
    sent(project, "")

    project.run()
    joins = sent(project, r"create .*(outbox|stale_acknowledgements)__work .*outstage_ledger")
    assert len(joins) == 2 and all("run_id in ('" in text for text in joins)

    project.run()
    assert sent(project, r"(create|insert|update|delete).*\.outstage_(ledger|rejected_events|providers)") == []
    hub.assert_mirrors(project)


@pytest.mark.parametrize(("status", "words"), [(409, ["run"]), (400, ["resend", "m", "--rejected"])])
def test_a_deleted_event_does_not_hide_an_unsent_one_of_the_same_run(project, hub, status, words):
    project.configure({"m": project.dataset(deliver=hub.settings(batch_size=1))})
    fill(project, "metrics", {"a": 1, "b": 2})
    hub.fault = answering(status, {"b"})
    project.run(code=1)
    if status == 400:
        pass_hours(project, 1)
        fill(project, "metrics", {"c": 3})
        project.run()

    pass_hours(project, 2)
    fill(project, "metrics", {})
    project.db.sql("delete from {s}.outstage_events where event_id = 'a'")
    hub.answer_next()
    project.command(*words)
    hub.assert_mirrors(project)


class Killed(BaseException):
    pass


class Story:
    """Random changes to two datasets. It knows the promise, and nothing of runs or counts."""

    def __init__(self, project, hub, seed):
        self.project, self.hub, self.random = project, hub, random.Random(seed)
        self.views = {name: {f"{name}{n}": 0 for n in range(6)} for name in ("east", "west")}
        self.serial, self.accepted = 0, {}
        deliver = hub.settings(batch_size=2, retries=0)
        # Under DoiT's rules an ID moves between datasets unasked.
        settings = {"deliver": deliver, "reread_days": 30, "sweep": False, "orphans": "keep"}
        project.configure({name: project.dataset(name, **settings) for name in self.views})

    def change(self):
        name, other = self.random.sample(list(self.views), 2)
        view, self.serial = self.views[name], self.serial + 1
        kind = self.random.choice(["add", "correct", "correct", "move", "delete"]) if view else "add"
        chosen = self.random.choice(sorted(view) or [None])
        if kind == "add":
            view[f"new{self.serial}"] = 0
        elif kind == "correct":
            view[chosen] = self.serial
        elif kind == "move":
            del view[chosen]
            self.views[other][chosen] = self.serial
        else:
            del view[chosen]
            self.project.db.sql(f"delete from {{s}}.outstage_events where event_id = '{chosen}'")

    def turn(self, kind, monkeypatch):
        for _ in range(self.random.randrange(5) if self.accepted else 0):
            self.change()
        for name, view in self.views.items():
            fill(self.project, name, view)
        pass_hours(self.project, self.random.choice([0, 1, 2, 2]))

        victims = set(self.random.sample(sorted(self.views["east"] | self.views["west"]), 3))
        self.hub.fault = answering(FAULTS.get(kind), victims if kind in FAULTS else set())
        if kind == "build":
            self.project.dbt("run", "--select", "outstage_events")
        elif kind == "resend":
            self.accepted = dict.fromkeys(self.accepted)
            choice = self.random.choice([["--rejected"], ["--from", "2026-03-05", "--to", "now"]])
            self.project.command("resend", "east", *choice)
            self.hub.requests()
        else:
            # A fault changes the exit code only if it meets a pending event.
            with monkeypatch.context() as patch, suppress(AssertionError if kind in FAULTS else Killed):
                if kind == "kill":
                    patch.setattr(Api, "close_outbox", kill)
                self.project.run()
        self.check_nothing_is_repeated()
        if kind == "run":
            self.check_nothing_is_left()

    def check_nothing_is_repeated(self):
        for request in self.hub.requests():
            for event in json.loads(request.body)["events"] if request.status == 201 else []:
                assert self.accepted.get(event["id"]) != event
                self.accepted[event["id"]] = event

    def check_nothing_is_left(self):
        events = {i: (name, value) for i, name, value in self.project.events("event_id, dataset, metric_value")}
        held = {i: (event["provider"], event["metrics"][0]["value"]) for i, event in self.hub.events.items()}
        set_aside = {i for (i,) in self.project.db.sql("select event_id from {s}.outstage_rejected_events")}
        assert set_aside <= set(events)
        assert [i for i in events if held.get(i) != events[i] and i not in set_aside] == []
        now = datetime.fromisoformat(self.project.now)
        assert [i for i in held if i not in events and now - self.hub.written_at[i] > DELETE_DELAY] == []


def kill(*arguments):
    raise Killed


@pytest.mark.long
@pytest.mark.parametrize("seed", [0, 1])
def test_datahub_gets_every_change_once_whatever_came_before(project, hub, monkeypatch, seed):
    story = Story(project, hub, seed)
    troubles = [*FAULTS, "kill", "resend", *["build"] * bool(seed)]
    story.random.shuffle(troubles)
    story.turn("run", monkeypatch)
    for trouble in troubles:
        for kind in (trouble, *["run"] * (2 if seed else 1)):
            story.turn(kind, monkeypatch)


@pytest.mark.long
@pytest.mark.parametrize("lost", ["rejected_events", "ledger"])
def test_after_replies_are_lost_a_deleted_event_hides_no_unsent_one(project, hub, lost):
    project.configure({"m": project.dataset(deliver=hub.settings())})
    fill(project, "metrics", {"a": 1, "b": 2})
    project.run()
    # As if DataHub had rejected b in that run, which leaves no failure as the dataset's last word.
    project.db.sql("""insert into {s}.outstage_rejected_events
        select destination, dataset, event_id, event_run_id, 'bad', acknowledged_at
        from {s}.outstage_ledger where event_id = 'b'""")
    project.db.sql("delete from {s}.outstage_ledger where event_id = 'b'")
    kept, deleted = "ba" if lost == "rejected_events" else "ab"
    fill(project, "metrics", {})
    project.db.sql(f"delete from {{s}}.outstage_events where event_id = '{deleted}'; drop table {{s}}.outstage_{lost}")
    project.dbt("run-operation", "outstage.rebuild_state")
    pass_hours(project, 1)

    assert project.run().parts["m/delivery"]["events_sent"] == 1
    assert hub.requests()[-1].ids == [kept]
