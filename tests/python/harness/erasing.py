"""The person and the client that the tests of erasure remove from the plans' SaaS."""

from harness.plans import LATE, set_up, stage

CLIENT = ["--client", "c-leaf"]
ANN = ["out_orders", "--where", "a__email=ann@x.test"]
ANNS = ["ann@x.test", "mid-note", "leaf-ann-note", "solo-ann-note"]
LEAFS = ["c-leaf", "leaf-ann-note", "leaf-bob-note", "bob@x.test"]
WITHOUT_LEAF = {"top": None, "mid": "top"}


def loaded(project, **settings):
    """Every location gets a previous manifest, and the rows to erase leave the stage."""
    set_up(project, **settings)
    project.run()
    stage(project, [(f"c-{name}", LATE, 9, "new@x.test", "new") for name in ("top", "solo")])
    project.run("--accept", "out_orders")
