"""A hidden column reaches none of a segment's snapshots, workspaces and files."""

import pytest

from harness.contents import contents, places_with
from harness.plans import (
    EARLY,
    FREE,
    HIDE,
    LATE,
    ROWS,
    break_stage,
    filed,
    order_ids,
    segment,
    set_up,
    stage,
)
from harness.recipient import traces_of

SOLO = [(5, "solo-ann-note"), (6, "solo-cy-note")]


@pytest.mark.parametrize("load_as", ["table", pytest.param("view", marks=pytest.mark.long)])
def test_hiding_a_column_purges_it_everywhere_even_if_the_load_fails(project, load_as):
    settings = {"paid": None, "load_as": load_as}
    set_up(project, free={**FREE, "leaf": None}, hide=None, **settings)
    project.run()
    set_up(project, hide=None, **settings)
    project.db.insert("out_orders", [("c-leaf", LATE, 7, "new@x.test", "after it retired")])
    project.run()

    stage(project, [])
    break_stage(project)
    set_up(project, hide={"OUT_ORDERS": ["A__Email"]}, **settings)
    project.run(code=1)

    assert places_with(project, "@x.test") == set()
    assert project.rows("solo.orders") == SOLO == filed(project, "solo")
    assert project.rows("leaf.orders") == [(3, "leaf-ann-note"), (4, "leaf-bob-note")]

    stage(project, [("c-solo", LATE, 8, "dee@x.test", "new")])
    project.run()
    assert order_ids(project, "solo") == [5, 6, 8] and places_with(project, "@x.test") == set()


@pytest.mark.long
def test_hiding_needs_no_sound_registry_and_a_dry_run_purges_nothing(duck):
    set_up(duck, paid=None, hide=None)
    duck.run()
    before = contents(duck)
    set_up(duck, paid=None)
    assert "solo/orders" in duck.run("--dry-run").updated
    assert contents(duck) == before

    set_up(duck, paid=None, free={"solo": "solo"})

    assert "cycle" in duck.run(code=1).part["message"]
    assert places_with(duck, "@x.test") == set()


@pytest.mark.long
def test_a_mistake_in_hide_publishes_nothing_of_the_object(duck):
    cases = {
        "top": ({"out_order": ["a__email"]}, "hide names out_order, which the segment does not publish"),
        "mid": ({"out_orders": ["a__emial"]}, "Did you mean a__email?"),
        "leaf": ({"out_orders": ["id"]}, "cp__id, which is part of its key"),
    }
    set_up(duck)
    duck.configure(segments={name: segment({name: None}, hide=hide) for name, (hide, _) in cases.items()})

    exports = duck.run(code=1).exports

    assert [name for name, (_, cause) in cases.items() if cause not in exports[name]["message"]] == []
    assert places_with(duck, "@x.test") == set()


@pytest.mark.long
@pytest.mark.parametrize("broken", ["out_bad", "tenants"])
def test_a_failed_build_holds_up_no_purge(duck, broken):
    set_up(duck, paid=None, hide=None)
    duck.run()
    duck.write(f"models/{broken}.sql", "select missing from nowhere")
    settings = {"models": [broken]} if broken == "out_bad" else {"workspaces": {"model": broken}}
    set_up(duck, paid=None, **settings)

    duck.run("--build", code=1)

    assert places_with(duck, "@x.test") == set()


@pytest.mark.long
@pytest.mark.parametrize("lost", [None, "fields", "objects"])
def test_a_retired_table_loses_the_column_and_is_whole_when_it_returns(duck, lost):
    for free in ({**FREE, "leaf": None}, FREE):
        set_up(duck, paid=None, free=free, hide=None)
        duck.run()
    if lost:
        duck.db.sql(f"drop table {{s}}.outstage_{lost}")
        duck.dbt("run-operation", "outstage.rebuild_state")

    set_up(duck, paid=None)
    duck.run()
    assert places_with(duck, "@x.test") == set()

    set_up(duck, paid=None, free={**FREE, "leaf": None}, hide=None)
    duck.run()
    assert order_ids(duck, "leaf") == [3, 4] and len(duck.rows("leaf.orders", "email")) == 2


@pytest.mark.long
def test_the_view_of_a_client_that_has_moved_keeps_no_old_snapshot(duck):
    def run(paid, free, **settings):
        common = {"load_as": "view", "models": []}
        paid = segment(paid, shared=["out_days", "out_orders"], **common, **settings)
        duck.configure(segments={"paid": paid, "free": segment(free, **common)})
        duck.run()

    set_up(duck)
    run({"top": None, **FREE}, {"mid": None})
    run({"top": None}, {"mid": None, **FREE})

    run({"top": None}, {"mid": None, **FREE}, hide=HIDE)

    assert places_with(duck, "@x.test") == set()


@pytest.mark.long
def test_names_are_folded_alike_wherever_they_stand(duck):
    columns = 'x__client_id text, x__timestamp time, cp__id int, "a__İsim" text, "a__ΟΔΟΣ" text'
    duck.db.table('"out_İşlem"', columns, [("c-solo", EARLY, 1, "a-name", "a-street")])
    set_up(duck, paid=None, hide=None)
    duck.run()
    duck.db.insert('"out_İşlem"', [("c-other", LATE, 1, "", "")])
    set_up(duck, paid=None, hide={"out_İşlem": ["a__İsim", "a__ΟΔΟΣ"]}, global_keys=["out_İşlem"], max_shrink=1)

    duck.run()

    assert duck.rows('solo."işlem"') == [] and traces_of(duck.folder / "exports", ["a-name", "a-street"]) == set()


@pytest.mark.long
def test_a_keyless_row_that_was_stored_without_the_column_returns_with_it_once(duck):
    for rows, hide in [(ROWS, HIDE), ([], None), (ROWS[-1:] * 2, None)]:
        set_up(duck, paid=None, hide=hide)
        stage(duck, rows, key="id")
        duck.run()

    assert duck.rows("solo.orders", "id, email") == [(5, None), (6, "cy@x.test"), (6, "cy@x.test")]
