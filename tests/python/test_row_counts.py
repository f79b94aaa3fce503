"""outstage_row_counts, which the report draws."""

import pytest


@pytest.mark.long
def test_builds_and_runs_record_changes_only_and_old_ones_expire(project):
    def counts():
        columns = "right(lower(schema_name), 3), previous_count, row_count"
        return project.db.sql(f"select {columns} from {{s}}.outstage_row_counts order by schema_name, change_number")

    project.db.table("out_orders", "x__client_id text, n int", [("elm", 1), ("oak", 2)])
    project.configure(segments={"c": {"workspaces": ["elm", "oak"]}})
    project.dbt("run")
    project.db.insert("out_orders", [("elm", 3)])
    project.run("--dry-run")
    assert counts() == [("elm", None, 1), ("oak", None, 1)]

    project.run()
    assert counts() == [("elm", None, 1), ("elm", 1, 2), ("oak", None, 1)]

    project.now = "2026-05-01T00:00:00Z"
    project.run()
    assert counts() == [("elm", 1, 2), ("oak", None, 1)]
