"""An alert's causes, words and ways out, without a warehouse. Every service is pointed at a loopback server."""

import subprocess
import sys

import pytest

from harness.listener import SECRET, listening
from outstage.alerts import heartbeat
from outstage.alerts.causes import cause_of, symptoms_of
from outstage.alerts.endpoints import Endpoint, send
from outstage.alerts.message import Message, Sender, news_message, stopped_message
from outstage.alerts.text import secrets_in_environment
from outstage.run.jobs import new_part

SENDER = Sender("acme", "prod", builds=True, secrets=[])
MARKUP = "<!channel> <b>bold</b> @here \x1b[31m\x1b]0;title\x07 out_orders"


@pytest.fixture
def hook():
    with listening() as server:
        yield server


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The run (PID 7 on job-xkqpz) was killed.", "The run (PID 4312 on job-b7.local) was killed."),
        ("1 row has no key.", "1,200 rows have no key."),
        ("Run backfill --from 2026-03-04 --to now", "Run backfill --from 2026-03-05T10:00:00Z --to now"),
        ("604: 01b2c3d4-0000-abcd-0000-aaaabbbbcccc: timeout", "604: f1b2c3d5-0a00-12cd-0000-00000000e1ff: timeout"),
        ("Run 18a3f0c2d4e5b6a7deadbeef stopped in 0.5s.", "Run a8a3f0c2d4e5b6a70badcafe stopped in 12s."),
        ("<Connection object at 0x7f3a>: refused", "<Connection object at 0x7ebc10>: refused"),
        ("It lost 2 events, such as a-b, so stop.", "It lost 9 events, such as other, so stop."),
        (
            "1 row, such as one of the client a, with the key [k: x, l: y].",
            "2 rows, such as one with the key [k: z, l: w].",
        ),
        ('invalid date field format: "soon"', 'invalid date field format: "never"'),
        ("Could not convert string 'abc' to INT32", "Could not convert string 'n/a' to INT32"),
    ],
)
def test_counts_times_and_ids_make_no_other_cause(one, other):
    assert cause_of(one) == cause_of(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("invalid identifier 'COL1'", "invalid identifier 'COL2'"),
        ("out_orders has no key.", "out_payments has no key."),
        ("HTTP 503: busy", "HTTP 401: no. Check the token."),
    ],
)
def test_other_names_and_words_do(one, other):
    assert cause_of(one) != cause_of(other)


def failing(messages):
    parts = [new_part(name, message) for name, message in messages.items()]
    symptoms = symptoms_of({"export_id": "c", "files": parts})
    news = [{"export_id": "c", "news": "failing", "code": code, "run_id": "r", "failing_count": 1} for code in symptoms]
    return news_message(SENDER, news, {"r": symptoms})


def test_many_workspaces_with_one_cause_are_folded():
    body = failing({f"w{n}/t": f"main_w{n}.t exists. Drop it." for n in range(2000)}).body
    assert body.startswith("c is failing, at w0/t, w1/t, w2/t and 1,997 more: main_w0.t exists. Drop it.\n\nMend")
    assert "outstage run --build --target prod" in body


def test_many_long_causes_are_bounded_and_keep_their_mends():
    body = failing({f"elm/t{n}": f"col{n} {'is wrong, ' * 300}so drop it." for n in range(50)}).body
    assert len(body) < 3500 and body.count("so drop it.") == 3 and "And 47 more" in body


def test_secrets_are_taken_out_however_they_are_spelled(monkeypatch):
    for name, value in {"DBT_ENV_SECRET_A": "it's/me", "HUB": "t0ken", "AWS_SECRET_ACCESS_KEY": "long-enough"}.items():
        monkeypatch.setenv(name, value)
    sender = Sender("it's/me", "prod", False, secrets_in_environment(["HUB"]))
    message = stopped_message(sender, "IT'S/ME it''s/me it%27s%2Fme t0ken long-enough")
    assert message.body.startswith(" ".join(["[secret]"] * 5)) and message.title.startswith("Outstage [secret] (")


def test_a_title_is_one_line():
    title = stopped_message(Sender("a\r\nBcc: x\u2028y\rz", "", False, []), "cause").title
    assert title == "Outstage a Bcc: x y\\rz: the run failed"


def test_markup_and_mentions_reach_slack_and_html_as_text(hook, monkeypatch):
    monkeypatch.setattr("apprise.plugins.slack.NotifySlack.webhook_url", f"http://{hook.address}")
    message = stopped_message(Sender("<!here>", "", False, []), MARKUP)
    for url in ("slack://T000/B000/XXXX", f"{hook.alert_url}?format=html"):
        assert send({Endpoint(url, 1): message})
        text = str(hook.alerts())
        assert "&lt;b&gt;bold" in text and "out_orders" in text
        assert [raw for raw in ("<!", "<b>", "@here", "'\\x1b", " \\x1b") if raw in text] == []


def test_pagerduty_resolves_on_recovery_only_when_asked_and_gets_what_fits(hook, monkeypatch):
    monkeypatch.setattr("apprise.plugins.pagerduty.PAGERDUTY_API_LOOKUP", {"us": f"http://{hook.address}"})
    for options in ("", "?action=map&dedup=acme"):
        for severity in ("failure", "warning", "success"):
            assert send({Endpoint(f"pagerduty://abc@def{options}", 1): Message("title", "x" * 3000, severity)})

    events = hook.alerts()
    assert [event["event_action"] for event in events] == ["trigger"] * 5 + ["resolve"]
    assert [event["payload"]["severity"] for event in events[:3]] == ["critical", "warning", "info"]
    assert len(events[0]["payload"]["summary"]) <= 1024


@pytest.mark.parametrize(
    ("ending", "paths"), [("/", ["/start", "/", "/fail"]), ("?rid=1", ["/start?rid=1", "?rid=1", "/fail?rid=1"])]
)
def test_a_heartbeat_url_may_end_in_a_slash_or_a_query(hook, monkeypatch, ending, paths):
    monkeypatch.setenv(heartbeat.VARIABLE, hook.heartbeat_url + ending)
    for signal in ("start", "success", "fail"):
        heartbeat.beat(signal)
    assert hook.beats() == paths


def test_a_heartbeat_that_the_monitor_does_not_know_warns(hook, monkeypatch, capsys):
    monkeypatch.setenv(heartbeat.VARIABLE, hook.heartbeat_url)
    hook.reply = b"OK (not found)"
    heartbeat.beat("success")
    assert "the monitor ignored it (not found)" in capsys.readouterr().err


@pytest.mark.parametrize("url", [SECRET, f"http://[{SECRET}", f"http://127.0.0.1:port/{SECRET}"])
def test_a_bad_url_gets_one_line_that_does_not_show_it(monkeypatch, capsys, url):
    monkeypatch.setenv(heartbeat.VARIABLE, url)
    heartbeat.beat("start")
    assert send({Endpoint(url, 1): Message("title", "body", "failure")}) == []
    printed = capsys.readouterr()
    assert printed.out == "" and len(printed.err.splitlines()) == 2 and SECRET not in printed.err


def test_apprise_is_not_loaded_with_the_command_line():
    subprocess.run([sys.executable, "-c", "import sys, outstage.cli; assert 'apprise' not in sys.modules"], check=True)
