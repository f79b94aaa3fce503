"""Whoever is on call can tell a hold from a failure."""

from harness.listener import listening
from harness.project import METRICS


def test_status_alerts_and_the_report_tell_a_hold_from_a_failure(duck, monkeypatch):
    duck.db.table("metrics", METRICS, [("2026-03-05 10:00:00", "a", 1)])
    duck.db.table("out_t", "x__client_id text, n int", [("elm" if n < 20 else "oak", n) for n in range(100)])
    duck.configure({"m": duck.dataset(orphans="fail")}, {"c": {"workspaces": ["elm", "oak"]}})
    duck.run()
    duck.db.sql("delete from {s}.out_t where n < 20; delete from {s}.metrics")

    def states(*words, kind="exports"):
        return [each["state"] for each in duck.command("status", "--max-age", "1d", *words, code=1).json[kind]]

    with listening() as hook:
        monkeypatch.setenv("OUTSTAGE_ALERT_URLS", hook.alert_url)
        printed = duck.cli("run", code=1).stdout
        (alert,) = hook.alerts()

        assert "0 failed, 1 held" in printed and "held t in 1 workspace: out_t:" in printed and "held m:" in printed
        assert (alert["title"], alert["type"]) == ("Outstage acme (dev): c, m are held", "failure")
        assert "--accept out_t" in alert["message"] and "accept it or undo it" in alert["message"]
        assert states() == ["held", "held"] and states("--workspace", "elm", kind="workspaces") == ["held"]
        duck.cli("report", "--output", str(duck.folder / "report.html"))
        page = (duck.folder / "report.html").read_text()
        assert '<span class="tag held">1 held</span>' in page and 'class="tag fail' not in page

        duck.db.table("out_u", "x__client_id text, n int", [(None, 1)])
        duck.run(code=1)
        assert hook.headlines() == ["c is failing for another cause"] and states() == ["held", "failing"]
