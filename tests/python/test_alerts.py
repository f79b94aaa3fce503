"""Alerts and the heartbeat over runs of real dbt, against loopback servers."""

import json
import logging
import os
import random
import signal
import subprocess
import sys

import pytest

from harness.contents import contents
from harness.faults import Process
from harness.listener import SECRET, listening
from harness.project import METRICS
from harness.statements import refusing
from outstage.alerts import endpoints, heartbeat

T = "2026-03-05 10:00:00"
MID_INGESTION = r"temporary table \S+window_rows"


@pytest.fixture
def hook(monkeypatch):
    with listening() as server:
        monkeypatch.setenv("OUTSTAGE_ALERT_URLS", server.alert_url)
        monkeypatch.setenv("OUTSTAGE_HEARTBEAT_URL", server.heartbeat_url)
        yield server


def set_view(project, state, table="metrics"):
    """A view that is well, warns of conflicting duplicates, or lacks the named column."""
    if state in ("well", "warning"):
        project.db.table(table, METRICS, [(T, "a", 1), *[(T, "a", 2)] * (state == "warning")])
    else:
        project.db.table(table, ", ".join(c for c in METRICS.split(", ") if not c.startswith(state)), [])


def warnings_in(stderr):
    """A slow run also shows its progress there."""
    return [line for line in stderr.splitlines() if not line.startswith("m: ")]


def with_dataset(project, state="well"):
    set_view(project, state)
    project.configure({"m": project.dataset()})


def test_five_runs_that_go_well_fail_fail_well_and_well_send_two_alerts(project, hook):
    with_dataset(project)
    heard = []
    for hour, state in enumerate(["well", "metric_value", "metric_value", "well", "well"]):
        project.now = f"2026-03-05T1{hour + 2}:00:00Z"
        set_view(project, state)
        assert warnings_in(project.run(code=int(state != "well")).stderr) == []
        heard.append(hook.alerts())
        assert hook.beats() == ["/start", "" if state == "well" else "/fail"]

    assert [len(alerts) for alerts in heard] == [0, 1, 0, 1, 0]
    (failure,), (recovery,) = heard[1], heard[3]
    assert (failure["title"], failure["type"]) == ("Outstage acme (dev): m is failing", "failure")
    assert project.summaries("message")[1][0] in failure["message"]
    assert "outstage run --target dev" in failure["message"]
    assert (recovery["title"], recovery["type"]) == ("Outstage acme (dev): m has recovered", "success")
    assert "nothing to mend" in recovery["message"]


def test_a_project_that_does_not_parse_alerts_once_for_all_its_exports(duck, hook):
    duck.configure({"m": duck.dataset(), "n": duck.dataset()})
    duck.write("models/broken.sql", "select * from {{ ref('nowhere') }}")
    duck.run(code=1)
    duck.run(code=1)

    (alert,) = hook.alerts()
    assert alert["title"].endswith("m, n are failing") and alert["message"].count("does not parse") == 1


def test_a_run_that_can_write_no_summary_alerts_every_time_without_secrets(duck, hook, monkeypatch):
    monkeypatch.setenv("DBT_ENV_SECRET_FOLDER", "hush-hush")
    with_dataset(duck)
    duck.write_profile(path=f"{duck.folder}/{{{{ env_var('DBT_ENV_SECRET_FOLDER') }}}}/w.duckdb")
    duck.run(code=2)
    duck.write("profiles.yml", "{")
    duck.run(code=2)
    duck.run(code=2)

    alerts = hook.alerts()
    assert [alert["title"] for alert in alerts] == [f"Outstage acme{t}: the run failed" for t in (" (dev)", "", "")]
    assert "Cannot connect" in alerts[0]["message"] and "outstage validate" in alerts[0]["message"]
    assert "hush-hush" not in str(alerts) and hook.beats() == ["/start", "/fail"] * 3


