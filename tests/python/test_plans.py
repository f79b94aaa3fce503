"""Plans are segments over one stage: clients move between them."""

import pytest

from harness.contents import places_with
from harness.plans import EARLY, FREE, HIDE, LATE, ORDERS, PAID, ROWS, bank, filed, order_ids, segment, set_up, stage

SOLO = [(5, "solo-ann-note"), (6, "solo-cy-note")]


@pytest.mark.parametrize("key", ["cp__id", pytest.param("id", marks=pytest.mark.long)])
def test_a_client_keeps_its_history_in_a_plan_that_began_later(project, key):
    set_up(project, paid={**PAID, **FREE}, free=None)
    stage(project, ROWS, key)
    project.run()
    stage(project, [ROWS[-1], ("c-solo", LATE, 7, "dee@x.test", "new")], key)

    set_up(project)
    moved = project.run()

    assert project.rows("solo.orders") == [*SOLO, (7, "new")] == filed(project, "solo")
    assert not {name for name in places_with(project, "@x.test") if name.startswith("solo")}
    assert "unregistered_clients" not in moved.codes
    assert project.db.sql("select * from {s}.outstage_unregistered_clients") == []

    set_up(project, paid={**PAID, **FREE}, free={"other": None})
    assert "retired_locations" not in project.run().codes
    assert project.rows("solo.orders", "email") == [("ann@x.test",), ("cy@x.test",), ("dee@x.test",)]


@pytest.mark.long
def test_another_stage_gives_no_history_and_holds_up_no_prune(duck):
    set_up(duck)
    other = bank(duck)
    duck.configure(segments={"a_shop": segment({"top": None, **FREE}), "bank": other})
    duck.run()
    assert len(duck.rows("solo.orders")) == 2 and duck.rows("saver.orders") == []

    duck.configure(segments={"a_shop": segment({"top": None}), "bank": other})
    duck.cli("prune", "--yes")
    assert places_with(duck, "solo-cy-note") == set()


@pytest.mark.long
def test_a_pruned_clients_history_leaves_every_plan(duck):
    set_up(duck)
    duck.run()
    set_up(duck, {"top": None, "mid": "top"})

    duck.cli("prune", "--yes")

    assert places_with(duck, "leaf-bob-note") == set() and order_ids(duck, "top") == [1, 2]


@pytest.mark.long
def test_closing_a_plan_keeps_its_clients_history_and_the_shared_one(project):
    set_up(project, paid=None, hide=None)
    project.db.table("out_days", "x__timestamp time, n int", [(EARLY, 1)])
    project.run()
    stage(project, [("c-solo", LATE, 7, "dee@x.test", "new")])
    project.db.table("out_days", "x__timestamp time, n int", [(LATE, 2)])
    set_up(project, paid={"top": None}, hide=None)
    project.run()

    set_up(project, paid={"top": None, **FREE}, free=None)
    assert project.command("prune", "--yes").json["objects"] == ["free/out_days", "free/out_orders"]
    project.run()

    assert order_ids(project, "solo") == [5, 6, 7] and project.rows("solo.days") == [(1,), (2,)]


@pytest.mark.long
def test_a_move_repeats_no_keyless_row_whose_column_was_once_hidden(duck):
    set_up(duck)
    stage(duck, ROWS, key="id")
    duck.run()
    stage(duck, [], key="id")

    set_up(duck, {"top": None}, {**FREE, "leaf": None}, hide=None)
    duck.run()

    assert order_ids(duck, "leaf") == [3, 4]


@pytest.mark.long
def test_carried_history_gives_a_global_key_to_its_last_owner(duck):
    set_up(duck, {"top": None, "leaf": None, **FREE}, None)
    stage(duck, [("c-leaf", EARLY, 1, "", "old owner"), ("c-solo", LATE, 1, "", "new owner")])
    duck.run()
    stage(duck, [])

    free = segment({"leaf": None, **FREE}, global_keys=["out_orders"])
    duck.configure(segments={"paid": segment({"top": None}), "free": free})
    duck.run()

    assert (order_ids(duck, "leaf"), order_ids(duck, "solo")) == ([], [1])


@pytest.mark.long
def test_the_last_client_of_a_plan_can_leave_it(duck):
    set_up(duck)
    duck.run()
    duck.configure(segments={"paid": segment(PAID | FREE), "free": segment({})})

    assert "registry is empty" in duck.run(code=1).failures["free"]
    assert len(duck.rows("solo.orders", "email")) == 2


@pytest.mark.long
def test_prune_names_a_table_that_the_new_plan_lacks(duck):
    set_up(duck)
    for paid, free in [({"top": None, "leaf": None}, FREE), ({"top": None}, {**FREE, "leaf": None})]:
        duck.configure(segments={"paid": segment(paid), "free": segment(free, models=[], shared=["out_orders"])})
        duck.run()

    assert "Retired tables (1): leaf/days" in duck.cli("prune", "--yes").stdout


