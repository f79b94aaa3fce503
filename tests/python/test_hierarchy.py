"""A parent gets its descendants' rows, and loses them first."""

import pytest
from dbt.adapters.sql.connections import SQLConnectionManager

from harness.contents import places_with
from harness.plans import LATE, PAID, break_stage, order_ids, segment, set_up
from harness.s3 import Fault
from harness.statements import refusing


def holders(project, note):
    return {name.replace("/", ".").split(".")[0] for name in places_with(project, note)} - {""}


@pytest.mark.parametrize("load_as", ["table", pytest.param("view", marks=pytest.mark.long)])
def test_a_parent_follows_its_descendants_and_loses_one_even_if_the_load_fails(project, load_as):
    set_up(project, free=None, load_as=load_as)
    project.run()
    assert [order_ids(project, name) for name in PAID] == [[1, 2, 3, 4], [2, 3, 4], [3, 4]]

    project.db.insert("out_orders", [("c-leaf", LATE, 1, "", "the key of top")])
    set_up(project, {**PAID, "solo": "top"}, None, load_as=load_as)
    assert "mid/orders" in project.run("--accept", "out_orders").updated
    assert order_ids(project, "top") == [1, 1, 2, 3, 4, 5, 6]

    break_stage(project)
    set_up(project, {**PAID, "leaf": None, "solo": "top"}, None, load_as=load_as)
    project.run(code=1)
    assert holders(project, "leaf-bob-note") == {"leaf"}
    assert [order_ids(project, name) for name in ("top", "mid")] == [[1, 2, 5, 6], [2]]


@pytest.mark.long
@pytest.mark.parametrize(
    "change",
    [
        {"paid": {"top": None, "leaf": None}},
        {"paid": {"leaf": None}, "load_as": "view"},
        {"hierarchy": False},
        {"paid": {"top": None, "mid": "top"}, "free": {"leaf": None}},
    ],
    ids=["the link retires", "both parents retire", "the setting goes", "the child changes plans"],
)
def test_no_former_parent_keeps_a_childs_rows(duck, change):
    set_up(duck, load_as=change.get("load_as", "table"))
    duck.run()
    set_up(duck, **change)

    duck.run("free" if "free" in change else "paid")

    assert holders(duck, "leaf-bob-note") == {"leaf"}
    assert (2, "ann@x.test", "mid-note") in duck.rows("mid.orders")


@pytest.mark.long
def test_a_cycle_is_refused_and_an_outside_parent_gets_nothing(duck):
    set_up(duck, {**PAID, "top": "leaf"}, None)
    assert duck.run(code=1).part["message"].count("makes a cycle through") == 3
    assert duck.workspace_relations() == {}

    set_up(duck, {"top": None}, {"solo": "top"})
    assert "parent_outside_segment" in duck.run().codes
    assert order_ids(duck, "top") == [1]


@pytest.mark.long
def test_plain_dbt_takes_a_descendant_from_the_tables_and_says_that_files_remain(duck):
    set_up(duck, free=None)
    duck.run()
    set_up(duck, {**PAID, "leaf": None}, None)

    log = duck.dbt("build")

    assert "outstage_workspaces_match_their_slices" in log and "To delete them: outstage run --target dev" in log
    assert duck.rows("top.orders", "id") == [(1,), (2,)]
    assert "tainted_files" not in duck.run().codes and holders(duck, "leaf-bob-note") == {"leaf"}


@pytest.mark.long
@pytest.mark.parametrize("words", [["run"], ["prune", "--yes"]], ids=["its revoke fails", "prune"])
def test_a_reader_that_is_still_to_be_revoked_gets_no_new_descendant(emulated, monkeypatch, words):
    def configure(parents, role):
        paid = segment(parents, files=None, targets=["dev"])
        paid["workspaces"][0]["reader_role"] = role
        emulated.configure(segments={"paid": paid})

    set_up(emulated)
    configure({"top": None, "leaf": "top"}, "old")
    emulated.run()
    configure({"top": None, "solo": "top"}, "new")

    with refusing(monkeypatch, r"revoke \w+ on \w+ \S+TOP\S*", "Insufficient privileges"):
        emulated.cli(*words, code=1)

    assert emulated.rows("top.orders", "id") == [(1,)]
    emulated.run()
    assert emulated.rows("top.orders", "id") == [(1,), (5,), (6,)]


