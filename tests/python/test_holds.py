"""Loads that have two readings, of which one would leak, lose or double rows."""

import re
import shlex

import pytest

from harness.contents import contents, is_workspace, places_with

VERSIONS = "x__client_id text, x__timestamp time, x__deleted boolean, cp__id int, note text"
EARLY, LATE = "2026-03-05 11:00:00", "2026-03-05 11:30:00"


def segment(project, workspaces=("elm", "oak"), **settings):
    project.configure(segments={"c": {"workspaces": list(workspaces), **settings}})


def holds(result):
    assert all(part["held"] for part in result.parts.values() if part["status"] == "Fail"), result.failures
    return {name: result.parts[name]["code"] for name in result.failures}


def pasted(message):
    return shlex.split(re.search(r"let it through once: outstage run (.*)", message)[1])


@pytest.mark.snowflake_too
def test_a_mistyped_join_is_held_and_its_revert_is_not(project):
    clients = ["ash", "elm", "oak"]
    project.db.table("accounts", "id text", [(client,) for client in clients])
    project.db.table("orders", "id int, account_id text", [(n, clients[n % 3]) for n in range(99)])

    def deploy(condition):
        project.db.sql(
            "create or replace view {s}.out_orders as select a.id as x__client_id, o.id as cp__id"
            f" from {{s}}.orders as o inner join {{s}}.accounts as a on o.account_id = {condition}"
        )

    deploy("a.id")
    segment(project, clients, load_as="view", workspace_summary=True)
    project.run()
    deploy("o.account_id")

    failures = project.run(code=1).failures

    assert sorted(failures) == [f"{client}/orders" for client in clients]
    assert "of the 198 rows that this load adds, 198 would go to another client" in failures["elm/orders"]
    assert "gives 99 keys to several" in failures["elm/orders"] and "[cp__id: 0]" in failures["elm/orders"]
    assert project.rows("elm.orders") == sorted(((n,) for n in range(1, 99, 3)), key=repr)
    assert not re.search("ash|oak|cp__id", repr(project.rows("elm.export_summary", "message, files")))
    deploy("a.id")
    assert project.run().updated == []


def test_an_emptied_client_is_held_alone_unless_its_rows_are_deleted_or_may_go(duck):
    names = ["lost", "deleted", "monthly", "merged"]
    for name in names:
        rows = [("elm" if n < 20 else "oak", False, n) for n in range(100)]
        duck.db.table(f"out_{name}", "x__client_id text, x__deleted boolean, n int", rows)
    segment(duck, max_shrink={"OUT_Monthly": 1})
    duck.run()
    duck.db.sql("""
        delete from {s}.out_lost where n <= 20; delete from {s}.out_monthly;
        update {s}.out_deleted set x__deleted = n < 90; update {s}.out_merged set x__client_id = 'oak'""")

    result = duck.run(code=1)

    assert holds(result) == dict.fromkeys(["elm/lost", "elm/merged", "oak/merged"], "client_emptied")
    assert "takes all 20 rows from 1 client, such as 'elm'" in result.failures["elm/lost"]
    assert [len(duck.rows(f"elm.{name}")) for name in names] == [20, 0, 0, 20]
    assert [len(duck.rows(f"oak.{name}")) for name in names] == [79, 10, 0, 80]
    assert set(duck.run(*pasted(result.failures["elm/lost"]), code=1).failures) == {"elm/merged", "oak/merged"}
    assert duck.rows("elm.lost") == []


@pytest.mark.snowflake_too
@pytest.mark.postgres_too
def test_a_tie_is_held_until_it_is_ordered_or_accepted(project):
    columns, old = f"{VERSIONS}, seq int", [("elm", EARLY, False, 1, "old", 1), ("oak", EARLY, False, 2, "own", 1)]
    deletion, live = ("elm", LATE, True, 1, "z", 2), ("elm", LATE, False, 1, "z", 2)
    for name in ("deleted", "live"):
        project.db.table(f"out_{name}", columns, old)
    segment(project, stage_holds="changes")
    project.run()
    new = [("elm", LATE, False, 1, "new", 3), ("oak", LATE, False, 2, "later", 2)]
    project.db.insert("out_deleted", [deletion, *new])
    project.db.insert("out_live", [live, *new])
    project.db.table("out_first", columns, [live, *new])

    result = project.run(code=1)

    assert holds(result) == {f"elm/{name}": "tied_versions" for name in ("deleted", "first", "live")}
    assert all("[cp__id: 1]" in message and "c.order_by" in message for message in result.failures.values())
    assert project.rows("elm.live", "note") == [("old",)] and project.rows("oak.first", "note") == [("later",)]

    order_by, hide = {"out_deleted": "x__deleted", "OUT_LIVE": "Seq desc"}, {"out_live": ["seq"]}
    segment(project, stage_holds="changes", order_by=order_by, hide=hide)
    project.run("--accept", "out_first")
    assert [project.rows(f"elm.{name}", "note") for name in ("deleted", "live", "first")] == [
        [("new",)],
        [("new",)],
        [("z",)],
    ]

    # An accepted tie is not asked again, even in a new shape. A new order counts though the stage is the same.
    project.db.sql("alter table {s}.out_first add column extra int")
    segment(project, stage_holds="changes", order_by={**order_by, "OUT_LIVE": "seq"}, hide=hide)
    project.run()
    assert project.rows("elm.live", "note") == [("z",)]