def test_dry_runs_mistyped_names_and_validate_send_no_alert(duck, hook, monkeypatch):
    with_dataset(duck, "metric_value")
    monkeypatch.setenv("OUTSTAGE_ALERT_URLS", f"{hook.alert_url} nosuch://{SECRET}")
    duck.run("--dry-run", code=1)
    stderr = duck.command("validate", code=1).stderr
    assert stderr == "warning: URL 2 of OUTSTAGE_ALERT_URLS will get no alerts: Apprise cannot read it. Correct it.\n"
    assert hook.beats() == []

    duck.run("typo", code=2)
    assert (hook.alerts(), hook.beats()) == ([], ["/start", "/fail"])


@pytest.mark.long
@pytest.mark.parametrize("recorder", ["run", "backfill", "the first run with alerts"])
def test_the_run_after_a_killed_one_alerts_for_it(project, hook, recorder, monkeypatch):
    with_dataset(project)
    with monkeypatch.context() as patch:
        if "first" in recorder:
            patch.delenv("OUTSTAGE_ALERT_URLS")
        assert Process(project, "run", at=MID_INGESTION, signal=signal.SIGKILL).finish() == -signal.SIGKILL
    project.db.sql("update {s}.outstage_lease set expires_at = '2000-01-01'")
    if recorder == "backfill":
        project.command("backfill", "m", "--from", "2026-03-01", "--to", "now")
    assert (hook.alerts(), hook.beats()) == ([], ["/start"])

    project.run()
    project.run()

    (alert,) = hook.alerts()
    assert alert["title"].endswith("m failed in an earlier run") and "was killed" in alert["message"]


@pytest.mark.long
@pytest.mark.parametrize(("number", "cause"), [(signal.SIGINT, "Ctrl-C"), (signal.SIGTERM, "SIGTERM")])
def test_an_interrupted_run_alerts_and_calls_fail(duck, hook, number, cause):
    with_dataset(duck)
    assert Process(duck, "run", at=MID_INGESTION, signal=number).finish() == 1
    (alert,) = hook.alerts()
    assert cause in alert["message"] and hook.beats() == ["/start", "/fail"]


@pytest.mark.long
def test_bad_settings_and_a_lost_table_alert_once_and_state_that_cannot_be_written_every_time(duck, hook):
    def headlines_of_two_runs(code):
        duck.run(code=code)
        duck.run(code=code)
        return hook.headlines()

    with_dataset(duck)
    duck.run()
    duck.configure({"m": duck.dataset(deliver={"token_env": 5})}, account_id=[])
    assert headlines_of_two_runs(2) == ["m is failing"]
    duck.configure(datasets=5)
    assert headlines_of_two_runs(2) == ["the run failed"] * 2

    with_dataset(duck)
    duck.db.sql("drop table {s}.outstage_gaps")
    assert headlines_of_two_runs(1) == ["m is failing for another cause"]
    duck.db.sql("update {s}.outstage_meta set format_version = 4")
    assert headlines_of_two_runs(2) == ["the run failed"] * 2
    (duck.folder / "dbt_packages/outstage").unlink()
    assert headlines_of_two_runs(2) == ["the run failed"] * 2


@pytest.mark.long
def test_exit_75_only_calls_start(duck, hook):
    with_dataset(duck)
    first = Process(duck, "run", at=MID_INGESTION).paused()
    duck.run(code=75)
    assert (hook.alerts(), hook.beats()) == ([], ["/start", "/start"])
    assert first.finish() == 0


@pytest.mark.long
def test_a_narrowed_run_announces_no_recovery_and_more_workspaces_are_no_new_cause(project, hook):
    def block(workspace):
        project.db.sql(f"create schema {{s}}_{workspace}")
        project.db.sql(f"create table {{s}}_{workspace}.t (n int)")

    set_view(project, "well")
    project.db.table("out_t", "x__client_id text, n int", [("elm", 1)])
    project.configure({"m": project.dataset()}, {"c": {"workspaces": ["elm", "oak"]}})
    block("oak")
    project.run(code=1)
    assert "c is failing, at oak/t: " in hook.alerts()[0]["message"]

    project.run("m")
    project.run("--workspace", "elm")
    project.configure({"m": project.dataset()}, {"c": {"workspaces": ["elm", "oak", "ash"]}})
    block("ash")
    project.run(code=1)
    assert hook.alerts() == []

    project.db.sql("drop table {s}_oak.t")
    project.db.sql("drop table {s}_ash.t")
    project.run()
    assert hook.headlines() == ["c has recovered"]


