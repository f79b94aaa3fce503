"""Under overlap_minutes, a load reads only recent rows."""

import pytest

from harness.statements import sent

OLD, SEEN, NEW = "2020-01-01 00:00:00", "2026-03-04 10:00:00", "2026-03-05 10:00:00"


def set_up(project, key="cp__id", time="time"):
    project.db.table("out_t", f"x__client_id text, x__timestamp {time}, {key} int", [("elm", SEEN, 1)])
    project.configure(segments={"c": {"workspaces": ["elm", "oak"], "stage_holds": "changes", "overlap_minutes": 60}})
    project.run()


@pytest.mark.parametrize(("key", "time"), [("cp__id", "time"), pytest.param("id", "zoned", marks=pytest.mark.long)])
def test_before_the_bound_only_a_new_clients_rows_and_faulty_ones_count(duck, key, time):
    set_up(duck, key, time)
    duck.db.insert("out_t", [("elm", OLD, 2), ("oak", OLD, 3), ("elm", NEW, 4)])
    duck.run()
    assert (duck.rows("elm.t"), duck.rows("oak.t")) == ([(1,), (4,)], [(3,)])
    assert duck.run("--full").updated == ["elm/t"]

    duck.db.insert("out_t", [("elm", None, 5)])
    assert "1 row with a null x__timestamp" in duck.run(code=1).failures["elm/t"]


@pytest.mark.long
def test_snowflake_gets_literal_bounds_on_the_snapshot(emulated):
    set_up(emulated)
    emulated.db.insert("out_t", [("elm", NEW, 2)])
    sent(emulated, "")

    emulated.run()

    writes = sent(emulated, r"(delete|insert into \S+slices).* from \S+_snapshot_")
    assert len(writes) == 2 and all("x__bucket in ('" in text for text in writes)


@pytest.mark.long
def test_a_client_id_that_no_literal_can_hold_is_still_replaced(duck):
    duck.configure(segments={"c": {"workspaces": ["elm"]}})
    for n in (1, 2):
        duck.db.sql(f"create or replace table {{s}}.out_t as select 'e' || chr(0) || 'lm' as x__client_id, {n} as n")
        duck.run()

    snapshot = duck.db.value("select snapshot_name from {s}.outstage_objects")
    assert duck.db.sql(f"select n from {{s}}.{snapshot}") == [(2,)] and duck.rows("elm.t") == []
