"""After an erasure, a search of every table and file finds nothing."""

import signal
from unittest import mock

import pytest

from harness.contents import contents, places_with
from harness.exports import stamps
from harness.faults import Process
from harness.plans import (
    EARLY,
    FREE,
    HIDE,
    LATE,
    ORDERS,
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
from harness.recipient import files_in, folder_reader, traces_of
from outstage.copies.sinks.stores import Folder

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
    assert "such as 'c-leaf'" in project.run().warnings
    loaded(project, **settings)
    set_up(project, paid=WITHOUT_LEAF, **settings)

    erased = project.command("erase", "--client", "c-leaf", "--yes")

    assert places_with(project, *LEAFS) == set()
    assert not (project.folder / "exports/leaf").exists() and "leaf.orders" not in project.workspace_relations()
    assert [order_ids(project, name) for name in ("top", "mid", "solo")] == [[1, 2, 9], [2], [5, 6, 9]]
    assert {("free", "snapshot", "orders"): 2, ("paid", "retired table", "leaf.orders"): 2}.items() <= receipt(
        erased
    ).items()
    assert project.summaries()[-2:] == [("free:erase", "Success"), ("paid:erase", "Success")]
    assert project.command("erase", "--client", "c-leaf", "--yes").json["receipt"] == []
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
    assert "Erase 3 rows" in question and "out_orders still has 3 of these rows" in question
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
    set_up(duck, paid=None, free={**FREE, "top": None}, hide={"out_log": ["email"]})
    duck.run()
    duck.db.sql("delete from {s}.out_log")

    unsearched = duck.command("erase", "out_log", "--where", "email=a@b", "--yes", code=1)
    assert "out_log was not searched" in unsearched.json["unfinished"][0]

    manifest = duck.folder / "exports/solo/manifest.json"
    ours = manifest.read_text()
    manifest.write_text("{}")
    assert "1 file deleted" in duck.cli("erase", *ANN, "--yes").stdout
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

    assert "hidden in 2 rows that no other place has" in unfinished and places_with(project, "mid-note") == set()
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
def test_tables_of_unknown_content_are_made_again(duck):
    set_up(duck, free=None)
    duck.run()
    duck.db.sql("drop table {s}.outstage_workspace_tables")
    duck.dbt("run-operation", "outstage.rebuild_state")

    assert ("paid", "table", "leaf.orders") in receipt(duck.command("erase", *ANN, "--yes"))
    assert places_with(duck, *ANNS) == set() and duck.rows("leaf.orders", "id") == [(4,)]


CLIENT = ["--client", "c-leaf"]
AT_THE_END = r"insert into \S+export_summary"


@pytest.mark.long
@pytest.mark.parametrize(
    ("words", "traces", "at"),
    [
        (ANN, ANNS, r"insert into \S+outstage_erasures"),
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
    assert "Run the erasure again" in duck.cli("erase", *words, "--yes").stderr

    assert places_with(duck, *traces) == set()
    assert order_ids(duck, "top") == ([1, 4, 9] if words == ANN else [1, 2, 9])


@pytest.mark.long
def test_a_person_whose_address_was_hidden_and_is_null_is_listed_as_not_searched(duck):
    set_up(duck, paid=None)
    duck.run()
    stage(duck, [])
    set_up(duck, paid=None, hide=None)
    duck.run()

    assert "was not searched in full" in duck.cli("erase", *ANN, "--yes", code=1).stdout


@pytest.mark.long
def test_a_person_whom_only_a_retired_table_has_is_erased_there(duck):
    for paid in (PAID, WITHOUT_LEAF):
        set_up(duck, paid=paid, free=None, stage_holds="all", max_shrink=1)
        duck.run()
    stage(duck, [row for row in ROWS if row[0] != "c-leaf"])
    duck.run()

    duck.cli("erase", "out_orders", "--where", "email=bob@x.test", "--yes")

    assert places_with(duck, "bob@x.test", "leaf-bob-note") == set() and order_ids(duck, "leaf") == [3]


@pytest.mark.long
def test_a_person_who_is_nowhere_any_more_gets_a_receipt_without_a_key_too(duck):
    set_up(duck)
    stage(duck, ROWS, key="id")
    duck.run()
    stage(duck, [], key="id")

    duck.cli("erase", *ANN, "--yes")

    assert duck.command("erase", *ANN, "--yes").codes == {"nothing_erased"} and places_with(duck, *ANNS) == set()


@pytest.mark.long
def test_a_folder_that_has_just_moved_is_erased_where_it_is_now(duck):
    loaded(duck)
    moved = (duck.folder / "exports").rename(duck.folder / "moved")
    set_up(duck, files={"url": "moved", "targets": ["dev"]})

    duck.cli("erase", *ANN, "--yes")

    assert traces_of(moved, ANNS) == set() and [row[0] for row in folder_reader(moved / "leaf").rows("orders")] == [4]


@pytest.mark.long
@pytest.mark.parametrize("words", [["prune"], ["erase", *CLIENT]], ids=["prune", "erase"])
@pytest.mark.parametrize("ending", ["\r\n", "\n# seen\n"], ids=["saved again", "edited"])
def test_a_manifest_that_its_recipient_has_saved_protects_no_file(duck, words, ending):
    loaded(duck)
    set_up(duck, paid=WITHOUT_LEAF)
    with (duck.folder / "exports/leaf/manifest.json").open("a") as manifest:
        manifest.write(ending)

    duck.cli(*words, "--yes")

    assert files_in(duck.folder / "exports/leaf") == ({"manifest.json"} if "seen" in ending else set())


@pytest.mark.long
def test_a_full_disk_still_loses_the_files_and_the_receipt_counts_only_what_was_done(duck, monkeypatch):
    loaded(duck)
    with monkeypatch.context() as full:
        full.setattr(Folder, "put", mock.Mock(side_effect=OSError("No space left on device")))
        erased = duck.command("erase", *ANN, "--yes", code=1)

    assert places_with(duck, *ANNS) == set() and "No space left" in erased.json["unfinished"][0]
    assert [line for line in erased.json["receipt"] if line["kind"] == "files"] == []
    duck.cli("erase", *ANN, "--yes")
    assert order_ids(duck, "top") == [1, 4, 9]


@pytest.mark.long
def test_an_erasure_that_matches_nothing_takes_no_retired_clients_files(duck):
    loaded(duck)
    set_up(duck, paid=WITHOUT_LEAF)
    duck.db.insert("out_orders", [("c-leaf", LATE, 8, "", "after it retired")])
    duck.run()
    before = stamps(duck.folder / "exports/leaf")

    duck.cli("erase", "out_orders", "--where", "email=nobody@x.test", "--yes")

    assert stamps(duck.folder / "exports/leaf") == before and order_ids(duck, "leaf") == [3, 4]


@pytest.mark.long
def test_a_file_that_a_killed_run_left_unlisted_goes_too(duck, monkeypatch):
    set_up(duck, FREE, None)
    with monkeypatch.context() as patch:
        patch.setattr("outstage.copies.writer.manifest_of", mock.Mock(side_effect=SystemExit))
        duck.run(code=None)
    stage(duck, [])

    duck.cli("erase", "out_orders", "--where", "email=cy@x.test", "--yes")

    assert places_with(duck, "solo-cy-note") == set()


@pytest.mark.long
def test_after_a_change_of_prefix_erasing_and_hiding_reach_what_has_the_former_name(duck):
    stage(duck, ROWS)
    for workspaces in (PAID, WITHOUT_LEAF):
        duck.configure(segments={"paid": segment(workspaces, shared=[])})
        duck.run()
    duck.db.sql("drop table {s}.out_orders")
    duck.db.table("pub_orders", ORDERS, [])
    duck.configure(segments={"paid": segment(WITHOUT_LEAF, shared=[], prefix="pub_", hide={"pub_orders": ["note"]})})

    duck.cli("erase", "pub_orders", "--where", "email=ann@x.test", "--yes")

    assert places_with(duck, "ann@x.test", "-note") == set() and order_ids(duck, "leaf") == [4]
