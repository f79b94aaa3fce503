"""The package alone, on the build of dbt 2 that `make test-long` installs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from harness.project import REPOSITORY
from outstage.project.bundle import install_package

pytestmark = [pytest.mark.long, pytest.mark.longest]

DBT_1, DBT_2 = Path(sys.executable).with_name("dbt"), REPOSITORY / ".venv-dbt-2/bin/dbt"
STATE = {
    "outstage_events": "event_id, event_time, metric_type, round(metric_value, 6), labels, fixed_dimensions",
    "outstage_sweeps": "*",
    "outstage_workspace_tables": "schema_name, table_name, row_count",
    "export_summary": "export_id, start_at, status, total_count, message, regexp_full_match(run_id, '[0-9a-f]{16}/.*')",
}


def build(dbt, folder, now):
    """Returns the exit status, and all that customers and DataHub would get."""
    # With no library there, dbt 2 would download one.
    library = {"LD_LIBRARY_PATH": str(DBT_2.parents[1] / "libduckdb/lib")} if dbt == DBT_2 else {}
    environment = {**os.environ, **library, "OUTSTAGE_NOW": now}
    done = subprocess.run(
        [dbt, "build", "--no-version-check"], cwd=folder, env=environment, capture_output=True, check=False
    )
    with duckdb.connect(folder / "warehouse.duckdb", read_only=True) as db:
        tables = db.sql("select table_schema, table_name from information_schema.tables").fetchall()
        columns = {f"{schema}.{name}": "*" for schema, name in tables if schema not in ("main", "main_outstage")}
        columns |= {name: "status, total_count" for name in columns if name.endswith(".export_summary")}
        columns |= {f"main_outstage.{name}": listed for name, listed in STATE.items()}
        rows = {
            name: db.sql(f"select {listed} from {name} order by all").fetchall() for name, listed in columns.items()
        }
    return done.returncode, rows


def test_the_demo_builds_as_on_dbt_1_and_so_do_a_sweep_a_new_plan_and_a_hold(tmp_path):
    assert (DBT_2.parents[1] / "libduckdb/lib").exists(), "Install dbt 2 first: make .venv-dbt-2/ready"
    folders = {dbt: tmp_path / name for name, dbt in [("1", DBT_1), ("2", DBT_2)]}
    for folder in folders.values():
        shutil.copytree(REPOSITORY / "examples/saas_demo", folder)
        install_package(folder)

    for now, path, old, new, status in [
        ("2026-03-05T12:00:00Z", "seeds/tenants.csv", "", "", 0),
        ("2026-03-20T14:00:00+02:00", "seeds/tenants.csv", "Foods,paid", "Foods,free", 0),
        ("2026-03-20T15:00:00Z", "models/api_usage_metrics.sql", "'feature'", "'product'", 1),
    ]:
        for folder in folders.values():
            (folder / path).write_text((folder / path).read_text().replace(old, new))
        first, second = (build(dbt, folder, now) for dbt, folder in folders.items())
        assert second == first and first[0] == status and first[1]["main_birch.usage"]
