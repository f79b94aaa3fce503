"""After an erasure, a search of every table and file finds nothing."""

import signal

import pytest

from harness.contents import contents, places_with
from harness.faults import Process
from harness.plans import (
    EARLY,
    FREE,
    HIDE,
    LATE,
    PAID,
    ROWS,
    bank,
    break_stage,
    filed,
    order_ids,
    segment,
    set_up,
    stage,
)

ANN = ["out_orders", "--where", "a__email=ann@x.test"]
ANNS = ["ann@x.test", "mid-note", "leaf-ann-note", "solo-ann-note"]
LEAFS = ["c-leaf", "leaf-ann-note", "leaf-bob-note", "bob@x.test"]
WITHOUT_LEAF = {"top": None, "mid": "top"}


def loaded(project, **settings):
    """Every location gets a previous manifest, and the rows to erase leave the stage."""
    set_up(project, **settings)
    project.run()
    stage(project, [(f"c-{name}", LATE, 9, "new@x.test", "new") for name in ("top", "solo")])
    project.run()


def receipt(result):
    return {
        (p["segment"], p["kind"], p["place"].lower().split("_")[-1]): p["row_count"] for p in result.json["receipt"]
    }


@pytest.mark.long
@pytest.mark.parametrize("load_as", ["table", "view"])
def test_a_client_leaves_every_snapshot_parent_file_and_message(project, load_as):
    settings = {"load_as": load_as, "workspace_summary": True}
    set_up(project, paid=WITHOUT_LEAF, **settings)
    assert "such as c-leaf" in project.run().warnings
    loaded(project, **settings)
    set_up(project, paid=WITHOUT_LEAF, **settings)

    erased = project.command("erase", "--client", "c-leaf", "--yes")

    assert places_with(project, *LEAFS) == set()
    assert not (project.folder / "exports/leaf").exists() and "leaf.orders" not in project.workspace_relations()
    assert [order_ids(project, name) for name in ("top", "mid", "solo")] == [[1, 2, 9], [2], [5, 6, 9]]
    assert {("free", "snapshot", "orders"): 2, ("paid", load_as, "leaf.orders"): 2}.items() <= receipt(erased).items()
    assert project.summaries()[-2:] == [("free:erase", "Success"), ("paid:erase", "Success")]
    assert "erased already" in project.cli("erase", "--client", "c-leaf", "--yes", code=2).stderr
    project.run()
    assert places_with(project, *LEAFS) == set()


@pytest.mark.parametrize(
    "load_as", ["table", pytest.param("view", marks=[pytest.mark.long, pytest.mark.snowflake_too])]
)
def test_a_person_leaves_a_plan_that_hides_the_column_and_retired_tables(project, load_as):
    loaded(project, load_as=load_as)
    set_up(project, paid=WITHOUT_LEAF, load_as=load_as)
    project.db.insert("out_orders", [("c-leaf", LATE, 8, "", "after it retired")])
    project.run()

    erased = project.command("erase", *ANN, "--yes")

    assert places_with(project, *ANNS) == set() and erased.codes == set()
    assert [order_ids(project, name) for name in ("top", "mid", "solo")] == [[1, 9], [], [6, 9]]
    assert project.rows("leaf.orders", "id") == [(4,)]
    assert receipt(erased)["free", "snapshot", "orders"] == 3
    assert receipt(erased)["paid", "retired table", "leaf.orders"] == 1
    assert project.command("erase", *ANN, "--yes").codes == {"nothing_erased"}


@pytest.mark.long
def test_bad_requests_remove_nothing_and_the_stage_draws_a_warning(duck):
    set_up(duck)
    duck.run()
    before = contents(duck)

    for words, cause in [
        (["--client", "C-LEAF"], "No snapshot or workspace has that client ID"),
        (["out_order", "--where", "id=1"], "Choose from: out_days, out_orders"),
        (["out_orders", "--where", "a__emial=x"], "no column named a__emial"),
        (["out_orders", "--where", "a__email"], "COLUMN=VALUE"),
        (["out_orders"], "in one way"),
        (["--client", "c-leaf", "--client", "c-top"], "in one way"),
    ]:
        assert cause in duck.cli("erase", *words, "--yes", code=2).stderr
    question = duck.cli("erase", *ANN, code=1, stdin="n\n").stderr
    assert "Erase 6 rows" in question and "out_orders still has 3 of these rows" in question
    assert contents(duck) == before

    output = duck.cli("erase", *ANN, "--where", "x__client_id=c-leaf", stdin="y\n").stdout
    assert "paid: snapshot out_orders: 1 row" in output and order_ids(duck, "top") == [1, 2, 4]
    assert "client_still_registered" in duck.command("erase", "--client", "c-solo", "--yes").codes
    assert order_ids(duck, "solo") == []


@pytest.mark.long
def test_an_overwritten_value_leaves_old_files_stale_tables_and_old_snapshots(duck):
    set_up(duck, free=None, load_as="view")
    duck.run()
    renamed = [(client, LATE, key, "renamed", "") for client, _, key, email, _ in ROWS if email == "ann@x.test"]
    stage(duck, renamed)
    duck.db.sql("alter table {s}.out_orders add column extra int")
    duck.run("--workspace", "leaf")
    assert len(places_with(duck, "ann@x.test")) > 4

    duck.cli("erase", *ANN, "--yes")

    assert places_with(duck, "ann@x.test") == set() and order_ids(duck, "top") == [1, 2, 3, 4]