@pytest.mark.long
def test_prune_drops_one_workspace_and_lists_it_first(duck):
    set_up(duck, dict.fromkeys(["top", "mid", "leaf"]), None)
    duck.db.insert("out_orders", [("c-top", EARLY, n, "", "") for n in range(10, 15)])
    duck.run()
    set_up(duck, {"top": None}, None)

    assert "no retired workspace top" in duck.cli("prune", "--workspace", "top", "--yes", code=2).stderr
    listing = duck.cli("prune", "--workspace", "LEAF", "--yes").stdout

    assert listing.startswith("Retired workspaces (1): leaf\nRetired locations (1): exports/leaf\n")
    assert places_with(duck, "leaf-bob-note") == set() and order_ids(duck, "mid") == [2]
    assert duck.command("prune", "--yes").json["workspaces"] == ["mid"]


@pytest.mark.long
def test_a_hidden_columns_history_survives_a_move_to_a_new_plan(duck):
    set_up(duck, {"top": None, "leaf": None})
    duck.run()
    stage(duck, [])

    plans = {"free": segment(FREE, hide=HIDE), "gold": segment({"leaf": None}), "paid": segment({"top": None})}
    duck.configure(segments=plans)
    duck.run()

    assert duck.rows("leaf.orders", "email") == [("ann@x.test",), ("bob@x.test",)]
    assert sum("snapshot_orders" in name for name in duck.db.relations()) == 1


@pytest.mark.long
def test_a_global_key_stays_with_its_owner_as_clients_change_plans(duck):
    rows = [("c-elm", EARLY, True, 1), ("c-oak", LATE, False, 1)]
    duck.db.table("out_t", "x__client_id text, x__timestamp time, x__deleted boolean, cp__id int", rows)
    for moved in ([], ["elm"], ["elm", "oak"]):
        homes = {"old": ["top", *({"elm", "oak"} - set(moved))], "new": moved}
        settings = {"global_keys": ["out_t"], "shared": []}
        duck.configure(
            segments={plan: segment(dict.fromkeys(names), **settings) for plan, names in homes.items() if names}
        )
        duck.run()
        duck.db.sql("delete from {s}.out_t")

    assert (duck.rows("elm.t"), duck.rows("oak.t")) == ([], [(1,)])


@pytest.mark.long
def test_the_strictest_plan_holds_for_all_and_a_reset_resets_for_all(duck):
    set_up(duck)
    duck.run()
    stage(duck, ROWS[1:])
    duck.configure(segments={"paid": segment(PAID), "free": segment(FREE, stage_holds=None)})

    ((part, message),) = duck.run("paid", code=1).failures.items()
    assert part == "top/orders" and "outstage_segments.free.stage_holds" in message

    duck.run("free", "--reset", "out_orders")
    duck.run("paid")
    assert order_ids(duck, "top") == [2, 3, 4]


@pytest.mark.long
@pytest.mark.parametrize("move", ["renamed", "new plan"])
def test_prune_spares_the_history_of_a_segment_that_has_not_loaded_yet(duck, move):
    set_up(duck, {"top": None, **FREE}, None)
    duck.run()
    stage(duck, [])
    new = segment({}, workspaces=[{"workspace_id": "other", "client_id": "c-solo"}])
    duck.configure(segments={"new": new} | ({} if move == "renamed" else {"paid": segment({"top": None})}))

    duck.cli("prune", "--yes")
    duck.run()

    assert order_ids(duck, "other") == [5, 6]


@pytest.mark.long
def test_a_reset_spares_a_plan_that_has_stopped_sharing(duck):
    set_up(duck, {"top": None})
    duck.run()
    stage(duck, ROWS[-1:])
    duck.configure(segments={"paid": segment({"top": None}, global_keys=["out_orders"]), "free": segment(FREE)})

    duck.run("free", "--reset", "out_orders")
    duck.run()

    assert (order_ids(duck, "top"), order_ids(duck, "solo")) == ([1], [6])


@pytest.mark.long
def test_a_new_plan_with_a_broken_registry_keeps_the_column_that_it_will_show(duck):
    set_up(duck, None, {**FREE, "top": None}, hide=None)
    duck.run()
    stage(duck, [])

    for parent, code in [("top", 1), (None, 0)]:
        set_up(duck, {"top": parent})
        duck.run(code=code)

    assert duck.rows("top.orders", "email") == [("top@x.test",)]


@pytest.mark.long
def test_a_table_of_deletions_counts_whichever_prefix_another_segment_has(duck):
    duck.db.table("out_eu_orders", ORDERS, ROWS)
    duck.db.table("out_deleted_eu_orders", "x__client_id text, x__timestamp time, cp__id int", [("c-solo", LATE, 5)])
    duck.configure(segments={"a": segment({"top": None}, shared=[], prefix="out_eu_"), "b": segment(FREE, shared=[])})

    duck.run()

    assert duck.rows("solo.eu_orders", "id") == [(6,)]