def test_where_a_key_has_one_owner_two_live_versions_tie_and_a_move_does_not(duck):
    moved = [("elm", LATE, True, 1, "", 9), ("oak", LATE, False, 1, "moved", 1)]
    duck.db.table("out_moved", f"{VERSIONS}, seq int", moved)
    duck.db.table(
        "out_both", f"{VERSIONS}, seq int", [("elm", LATE, False, 2, "elm's", 2), ("oak", LATE, False, 2, "", 1)]
    )
    settings = {"stage_holds": "changes", "global_keys": ["out_moved", "out_both"]}
    segment(duck, **settings)
    assert holds(duck.run(code=1)) == {"elm/both": "tied_versions", "oak/both": "tied_versions"}

    duck.db.insert("out_both", moved)
    segment(duck, **settings, order_by={"out_both": "seq desc"})
    duck.run()
    assert (duck.rows("elm.both", "note"), duck.rows("oak.both", "note")) == ([("elm's",)], [("moved",)])


def test_order_by_names_a_column_and_is_one_for_a_shared_snapshot(duck):
    for name in ("a", "b"):
        duck.db.table(f"out_{name}", VERSIONS, [("elm", EARLY, False, 1, "")])
    plans = {"one": ("elm", {"out_a": "sequence", "out_b": "note"}), "two": ("oak", {"out_b": "note desc"})}
    duck.configure(segments={name: {"workspaces": [w], "order_by": order} for name, (w, order) in plans.items()})

    failures = duck.run(code=1).failures

    assert sorted(failures) == ["elm/a", "elm/b", "oak/b"]
    assert "which is no column of it" in failures["elm/a"] and "Give them the same" in failures["oak/b"]


@pytest.mark.snowflake_too
def test_a_renamed_column_is_held_and_then_carries_its_history(project):
    def stage(columns, time, key):
        for name, prefix in [("keyed", "cp__"), ("log", "")]:
            rows = [(client, time, key, f"note {key}") for client in ("elm", "oak")]
            project.db.table(f"out_{name}", f"x__client_id text, x__timestamp time, {prefix}{columns}", rows)

    stage("id int, a__note text", EARLY, 1)
    segment(project, stage_holds="changes")
    project.run()
    stage("id int, a__remark text", LATE, 2)
    message = project.run(code=1).failures["elm/log"]
    assert "c.renamed_columns, as in {out_log: {note: remark}}" in message.lower()

    stage("serial int, a__remark text", LATE, 2)
    renamed = {
        "out_keyed": {"cp__id": "cp__serial", "A__NOTE": "a__remark"},
        "out_log": {"id": "serial", "note": "remark"},
    }
    segment(project, ["elm"], stage_holds="changes", renamed_columns=renamed)
    project.run()
    both = [(1, "note 1"), (2, "note 2")]
    assert project.rows("elm.keyed", "serial, remark") == project.rows("elm.log", "serial, remark") == both

    # The retired workspace still has the old name.
    hide = {name: ["remark"] for name in renamed}
    segment(project, ["elm"], stage_holds="changes", renamed_columns=renamed, hide=hide)
    project.run()
    assert places_with(project, "note 1") == set()


def test_a_key_that_gains_an_owner_asks_once_or_goes_by_global_keys(duck):
    for name in ("moved", "shared"):
        duck.db.table(f"out_{name}", VERSIONS, [("elm", EARLY, False, 1, "a"), ("elm", EARLY, False, 2, "b")])
    segment(duck, stage_holds="changes")
    duck.run()
    for name in ("moved", "shared"):
        duck.db.table(f"out_{name}", VERSIONS, [("oak", LATE, False, 1, "c")])

    result = duck.run(code=1)

    assert holds(result) == {"oak/moved": "key_gains_owner", "oak/shared": "key_gains_owner"}
    assert "c.global_keys to [out_moved]" in result.failures["oak/moved"]
    segment(duck, stage_holds="changes", global_keys=["out_moved"])
    duck.run("--accept", "out_shared")
    duck.db.insert("out_shared", [("oak", LATE, False, 2, "d")])
    duck.run()
    assert [duck.rows(f"elm.{name}", "note") for name in ("moved", "shared")] == [[("b",)], [("a",), ("b",)]]


