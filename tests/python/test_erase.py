"""After an erasure, a search of every table and file finds nothing."""

import pytest

from harness.contents import contents, places_with
from harness.erasing import ANN, ANNS, LEAFS, WITHOUT_LEAF, loaded
from harness.exports import stamps
from harness.plans import (
    FREE,
    HIDE,
    LATE,
    ORDERS,
    PAID,
    ROWS,
    bank,
    filed,
    order_ids,
    segment,
    set_up,
    stage,
)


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


@pytest.mark.snowflake_too
@pytest.mark.postgres_too
def test_a_person_leaves_a_plan_that_hides_the_column_and_retired_tables(project):
    load_as = "table" if project.db.name == "duckdb" else "view"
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
    duck.run("--accept", "top")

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


@pytest.mark.long
def test_a_person_whose_address_was_hidden_and_is_null_is_listed_as_not_searched(duck):
    set_up(duck, paid=None)
    duck.run()
    stage(duck, [])
    set_up(duck, paid=None, hide=None)
    duck.run()
    duck.db.sql("insert into {s}.out_orders by name select 99 as cp__id, 'no client' as a__email")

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
def test_an_erasure_that_matches_nothing_takes_no_retired_clients_files(duck):
    loaded(duck)
    set_up(duck, paid=WITHOUT_LEAF)
    duck.db.insert("out_orders", [("c-leaf", LATE, 8, "", "after it retired")])
    duck.run()
    before = stamps(duck.folder / "exports/leaf")

    duck.cli("erase", "out_orders", "--where", "email=nobody@x.test", "--yes")

    assert stamps(duck.folder / "exports/leaf") == before and order_ids(duck, "leaf") == [3, 4]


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
