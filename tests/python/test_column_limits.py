"""Objects that meet an engine's limits on columns."""

import pytest

from harness.plans import EARLY, LATE

CLIENT, TIME = "'elm' as x__client_id", "timestamp '{}' as x__timestamp"
OBJECTS = {"shared": "1 as id", "keyed": f"{CLIENT}, {TIME}, 1 as cp__id", "log": f"{CLIENT}, {TIME}"}


def stage(project, time, value):
    for name, first in OBJECTS.items():
        columns = ", ".join(f"{repr(str(value)) if name == 'shared' else value} as c{n}" for n in range(1100))
        project.db.sql(f"create or replace table {{s}}.out_{name} as select {first.format(time)}, {columns}")


@pytest.mark.long
def test_1100_columns_load_and_change(duck):
    duck.configure(segments={"c": {"workspaces": ["elm", "oak"], "shared": ["out_shared"], "stage_holds": "changes"}})
    stage(duck, EARLY, 1)
    duck.run()
    stage(duck, LATE, 2)

    duck.run()

    last = {name: duck.rows(f"elm.{name}", "c1099") for name in OBJECTS}
    assert last == {"shared": [("2",)], "keyed": [(2,)], "log": [(1,), (2,)]}


@pytest.mark.snowflake_too
def test_a_name_that_snowflake_bars_is_refused_there_alone(project):
    project.db.table("out_t", "x__client_id text, a__current_user text", [("elm", "ann")])
    project.configure(segments={"c": {"workspaces": ["elm"]}})

    if project.db.name != "snowflake":
        project.run()
        assert project.rows("elm.t") == [("ann",)]
    else:
        refusal = "would be named CURRENT_USER"
        assert refusal in project.command("validate", code=1).stdout
        assert refusal in project.run(code=1).failures["elm/t"]
