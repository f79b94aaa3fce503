"""Everything that a test's warehouse holds, for telling what a command changed."""

from harness.format_1 import qualified


def contents(project, keep=lambda name: True):
    """{relation: (its kind, its rows)}. A view that cannot be read fails the test."""
    return {
        name: (kind, sorted(project.db.sql(f"select * from {qualified(name)}"), key=repr))
        for name, kind in project.db.relations().items()
        if keep(name)
    }


def is_workspace(name):
    return not name.startswith(".")


def is_outstages(name):
    return name.startswith((".outstage_", ".export_summary"))
