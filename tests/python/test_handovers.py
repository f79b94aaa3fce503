"""A workspace, role, share or location that passes from one client to another."""

import pytest

from harness.contents import places_with
from harness.recipient import folder_reader
from harness.statements import refusing, sent

FILES = {"url": "exports", "targets": ["dev"]}


def set_up(project, *workspaces, **settings):
    if ".out_t" not in project.db.relations():
        clients = ["ann.lee", "ann-lee", "x東京", "x大阪", "elm", "oak", "ash"]
        project.db.table("out_t", "x__client_id text, note text", [(client, f"<{client}>") for client in clients])
    segment = {"workspaces": list(workspaces), "client_ids": "text", "targets": ["dev"], **settings}
    project.configure(segments={"c": segment})


def held(result):
    assert {result.parts[name]["code"] for name in result.failures} == {"handover"}
    return sorted({name.partition("/")[0] for name in result.failures})


def filed(project, folder):
    return folder_reader(project.folder / "exports" / folder).rows("t")


def outside_snapshots(project, *notes):
    return {place for place in places_with(project, *notes) if "snapshot" not in place}


def test_a_newcomer_with_a_leavers_workspace_id_waits_for_accept(duck):
    set_up(duck, "ann.lee", "x東京", "elm", files=FILES)
    duck.run()
    set_up(duck, "x東京", "elm", files=FILES)
    duck.run()
    set_up(duck, "ann-lee", "x大阪", "elm", files=FILES)

    for _ in range(2):
        result = duck.run(code=1)
        assert held(result) == ["ann_lee", "x__"]
        assert outside_snapshots(duck, "<ann.lee>", "<ann-lee>", "<x東京>", "<x大阪>") == set()
    assert "from the client 'ann.lee' to 'ann-lee'" in result.failures["ann_lee/t"]
    assert result.failures["ann_lee/t"].endswith("outstage run c --accept ann_lee")

    assert held(duck.run("--accept", "ANN_LEE", code=1)) == ["x__"]
    assert duck.rows("ann_lee.t") == filed(duck, "ann_lee") == [("<ann-lee>",)]

    # Erasing the leaver takes its ID out of the hold, which stays.
    duck.db.sql("delete from {s}.out_t where x__client_id = 'x東京'")
    duck.cli("erase", "--client", "x東京", "--yes")
    assert held(duck.run(code=1)) == ["x__"] and places_with(duck, "x東京") == set()


@pytest.mark.parametrize("load_as", ["view", "none"])
def test_swapped_client_ids_reach_no_workspace_or_parent_and_swap_back_unasked(duck, load_as):
    def registry(one, two):
        workspaces = [
            {"workspace_id": "top", "client_id": "ash"},
            {"workspace_id": "one", "client_id": one, "parent_workspace_id": "top"},
            {"workspace_id": "two", "client_id": two},
        ]
        set_up(duck, *workspaces, hierarchy=True, load_as=load_as, files=FILES)

    registry("elm", "oak")
    duck.run()
    registry("oak", "elm")

    assert held(duck.run(code=1)) == ["one", "top", "two"]

    assert outside_snapshots(duck, "<elm>", "<oak>") == set() and filed(duck, "top") == [("<ash>",)]
    registry("elm", "oak")
    duck.run()
    assert (filed(duck, "top"), filed(duck, "two")) == ([("<ash>",), ("<elm>",)], [("<oak>",)])


@pytest.mark.long
def test_a_leavers_location_is_emptied_and_a_corrected_one_needs_no_accept(duck):
    set_up(duck, "elm", "ash", files=FILES)
    duck.run()
    set_up(duck, {"client_id": "oak", "files_url": "./exports/elm"}, "ash", files=FILES)

    result = duck.run(code=1)

    assert held(result) == ["oak"] and "The location exports/elm would pass" in result.failures["oak/t"]
    assert outside_snapshots(duck, "<elm>", "<oak>") == {"elm.t"}
    set_up(duck, "oak", "ash", files=FILES)
    duck.run()
    assert filed(duck, "oak") == [("<oak>",)]


