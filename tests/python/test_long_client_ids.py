"""Long client IDs that share a prefix, whose snapshots are sorted by a hash."""

import pytest

from harness.contents import places_with
from harness.plans import EARLY, LATE, ORDERS, filed

TOP, LEAF, SOLO = (f"customer_account_{name}" for name in ("top", "lëaf's", "solo"))


def set_up(project, **settings):
    workspaces = [
        {"workspace_id": "top", "client_id": TOP},
        {"workspace_id": "leaf", "client_id": LEAF, "parent_workspace_id": "top"},
        {"workspace_id": "solo", "client_id": SOLO},
    ]
    common = {"client_ids": "text", "hierarchy": True, "files": {"url": "exports", "targets": ["dev"]}}
    project.configure(segments={"c": {"workspaces": workspaces, **common, **settings}})


def stage(project):
    rows = [(client, EARLY, n, f"{n}@x.test", f"note{n}") for n, client in enumerate([TOP, LEAF, SOLO])]
    project.db.table("out_orders", ORDERS, rows)
    project.db.table("out_sums", "x__client_id text, n int", [(TOP, 0), (LEAF, 1), (SOLO, 2)])


@pytest.mark.long
def test_a_view_reads_only_its_clients_part_of_the_snapshot(duck):
    clients = [f"customer_account_of_acme_{n:05}" for n in range(4)]
    duck.db.sql(
        "create table {s}.out_t as select 'customer_account_of_acme_0000' || n % 4 as x__client_id, n"
        " from range(600000) as numbers(n)"
    )
    duck.configure(segments={"c": {"workspaces": clients, "load_as": "view"}})
    duck.run()

    view = f"{{s}}_{clients[1]}.t"
    assert duck.db.sql(f"select count(*), min(n) from {view}") == [(150000, 1)]
    assert "x__bucket" in duck.db.sql(f"explain select * from {view}")[0][1]
    snapshot = duck.db.value("select snapshot_name from {s}.outstage_objects")
    spans = duck.db.sql(f"select max(rowid) - min(rowid) + 1 from {{s}}.{snapshot} group by x__bucket")
    assert spans == [(150000,)] * 4


@pytest.mark.long
def test_a_bucket_reaches_no_table_or_file_through_changes_hiding_and_erasing(project):
    stage(project)
    set_up(project)
    project.run()
    project.db.insert("out_orders", [(LEAF, LATE, 1, "1@x.test", "edited")])
    project.db.insert("out_sums", [(LEAF, 5)])
    set_up(project, hide={"out_orders": ["a__email"]})

    project.run()
    project.db.sql("delete from {s}.out_orders where cp__id = 2")
    project.cli("erase", "out_orders", "--where", "id=2", "--yes")

    assert project.rows("top.orders") == filed(project, "top") == [(0, "note0"), (1, "edited")]
    assert project.rows("leaf.sums") == filed(project, "leaf", "sums") == [(1,), (5,)]
    assert places_with(project, "note2") == set()
