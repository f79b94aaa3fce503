"""A small SaaS: a paid plan with a reseller, and a free plan that hides e-mail addresses."""

from harness.recipient import folder_reader

ORDERS = "x__client_id text, x__timestamp time, cp__id int, a__email text, note text"
EARLY, LATE = "2026-03-01 10:00:00", "2026-03-05 10:00:00"
ROWS = [
    ("c-top", EARLY, 1, "top@x.test", "top-note"),
    ("c-mid", EARLY, 2, "ann@x.test", "mid-note"),
    ("c-leaf", EARLY, 3, "ann@x.test", "leaf-ann-note"),
    ("c-leaf", EARLY, 4, "bob@x.test", "leaf-bob-note"),
    ("c-solo", EARLY, 5, "ann@x.test", "solo-ann-note"),
    ("c-solo", EARLY, 6, "cy@x.test", "solo-cy-note"),
]
PAID = {"top": None, "mid": "top", "leaf": "mid"}
FREE = {"solo": None}
HIDE = {"out_orders": ["a__email"]}


def segment(parents, **settings):
    workspaces = [
        {"workspace_id": name, "client_id": f"c-{name}", "parent_workspace_id": parent}
        for name, parent in parents.items()
    ]
    common = {"client_ids": "text", "hierarchy": True, "shared": ["out_days"], "stage_holds": "changes"}
    return {"workspaces": workspaces, "files": {"url": "exports", "targets": ["dev"]}, **common, **settings}


def set_up(project, paid=PAID, free=FREE, hide=HIDE, **settings):
    if ".out_orders" not in project.db.relations():
        stage(project, ROWS)
        project.db.table("out_days", "n int", [(7,)])
    segments = {
        "paid": paid and segment(paid, **settings),
        "free": free and segment(free, hide=hide, **settings),
    }
    project.configure(segments={name: each for name, each in segments.items() if each})


def stage(project, rows, key="cp__id"):
    project.db.table("out_orders", ORDERS.replace("cp__id", key), rows)


def bank(project, select="select * from {s}.out_orders where false", **settings):
    """A segment with a stage of its own, whose client happens to have solo's ID."""
    project.db.sql("create schema {s}_bank")
    project.db.sql(f"create table {{s}}_bank.out_orders as {select}")
    workspaces = [{"workspace_id": "saver", "client_id": "c-solo"}]
    return segment({}, workspaces=workspaces, schema=f"{project.db.schema}_bank", shared=[], **settings)


def break_stage(project):
    project.db.insert("out_orders", [(None, LATE, 99, "", "")])


def filed(project, workspace, table="orders"):
    return folder_reader(project.folder / "exports" / workspace).rows(table)


def order_ids(project, workspace):
    """What a workspace holds, which its table and its files must agree on."""
    rows = project.rows(f"{workspace}.orders")
    assert filed(project, workspace) == rows, f"the files of {workspace} differ from {rows}"
    return sorted(row[0] for row in rows)