def test_a_role_or_share_that_had_another_client_is_held_and_one_that_several_share_is_not(duck):
    def registry(**readers):
        set_up(duck, *({"client_id": client, **given} for client, given in readers.items()))

    role, share = {"reader_role": "r"}, {"snowflake_share": "s"}
    registry(elm=role, oak=share)
    duck.run()
    registry(elm=role, oak={})
    duck.run()

    registry(elm=role, oak=role, ash=share)
    assert held(duck.run(code=1)) == ["ash", "oak"]
    duck.run("--accept", "oak", "--accept", "ash")
    registry(elm=role, oak=role, ash=role)
    assert duck.run().codes >= {"shared_reader_role"}

    registry(**{client: {"reader_role": "new"} for client in ("elm", "oak", "ash")})
    assert held(duck.run(code=1)) == ["elm", "oak"]
    duck.run("--accept", "oak")


@pytest.mark.long
def test_a_schema_that_changes_hands_loses_every_grant_and_the_run_fails_until_it_has(emulated, monkeypatch):
    set_up(emulated, {"workspace_id": "one", "client_id": "elm", "reader_role": "r"})
    emulated.run()
    schema = "db_{s}.{s}_one"
    for grant in [
        f"usage on schema {schema} to role by_hand",
        f"usage on schema {schema} to share outside",
        f"create table on schema {schema} to role loader",
        f"select on future materialized views in schema {schema} to database role db_{{s}}.readers",
        f"select on future tables in schema {schema} to role by_hand",
    ]:
        emulated.db.sql(f"grant {grant}")
    set_up(emulated, {"workspace_id": "one", "client_id": "oak", "reader_role": "r"})

    with refusing(monkeypatch, r"revoke(?= select on future)", "Insufficient privileges"):
        assert "Insufficient privileges" in emulated.run("--accept", "one", code=1).failures["one/t"]
    assert emulated.rows("one.t") == []
    sent(emulated, "")
    emulated.run()

    statements = sent(emulated, "revoke|create or replace transient")
    assert statements[0].endswith("on future materialized views in schema db.one from database role db.readers cascade")
    assert [row[-1] for row in emulated.db.sql(f"show grants on schema {schema}")] == ["LOADER", "LOADER", "R"]
    assert emulated.db.sql(f"show future grants in schema {schema}") == []
    assert emulated.rows("one.t") == [("<oak>",)]


@pytest.mark.long
def test_a_parent_with_no_client_is_a_customer_too(duck):
    def registry(one, top_role, ash_role):
        top, child = (
            {"workspace_id": "top", "reader_role": top_role},
            {"client_id": "oak", "parent_workspace_id": "top"},
        )
        set_up(duck, one, top, child, {"client_id": "ash", "reader_role": ash_role}, hierarchy=True, files=FILES)

    elm = {"workspace_id": "one", "client_id": "elm"}
    registry(elm, "reseller", "ashs")
    duck.run()
    registry(elm, "ashs", "reseller")
    assert held(duck.run(code=1)) == ["ash", "top"]

    set_up(
        duck, {"workspace_id": "one"}, {"client_id": "oak", "parent_workspace_id": "one"}, hierarchy=True, files=FILES
    )
    assert held(duck.run(code=1)) == ["one"] and duck.rows("one.t") == []
    assert not folder_reader(duck.folder / "exports/one").tables


@pytest.mark.long
def test_prune_frees_the_places_of_the_clients_that_it_drops_and_no_others(duck):
    moved = {"client_id": "elm", "files_url": "./exports/new"}
    for workspaces in (["ann.lee", "elm"], ["elm"], ["ann.lee", moved], [moved]):
        set_up(duck, *workspaces, files=FILES)
        duck.run()

    duck.cli("prune", "--yes")

    set_up(duck, "ann-lee", moved, {"client_id": "oak", "files_url": "./exports/elm"}, files=FILES)
    assert held(duck.run(code=1)) == ["oak"]
