"""A small segment that writes files."""

from harness.recipient import files_in

ORDERS = "x__client_id text, cp__id int, note text"
ROWS = [("elm", 1, "elm-note"), ("oak", 2, "oak-note"), ("ash", 3, "ash-note")]
FILES = {"url": "exports", "targets": ["dev"]}
NOTES = [note for _, _, note in ROWS]


def set_up(project, workspaces=("elm", "oak"), files=FILES, **settings):
    if ".out_orders" not in project.db.relations():
        project.db.table("out_orders", ORDERS, ROWS)
        project.db.table("out_days", "n int", [(7,)])
    segment = {"workspaces": list(workspaces), "shared": ["out_days"], "files": files, **settings}
    project.configure(segments={"c": segment})
    return project.folder / "exports"


def change(project, note, client="elm"):
    project.db.sql(f"update {{s}}.out_orders set note = '{note}' where x__client_id = '{client}'")


def stamps(folder):
    return {name: (folder / name).stat().st_mtime_ns for name in files_in(folder)}