@pytest.mark.long
def test_switching_alerts_on_replays_no_history_and_off_they_cost_no_statement(duck, hook, monkeypatch):
    with_dataset(duck, "metric_value")
    with monkeypatch.context() as patch:
        patch.setenv("OUTSTAGE_ALERT_URLS", " ")
        duck.run(code=1)
        (duck.folder / "logs/dbt.log").unlink()
        duck.run(code=1)
    assert "outstage_alerts" not in (duck.folder / "logs/dbt.log").read_text()

    set_view(duck, "well")
    duck.run()
    assert hook.alerts() == []


@pytest.mark.long
def test_a_failure_is_alerted_even_if_what_was_told_cannot_be_kept(duck, hook, monkeypatch):
    with_dataset(duck, "metric_value")
    with refusing(monkeypatch, r"insert into \S+outstage_alerts\S*", "no privilege"):
        assert "Cannot keep track of alerts" in duck.run(code=1).stderr
        assert "METRIC_VALUE" in hook.alerts()[0]["message"].upper()
        set_view(duck, "well")
        duck.run()
    assert hook.alerts() == []


def test_a_dead_endpoint_is_told_later_and_its_url_shows_nowhere(duck, hook, monkeypatch, caplog):
    with_dataset(duck, "metric_value")
    caplog.set_level(logging.DEBUG)
    with listening() as live:
        monkeypatch.setenv("OUTSTAGE_ALERT_URLS", f"{live.alert_url} {hook.alert_url}")
        hook.mood = "refusing"
        result = duck.run(code=1)
        hook.mood = "well"
        set_view(duck, "well")
        duck.run()
        assert live.headlines() == ["m is failing", "m has recovered"]

    (late,) = hook.alerts()
    assert duck.summaries("message")[0][0] in late["message"] and "has recovered" in late["message"]
    assert warnings_in(result.stderr) == [
        "warning: The start call to OUTSTAGE_HEARTBEAT_URL failed: HTTP 500.",
        "warning: The alert to URL 2 of OUTSTAGE_ALERT_URLS was not sent: it is unreachable, or refused it.",
        "warning: The fail call to OUTSTAGE_HEARTBEAT_URL failed: HTTP 500.",
    ]
    traces = f"{result.stdout} {contents(duck)} {(duck.folder / 'logs/dbt.log').read_text()} {caplog.text}"
    assert SECRET not in traces and hook.address not in traces


@pytest.mark.long
def test_the_process_ends_although_a_server_never_does(duck, hook):
    with_dataset(duck, "metric_value")
    script = (
        f"import {endpoints.__name__} as e, {heartbeat.__name__} as h, outstage.cli\n"
        "e.DEADLINE_SECONDS, h.DEADLINE_SECONDS = 3, 0.5\n"
        "outstage.cli.main()"
    )
    with listening() as silent:
        hook.mood, silent.mood = "dripping", "silent"
        urls = f"{hook.alert_url}?rto=3600 {silent.alert_url}?rto=3600"
        command = [sys.executable, "-c", script, *duck.arguments("run")]
        environment = {**os.environ, "OUTSTAGE_ALERT_URLS": urls}
        ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)

    assert ended.returncode == 1 and len(warnings_in(ended.stderr)) == 4
    assert ended.stderr.count("did not answer within 3 seconds") == 2 and SECRET not in ended.stderr


