"""Imported by the server that forks the tests' processes, which then start with dbt's caches filled."""

import os
import tempfile
from contextlib import closing
from pathlib import Path

import dbt.adapters.snowflake  # noqa: F401

from harness import dbt_caches
from harness.project import METRICS, Project
from harness.warehouses import DuckDB
from outstage.project.bundle import ROOT

# These are the settings of whichever test first needed a process.
for name in [name for name in os.environ if name.startswith(("OUTSTAGE_", "DBT_"))]:
    del os.environ[name]
dbt_caches.install()
with tempfile.TemporaryDirectory() as folder, closing(DuckDB(Path(folder))) as db:
    project = Project(Path(folder), db, ROOT)
    db.table("metrics", METRICS, [("2026-03-05", "cost", 1)])
    db.table("out_orders", "x__client_id text, n int", [("elm", 1)])
    # No files: obstore, once used, does not survive a fork.
    project.configure({"m": project.dataset()}, {"c": {"workspaces": ["elm"]}})
    project.run()