@pytest.mark.long
def test_rows_are_matched_by_key_where_the_column_was_once_hidden(duck):
    loaded(duck)
    set_up(duck, hide=None)
    duck.run()

    duck.cli("erase", *ANN, "--yes")

    assert places_with(duck, *ANNS) == set()


@pytest.mark.long
def test_what_cannot_be_searched_or_reached_is_listed(duck):
    duck.db.table(
        "out_log", "x__client_id text, x__timestamp time, a__email text, n int", [("c-solo", EARLY, "a@b", 1)]
    )
    set_up(duck, hide={"out_log": ["email"]})
    duck.run()

    unsearched = duck.command("erase", "out_log", "--where", "email=a@b", "--yes", code=1)
    assert "free/out_log was not searched" in unsearched.json["unfinished"][0]
    assert places_with(duck, "a@b") == set()

    manifest = duck.folder / "exports/top/manifest.json"
    ours = manifest.read_text()
    manifest.write_text("{}")
    assert "exports/top still has such files" in duck.cli("erase", *ANN, "--yes", code=1).stdout
    manifest.write_text(ours)
    stage(duck, [])
    break_stage(duck)
    duck.run(code=1)
    assert places_with(duck, *ANNS) == set()


@pytest.mark.snowflake_too
@pytest.mark.long
def test_keys_that_no_place_with_the_column_knows_are_listed(project):
    set_up(project, paid=None)
    project.run()
    stage(project, [row for row in ROWS if row[0] != "c-solo"])

    (unfinished,) = project.command("erase", *ANN, "--yes", code=1).json["unfinished"]

    assert "no other place has 2 of its keys" in unfinished and places_with(project, "mid-note") == set()
    project.cli("erase", "out_orders", "--where", "id=5", "--yes")
    assert order_ids(project, "solo") == [6]


@pytest.mark.long
def test_another_stages_keys_client_column_and_files_stay_apart(duck):
    files = {"url": "exports", "targets": ["dev"], "format": "duckdb"}
    set_up(duck)
    anns_key_6 = "select x__client_id as note, x__timestamp, 6 as cp__id, a__email from {s}.out_orders where cp__id = 5"
    other = bank(duck, anns_key_6, files=files, client_column="note")
    duck.configure(segments={"shop": segment(FREE, hide=HIDE, files=files), "bank": other})
    duck.run()
    duck.db.insert("out_orders", [("c-solo", LATE, 7, "", "c-solo")])
    duck.db.sql("insert into {s}_bank.out_orders values ('c-solo', '2026-03-05', 8, 'of the bank')")
    duck.run()

    duck.cli("erase", "out_orders", "--where", "id=0", "--yes")
    assert (order_ids(duck, "solo"), order_ids(duck, "saver")) == ([5, 6, 7], [6, 8])
    duck.cli("erase", *ANN, "--yes")
    assert (order_ids(duck, "solo"), order_ids(duck, "saver")) == ([6, 7], [8])
    duck.cli("erase", "out_orders", "--where", "note=c-solo", "--yes")
    assert (order_ids(duck, "solo"), order_ids(duck, "saver")) == ([6], [])


@pytest.mark.long
def test_an_erasure_writes_no_rows_to_a_former_owners_location(duck):
    files = {"url": "exports", "targets": ["dev"], "format": "duckdb"}
    set_up(duck, {"top": None}, None, files=files)
    duck.run()
    duck.db.table("out_days", "n int", [(8,)])
    duck.run()
    paid = segment({"top": None, "leaf": "top"}, files=files)
    paid["workspaces"][0].update(client_id="c-mid", files_url="./exports/new_owner")
    duck.configure(segments={"paid": paid})
    duck.run()

    erased = duck.command("erase", "out_days", "--where", "n=7", "--yes")

    assert [row[0] for row in filed(duck, "top")] == [1] and erased.codes == {"nothing_erased"}


@pytest.mark.long
def test_tables_of_unknown_content_are_emptied_and_that_is_said(duck):
    set_up(duck, free=None)
    duck.run()
    duck.db.sql("drop table {s}.outstage_workspace_tables")
    duck.dbt("run-operation", "outstage.rebuild_state")

    assert "3 tables could not be made again" in duck.cli("erase", *ANN, "--yes").stdout
    assert places_with(duck, *ANNS) == set()


CLIENT = ["--client", "c-leaf"]
AT_THE_END = r"insert into \S+export_summary"


@pytest.mark.long
@pytest.mark.parametrize(
    ("words", "traces", "at"),
    [
        (ANN, ANNS, r"set\s+is_tainted = true"),
        (ANN, ANNS, r"create or replace (transient )?table \S+top\S+orders"),
        (ANN, ANNS, r"delete from \S+outstage_files"),
        (CLIENT, LEAFS, r"create or replace (transient )?table \S+top\S+orders"),
        (CLIENT, LEAFS, r"insert into \S+outstage_files"),
        (CLIENT, LEAFS, AT_THE_END),
    ],
    ids=["in the transaction", "among tables", "among files", "client, tables", "client, files", "client, at the end"],
)
def test_an_erasure_that_is_killed_is_finished_by_the_next(duck, words, traces, at):
    loaded(duck)
    set_up(duck, paid=PAID if words == ANN else WITHOUT_LEAF, free=FREE)

    assert Process(duck, "erase", *words, "--yes", at=at, signal=signal.SIGKILL).wait(120) == -signal.SIGKILL
    was_done = at == AT_THE_END
    assert "Run the erasure again" in duck.cli("erase", *words, "--yes", code=2 * was_done).stderr

    assert places_with(duck, *traces) == set()
    duck.run()
    assert order_ids(duck, "top") == ([1, 4, 9] if words == ANN else [1, 2, 9])