@pytest.mark.long
def test_a_former_location_gets_no_new_descendant(duck):
    set_up(duck, {"top": None, "leaf": "top"}, None)
    duck.run()
    paid = segment({"top": None, "solo": "top"})
    paid["workspaces"][0]["files_url"] = "./exports/elsewhere"
    duck.configure(segments={"paid": paid})

    duck.run()

    assert not [place for place in places_with(duck, "solo-cy", "leaf-bob") if place.startswith("top/")]


@pytest.mark.long
def test_a_state_that_has_lost_its_hierarchy_leaves_no_view_wide(duck):
    set_up(duck, free=None, load_as="view")
    duck.run()
    duck.db.sql("drop table {s}.outstage_workspaces")
    set_up(duck, free=None, load_as="view", hierarchy=False)
    duck.dbt("run-operation", "outstage.rebuild_state")

    duck.run()

    assert order_ids(duck, "top") == [1]


@pytest.mark.long
def test_a_steady_run_of_views_has_as_many_statements_for_5000_workspaces_as_for_50(duck, monkeypatch):
    add_query, statements, counts = SQLConnectionManager.add_query, [], []

    def record(self, sql, *arguments, **options):
        statements.extend(sql.split(";\n"))
        return add_query(self, sql, *arguments, **options)

    monkeypatch.setattr(SQLConnectionManager, "add_query", record)
    for size in (50, 5000):
        # 5 resellers, 20 branches, and the rest below those.
        tenants = [
            {"client_id": f"c-{n}", "parent_workspace_id": (n >= 5 and f"c-{n % 5 if n < 25 else 5 + n % 20}") or None}
            for n in range(size)
        ]
        duck.db.table("out_orders", "x__client_id text, id int", [(f"c-{n}", n) for n in range(size)])
        settings = {"client_ids": "text", "hierarchy": True, "load_as": "view"}
        duck.configure(segments={"c": {"workspaces": duck.registry(*tenants), **settings}})
        duck.run()
        assert duck.rows("c_0.orders") == sorted(((n,) for n in range(0, size, 5)), key=repr)

        duck.db.sql("update {s}.out_orders set id = -id")
        statements.clear()
        assert len(duck.run().updated) == size
        counts.append(len(statements))

    assert counts[0] == counts[1]


@pytest.mark.long
def test_a_parent_keeps_its_own_rows_of_an_object_that_has_left_the_stage(duck):
    set_up(duck, free=None)
    duck.run()
    duck.db.sql("drop table {s}.out_orders")
    duck.run()
    set_up(duck, {**PAID, "leaf": None}, None)

    duck.run()

    assert [order_ids(duck, name) for name in PAID] == [[1, 2], [2], [3, 4]]


@pytest.mark.long
def test_files_that_must_go_and_are_out_of_reach_fail_every_run_until_they_are_gone(duck, s3):
    settings = {"free": None, "files": {"url": s3.url, "targets": ["dev"]}}
    set_up(duck, **settings)
    duck.run()
    set_up(duck, {"mid": None, "leaf": "mid"}, **settings)
    s3.faults = [Fault("/top/|delete", 403, code="AccessDenied")]

    for _ in range(2):
        assert f"{s3.url}/top" in duck.run(code=1).failures["top/manifest.json"]

    s3.faults = []
    duck.run()
    assert [row[0] for row in s3.reader("top").rows("orders")] == [1] and len(s3.keys("top/")) == 3
