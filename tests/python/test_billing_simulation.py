"""Three months of a cloud bill. The oracle is the bill itself, and knows nothing of windows, IDs or orphans."""

import random
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

import pytest

from harness.billing import daily_sums, follow, pass_time
from harness.datahub import Answer, serving
from harness.faults import Process

pytestmark = pytest.mark.long

FIRST_DAY, OUTAGE = date(2026, 1, 12), (date(2026, 2, 2), date(2026, 3, 9))
VIEW = """
    create or replace view {s}.metrics as
    select day as event_time, 'cost' as metric_type, sum(cents) / 100.0 as metric_value,
        {object}('resource', resource, 'team', team, 'status', status) as labels
    from {s}.bill group by day, resource, team, status"""


@dataclass
class Line:
    day: date
    resource: str
    team: str
    cents: int
    status: str = "estimated"


class Bill:
    def __init__(self, seed):
        self.random, self.lines = random.Random(seed), []

    def live(self, today):
        """Adds a day's usage, and changes some of the last three weeks'."""
        pick = self.random
        self.lines += [Line(today, f"vm{n}", "core", pick.randrange(1, 9000)) for n in range(3)]
        line = pick.choice([line for line in self.lines if (today - line.day).days <= 21])
        change = pick.choice(["late row", "restatement", "credit", "re-tag", None])
        if change == "late row":
            self.lines.append(Line(line.day, f"disk {today}", "core", pick.randrange(1, 9000), line.status))
        elif change == "restatement":
            line.cents = pick.randrange(1, 9000)
        elif change == "credit":
            self.lines.append(Line(line.day, line.resource, line.team, -line.cents, line.status))
        elif change == "re-tag":
            for other in self.lines:
                if other.resource == line.resource and other.day >= line.day:
                    other.team = f"team {today}"
        if today.day == 5:
            self.close(today.replace(day=1))

    def close(self, next_month):
        lines = [line for line in self.lines if line.day < next_month and line.status == "estimated"]
        for line in lines:
            line.status, line.cents = "final", line.cents + self.random.randrange(2)
        self.lines.append(Line(min(line.day for line in lines), "tax", "none", 1234, "final"))

    def daily_sums(self):
        cents = Counter()
        for line in self.lines:
            cents[line.day.isoformat()] += line.cents
        return {day: amount / 100 for day, amount in cents.items()}


def months(project, hub, seed, **settings):
    """Lives day by day, and stops on some days, with the bill in the warehouse and perhaps after a mishap."""
    bill, pick = Bill(seed), random.Random(seed)
    project.configure({"m": project.dataset(deliver=hub.settings(batch_size=20, retries=0), **settings)})
    days = [FIRST_DAY + timedelta(days=n) for n in range(92)]
    stops = [day for day in days if not OUTAGE[0] < day < OUTAGE[1]]
    stops = {days[0], *OUTAGE, days[-1], *pick.sample(stops, 10)}
    mishaps = dict(zip(pick.sample(sorted(stops)[1:], 6), ["lost reply", "kill"] * 3, strict=True))
    for today in days:
        bill.live(today)
        if today not in stops:
            continue
        columns = "day date, resource text, team text, cents int, status text"
        project.db.table("bill", columns, [tuple(vars(line).values()) for line in bill.lines])
        project.db.sql(VIEW.replace("{object}", "json_object" if project.db.name == "duckdb" else "jsonb_build_object"))
        project.now = f"{today}T03:00:00Z"
        if mishaps.get(today) == "lost reply":
            hub.fault = lambda request: Answer(None, takes_effect=True) if pick.random() < 0.6 else None
            project.run(code=None)
            hub.answer_next()
            continue
        if mishaps.get(today) == "kill":
            Process(project, "run", at_step=(pick.randrange(25, 70), pick.choice([0, 0.01]))).finish()
        yield bill


@pytest.fixture
def hub(project, monkeypatch):
    with serving(monkeypatch, lambda: project.now) as mock:
        yield mock


@pytest.mark.postgres_too
def test_under_orphans_delete_datahub_equals_the_bill_within_a_day(project, hub, seed=1):
    for bill in months(project, hub, seed, orphans="delete"):
        project.run()
        assert daily_sums(hub) == pytest.approx(bill.daily_sums(), abs=1e-9), project.now
    assert project.command("reconcile", "m", "--from", str(FIRST_DAY)).json["totals"][0]["acknowledged"]["count"] > 270


@pytest.mark.postgres_too
def test_under_the_defaults_no_successful_run_leaves_a_row_counted_twice(project, hub, seed=2):
    holds = 0
    for bill in months(project, hub, seed):
        result = project.run(code=None)
        if result.exit_code:
            assert {result.parts[name]["code"] for name in result.failures} == {"displaced_events"}
            holds += 1
            pass_time(project, hours=2)
            follow(project, project.command("reconcile", "m", code=1).json["commands"])
        charges = Counter((event["time"], event["dimensions"][0]["value"]) for event in hub.events.values())
        assert max(charges.values()) == 1, project.now
        assert daily_sums(hub) == pytest.approx(bill.daily_sums(), abs=1e-9), project.now
    assert holds