class Oracle:
    """What one endpoint must hear of one export, whose runs fail for one cause or none."""

    def __init__(self):
        self.cause = self.told_cause = None
        self.unsent, self.has_warned, self.owes_warning = set(), False, False

    def ran(self, state):
        self.cause = None if state in ("well", "warning") else state
        if self.cause and self.cause != self.told_cause:
            self.unsent.add(self.cause)
        self.owes_warning |= state == "warning" and not self.has_warned
        if not self.cause:
            self.has_warned = state == "warning"

    def heard(self):
        news = {
            "is failing": self.cause in self.unsent and not self.told_cause,
            "is failing for another cause": self.cause in self.unsent and self.told_cause,
            "has recovered": self.told_cause and not self.cause,
            "failed in an earlier run": self.unsent - {self.cause},
            "has a new warning": self.owes_warning,
        }
        self.told_cause, self.unsent, self.owes_warning = self.cause, set(), False
        return [words for words, is_due in news.items() if is_due]


@pytest.mark.snowflake_too
@pytest.mark.long
def test_a_failure_that_returns_after_a_rerun_by_hand_alerts_again(project, hook, monkeypatch):
    with_dataset(project, "metric_value")
    project.run(code=1)
    set_view(project, "well")
    with monkeypatch.context() as by_hand:
        by_hand.delenv("OUTSTAGE_ALERT_URLS")
        project.run()
    set_view(project, "metric_value")

    project.run(code=1)
    project.run(code=1)

    assert hook.headlines() == ["m is failing"] * 2


@pytest.mark.long
def test_a_target_that_only_checks_announces_no_recovery_of_another(duck, hook):
    outputs = dict.fromkeys(["dev", "prod"], duck.db.profile)
    duck.write("profiles.yml", json.dumps({"acme": {"target": "dev", "outputs": outputs}}))
    duck.db.table("out_t", "x__client_id text, n int", [("elm", 1)])
    duck.db.sql("create schema {s}_elm; create table {s}_elm.t as select 1")
    duck.configure(segments={"c": {"workspaces": ["elm"], "targets": ["prod"]}})

    duck.run("--target", "prod", code=1)
    duck.run()

    assert hook.headlines() == ["c is failing", "c has a new warning"]


def test_validate_says_how_to_mend_a_plain_web_address_and_a_bare_host(duck, monkeypatch):
    monkeypatch.setenv("OUTSTAGE_ALERT_URLS", "http://127.0.0.1:9/hook")
    monkeypatch.setenv("OUTSTAGE_HEARTBEAT_URL", "127.0.0.1:9/ping")

    stderr = duck.cli("validate").stderr

    assert "json:// for http://" in stderr and "HEARTBEAT_URL will not be called" in stderr and "127" not in stderr


@pytest.mark.long
def test_any_sequence_of_runs_and_outages_sends_what_the_rules_say(duck, hook, monkeypatch):
    chance = random.Random(1)
    monkeypatch.delenv("OUTSTAGE_HEARTBEAT_URL")
    duck.configure({name: duck.dataset(name) for name in "mn"})
    with listening() as flaky:
        monkeypatch.setenv("OUTSTAGE_ALERT_URLS", f"{hook.alert_url} {flaky.alert_url}")
        oracles = {server: {name: Oracle() for name in "mn"} for server in (hook, flaky)}
        for step in range(20):
            states = {
                name: chance.choice(["well", "warning", "warning", "metric_value", "event_time"])
                for name in chance.choice(["m", "n", "mn", "mn"])
            }
            for name, state in states.items():
                set_view(duck, state, name)
            flaky.mood = chance.choice(["well", "refusing"])

            duck.run(*states, code=int(not {"well", "warning"}.issuperset(states.values())))

            for server, of_exports in oracles.items():
                for name, state in states.items():
                    of_exports[name].ran(state)
                listeners = of_exports.items() if server.mood == "well" else []
                due = {(name, words) for name, oracle in listeners for words in oracle.heard()}
                headlines = server.headlines()
                assert len(headlines) == bool(due) and news_in("".join(headlines)) == due, step


def news_in(headline):
    """Such as {("m", "is failing"), ("n", "is failing")} for "m, n are failing"."""
    news = set()
    for heading in filter(None, headline.split("; ")):
        names, words = heading.replace(", ", ",").split(" ", 1)
        news |= {(name, words.replace("are ", "is ").replace("have ", "has ")) for name in names.split(",")}
    return news
