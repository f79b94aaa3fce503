"""Funnel's three example queries on export_summary."""

import re

from harness.project import REPOSITORY
from harness.shared_data import shared_file


def funnels_queries(project):
    """Its own on Snowflake, and the manual's spelling of them on DuckDB."""
    if project.db.name == "duckdb":
        return re.findall(r"```sql\n(.*?)```", (REPOSITORY / "docs/summary.md").read_text(), re.S)[:3]
    return re.findall(r"SELECT\n.*?(?:;|DESC)", shared_file("specs/funnel-export-summary.txt").read_text(), re.S)