@pytest.mark.snowflake_too
def test_a_null_key_stops_its_own_client_from_the_first_load_on(project):
    project.db.table("out_t", VERSIONS, [("elm", EARLY, False, None, "bad"), ("oak", EARLY, False, 1, "a")])
    segment(project, load_as="view")
    result = project.run(code=1)
    assert list(result.failures) == ["elm/t"] and not result.parts["elm/t"]["held"]
    assert project.workspace_relations() == {"oak.t": "view"}

    project.db.sql("update {s}.out_t set cp__id = 2 where cp__id is null")
    project.db.insert("out_t", [("oak", None, False, 3, "bad"), ("oak", LATE, False, 4, "waits")])
    assert list(project.run(code=1).failures) == ["oak/t"]
    assert (project.rows("elm.t"), project.rows("oak.t")) == ([(2, "bad")], [(1, "a")])


@pytest.mark.long
def test_a_deletion_that_can_remove_nothing_for_want_of_a_key_is_held(duck):
    duck.db.table("out_t", VERSIONS.replace("cp__", ""), [("elm", EARLY, False, 1, ""), ("elm", LATE, True, 1, "")])
    segment(duck)
    assert holds(duck.run(code=1)) == {"elm/t": "idle_deletions"}

    segment(duck, grain={"out_t": ["id"]})
    duck.run("--reset", "out_t")
    assert duck.rows("elm.t") == []


@pytest.mark.long
def test_without_strict_the_holds_only_warn(duck):
    def stage(shift, clients):
        rows = [(clients[(n + shift) % len(clients)], LATE if shift else EARLY, False, n, "") for n in range(60)]
        duck.db.table("out_keyed", VERSIONS, [*rows, (*rows[0][:-1], "tied" * shift)])
        duck.db.table("out_whole", "x__client_id text, n int", [(row[0], row[3]) for row in rows[: 60 - 20 * shift]])

    stage(0, ["elm", "oak", "ash"])
    segment(duck, ["elm", "ash", {"workspace_id": "one", "client_id": "oak"}], strict=False)
    duck.run()
    before = contents(duck, is_workspace)
    stage(1, ["oak", "elm"])
    segment(duck, ["oak", "ash", {"workspace_id": "one", "client_id": "elm"}], strict=False)

    codes = duck.run().codes

    assert codes >= {"rows_change_hands", "key_gains_owner", "tied_versions", "client_emptied", "handover"}
    assert contents(duck, is_workspace)["one.whole"] != before["one.whole"] and duck.rows("ash.whole") == []
    assert "handover" not in duck.run().codes


def orders_of_three(project, count):
    clients = ["ash", "elm", "oak"]
    project.db.table("out_t", VERSIONS, [(clients[n % 3], EARLY, False, n, f"order {n}") for n in range(count)])
    segment(project, clients)
    project.run()
    return clients


@pytest.mark.snowflake_too
def test_a_cross_join_that_only_appends_new_keys_is_held(project):
    clients = orders_of_three(project, 90)
    project.db.insert("out_t", [(client, LATE, False, n, f"order {n}") for n in range(90, 99) for client in clients])

    assert holds(project.run(code=1)) == {f"{client}/t": "key_gains_owner" for client in clients}


@pytest.mark.long
def test_running_again_does_not_pass_a_key_that_gains_an_owner(duck):
    orders_of_three(duck, 900)
    duck.db.insert("out_t", [(client, LATE, False, n, "paid") for n in range(0, 90, 3) for client in ("ash", "elm")])
    duck.db.insert("out_t", [(client, LATE, False, 1000, "new") for client in ("ash", "oak")])

    for _ in range(2):
        assert "elm/t" in holds(duck.run(code=1))


@pytest.mark.long
def test_clients_that_would_split_an_emptied_ones_rows_are_held_with_it(project):
    clients = ["ash", "elm", "oak"]
    project.db.table("out_t", "x__client_id text, cp__id int", [(clients[n // 100], n) for n in range(300)])
    segment(project, clients)
    project.run()
    project.db.sql(
        "update {s}.out_t set x__client_id = case when cp__id < 50 then 'elm' else 'oak' end where cp__id < 100"
    )

    assert holds(project.run(code=1)) == {f"{client}/t": "client_emptied" for client in clients}


@pytest.mark.long
def test_growth_is_not_held_for_the_few_values_that_only_another_client_had(duck):
    def orders(first, elms, oaks):
        products = [*(("elm", product) for product in elms), *(("oak", product) for product in oaks)]
        return [(client, first + n, product) for n, (client, product) in enumerate(products)]

    duck.db.table("out_t", "x__client_id text, cp__id int, product text", orders(0, "ab" * 50, "cd" * 50))
    segment(duck)
    duck.run()
    duck.db.insert("out_t", orders(1000, "a" * 90 + "c" * 10, "c" * 90 + "a" * 10))

    duck.run()

    assert len(duck.rows("elm.t")) == 200
