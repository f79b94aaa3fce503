"""outstage withdraw, for the hour when wrong data has gone out."""

import pytest

from harness.contents import contents, places_with
from harness.plans import FREE, LATE, PAID, filed, order_ids, segment, set_up


def exposed(project):
    return {place for place in places_with(project, "-note") if "snapshot" not in place}


@pytest.mark.parametrize("load_as", ["table", pytest.param("view", marks=pytest.mark.long)])
def test_an_object_leaves_every_copy_and_is_held_until_it_is_accepted(project, load_as):
    set_up(project, load_as=load_as)
    project.run()
    project.db.insert("out_orders", [("c-top", LATE, 9, "", "a previous file's-note")])
    set_up(project, {"top": None, "mid": "top"}, load_as=load_as)
    project.run()

    printed = project.cli("withdraw", "OUT_ORDERS", "--yes").stdout

    assert exposed(project) == set() and filed(project, "top") == [] and filed(project, "top", "days") == [(7,)]
    assert "paid: files exports/top: 3 rows, 2 files deleted" in printed and "run --accept out_orders" in printed
    assert project.summaries()[-2:] == [("free:withdraw", "Success"), ("paid:withdraw", "Success")]
    held = project.run(code=1)
    assert set(held.failures) == {"top/orders", "mid/orders", "solo/orders"} and exposed(project) == set()
    assert held.parts["top/orders"]["code"] == "withdrawn"

    project.run("--accept", "out_orders")
    assert [order_ids(project, name) for name in ("top", "solo", "leaf")] == [[1, 2, 9], [5, 6], []]
    assert project.run().updated == []


@pytest.mark.long
def test_it_asks_first_and_knows_its_objects_and_plain_dbt_keeps_the_hold(duck):
    set_up(duck, free=None)
    duck.run()
    before = contents(duck)

    assert "Choose from: out_days, out_orders" in duck.cli("withdraw", "orders", "--yes", code=2).stderr
    assert "Nothing was changed" in duck.cli("withdraw", "out_orders", code=1, stdin="n\n").stderr
    assert contents(duck) == before

    duck.cli("withdraw", "out_orders", stdin="y\n")
    assert "it was withdrawn" in duck.dbt("run", succeeds=False) and exposed(duck) == set()
    duck.run("--reset", "out_orders")
    assert [order_ids(duck, name) for name in PAID] == [[1, 2, 3, 4], [2, 3, 4], [3, 4]]


@pytest.mark.long
def test_a_withdrawal_ends_only_for_the_snapshot_that_is_accepted_and_holds_a_renamed_segment(duck):
    set_up(duck)
    paid = segment({"top": None}, global_keys=["out_orders"])
    duck.configure(segments={"paid": paid, "free": segment(FREE)})
    duck.run()
    duck.cli("withdraw", "out_orders", "--yes")

    duck.run("paid", "--reset", "out_orders")

    for name in ("free", "renamed"):
        duck.configure(segments={"paid": paid, name: segment(FREE)})
        assert list(duck.run(code=1).failures) == ["solo/orders"]
    duck.run("--accept", "out_orders")
    assert duck.run().updated == [] and order_ids(duck, "solo") == [5, 6]
