"""State and files that release 0.2.0 wrote, under this one."""

import re
import shutil
import signal
from pathlib import Path

import pytest

from harness.contents import contents, is_workspace, places_with
from harness.datahub import serving
from harness.exports import stamps
from harness.faults import Process
from harness.plans import EARLY, LATE, ORDERS, ROWS, filed, order_ids, segment
from harness.project import METRICS, NOW
from harness.releases import released

pytestmark = pytest.mark.long

OBJECTS = {"orders": ORDERS, "log": ORDERS.replace("cp__", ""), "whole": ORDERS.replace("x__timestamp", "seen")}
HIDE = {f"out_{name}": ["a__email"] for name in OBJECTS}
PAID = {"top": None, "mid": "top"}


@pytest.fixture
def snow(emulated):
    return emulated


@pytest.fixture
def hub(project, monkeypatch):
    with serving(monkeypatch, lambda: project.now) as mock:
        yield mock


def configure(project, hub, paid=PAID, free=("solo",), is_release=False):
    segments = {
        "paid": segment(paid, workspace_summary=True),
        "free": segment(dict.fromkeys(free), hide=HIDE, load_as="view"),
    }
    segments["paid"]["workspaces"][0]["files_format"] = "duckdb"
    for settings in segments.values() if is_release else []:
        del settings["stage_holds"]
    project.configure({"m": project.dataset(deliver=hub.settings())}, segments)


def stage(project, rows):
    for name, columns in OBJECTS.items():
        project.db.table(f"out_{name}", columns, ROWS + rows * (rows != ROWS) if name == "whole" else rows)


def make_history(project, hub):
    """Each plan has loaded rows that the other has not, leaf and gone have retired, and c-new has no workspace."""
    project.db.table("metrics", METRICS, [(LATE, "cost", 1)])
    project.db.table("out_days", "n int", [(7,)])
    with released(project, 2) as run:
        configure(project, hub, {**PAID, "leaf": "mid"}, ["solo", "gone"], is_release=True)
        stage(project, [*ROWS, ROWS[-1], ("c-gone", EARLY, 1, "gus@x.test", "gone-note")])
        run(NOW)
        configure(project, hub, is_release=True)
        stage(project, [(f"c-{name}", LATE, 7, "dee@x.test", "only free saw") for name in ("solo", "top")])
        run(NOW, "run", "free")
        stage(
            project, [(f"c-{name}", LATE, 8, "eve@x.test", "only paid saw") for name in ("solo", "leaf", "new", "top")]
        )
        run(NOW, "run", "paid")
        stage(project, [])
        run(NOW)
    configure(project, hub)
    hub.requests()
    (project.folder / "logs/dbt.log").unlink()


def what_customers_have(project):
    return contents(project, lambda name: is_workspace(name) and "summary" not in name), stamps(
        project.folder / "exports"
    )


def assert_opens_whole(project, hub, before):
    result = project.run()

    assert (result.updated, hub.requests()) == ([], []) and what_customers_have(project) == before
    assert project.db.sql("select format_version from {s}.outstage_meta") == [(3,)]
    log = (project.folder / "logs/dbt.log").read_text()
    assert re.findall(r"^create or replace (?:transient )?table \S+_(?:top|mid|leaf)\b", log, re.I | re.M) == []


def kill_at_statements_all_through_it(duck, hub, before):
    """Each time from the release's state, which it leaves in place."""
    saved = shutil.copy(duck.db.path, duck.folder / "saved")
    for step in range(7, 1000, 43):
        is_killed = Process(duck, "run", at_step=(step, 0)).finish() != 0
        if is_killed:
            assert_opens_whole(duck, hub, before)
        Path(f"{duck.db.path}.wal").unlink(missing_ok=True)
        shutil.copy(saved, duck.db.path)
        if not is_killed:
            break
    assert 150 < step < 950


def kill_one_run_after_another(emulated):
    for step in [
        r"set\s+erasures",
        r"set\s+kept_snapshot",
        r"create table if not exists \S+_snapshot_whole",
        r"drop table if exists \S+_snapshot_",
    ]:
        assert Process(emulated, "run", at=step, signal=signal.SIGKILL).finish() == -signal.SIGKILL
        emulated.db.sql("update {s}.outstage_lease set expires_at = '2000-01-01'")


@pytest.mark.longest
@pytest.mark.snowflake_too
def test_it_survives_kills_opens_whole_and_its_history_serves_both_plans(project, hub):
    make_history(project, hub)
    before, everything = what_customers_have(project), contents(project)
    project.command("status")
    project.command("validate")
    assert project.run("--dry-run").updated == [] and contents(project) == everything
    if project.db.name == "duckdb":
        kill_at_statements_all_through_it(project, hub, before)
        project.dbt("build")
    else:
        kill_one_run_after_another(project)

    assert_opens_whole(project, hub, before)

    # No plan had the address of the row that only free saw.
    assert (
        "hidden in 1 row" in project.cli("erase", "out_orders", "--where", "email=bob@x.test", "--yes", code=1).stdout
    )
    assert [place for place in places_with(project, "leaf-bob-note") if "orders" in place] == []
    assert order_ids(project, "leaf") == [3] and order_ids(project, "gone") == [1]

    configure(project, hub, {**PAID, "solo": None, "new": None}, ["other"])
    project.run()
    # Its own plan's rows, with the addresses that the other plan had of them.
    assert project.rows("solo.orders", "id, email") == [(5, "ann@x.test"), (6, "cy@x.test"), (7, None)]
    assert project.rows("solo.log", "id, email") == [(5, "ann@x.test"), (6, "cy@x.test"), (6, "cy@x.test"), (7, None)]
    assert order_ids(project, "top") == [1, 2, 8] and filed(project, "new", "log") == [
        (8, "eve@x.test", "only paid saw")
    ]

    project.cli("prune", "--yes")
    assert sum("snapshot" in name for name in project.db.relations()) == 4
