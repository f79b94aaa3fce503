"""A user's dbt project with the package installed, driven through the real command line and real dbt."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import yaml
from click.testing import CliRunner
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

from outstage.cli import main

REPOSITORY = Path(__file__).parents[3]
NOW = "2026-03-05T12:00:00Z"
METRICS = "event_time time, metric_type text, metric_value double"


@dataclass
class Result:
    exit_code: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)

    @property
    def exports(self):
        return {summary["export_id"]: summary for summary in self.json["exports"]}

    @property
    def parts(self):
        return {part["name"]: part for summary in self.json["exports"] for part in summary["files"]}

    @property
    def part(self):
        (part,) = self.parts.values()
        return part

    @property
    def warnings(self):
        return "\n".join(warning for part in self.parts.values() for warning in part["warnings"])

    @property
    def codes(self):
        return {code for part in self.parts.values() for code in part.get("warning_codes", [])}

    @property
    def failures(self):
        return {name: part["message"] for name, part in self.parts.items() if part["status"] == "Fail"}

    @property
    def updated(self):
        return sorted(name for name, part in self.parts.items() if part["updated"])


def row_counts(part):
    """An ingestion's counts that are not zero, which must add up to the rows read."""
    counts = {kind: part[f"rows_{kind}"] for kind in ("inserted", "updated", "unchanged", "skipped", "duplicate")}
    assert sum(counts.values()) == part["rows_read"]
    return {kind: count for kind, count in counts.items() if count}


class Project:
    def __init__(self, folder, db, package):
        self.folder, self.db, self.now = folder, db, NOW
        self.configure()
        self.write_profile()
        self.write("packages.yml", yaml.dump({"packages": [{"local": str(package)}]}))
        (folder / "dbt_packages").mkdir()
        (folder / "dbt_packages/outstage").symlink_to(package)

    def write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text)

    def write_profile(self, **changes):
        self.db.profile |= changes
        self.write("profiles.yml", yaml.dump({"acme": {"target": "dev", "outputs": {"dev": self.db.profile}}}))

    def configure(self, datasets=None, segments=None, project=None, **variables):
        variables = {"datasets": datasets, "segments": segments, **variables}
        variables = {f"outstage_{name}": value for name, value in variables.items() if value is not None}
        config = {"name": "acme", "version": "1.0.0", "profile": "acme", "vars": variables, **(project or {})}
        self.write("dbt_project.yml", yaml.dump(config))

    def dataset(self, table="metrics", **settings):
        return {"relation": f"{self.db.schema}.{table}", **settings}

    def registry(self, *rows):
        """Replaces a table of tenants, given as dicts, and returns the setting that names it."""
        columns = ["workspace_id", "client_id", "reader_role", "snowflake_share", "files_url", "files_format"]
        columns += ["display_name", "parent_workspace_id"]
        self.db.table("tenants", ", ".join(f"{c} text" for c in columns), [tuple(map(r.get, columns)) for r in rows])
        self.write("models/s.yml", f"sources: [{{name: app, schema: {self.db.schema}, tables: [{{name: tenants}}]}}]")
        return {"source": ["app", "tenants"]}

    def arguments(self, *words):
        self.db.let_go()
        return [*words, "--project-dir", str(self.folder), "--profiles-dir", str(self.folder)]

    def cli(self, *words, code=0, stdin=None):
        result = CliRunner().invoke(
            main, self.arguments(*words), input=stdin, env={"OUTSTAGE_NOW": self.now}, catch_exceptions=False
        )
        assert code in (result.exit_code, None), (
            "\n".join(re.findall(r'"message": ".*', result.stdout)[:3]) or result.output
        )
        return Result(result.exit_code, result.stdout, result.stderr)

    def run(self, *words, code=0):
        return self.command("run", *words, code=code)

    def command(self, *words, code=0):
        return self.cli(*words, "--json", code=code)

    def dbt(self, *words, succeeds=True, writes_json=False):
        """Runs a plain dbt command, and returns all that it logged. Writing manifest.json takes half a second."""
        lines, json_flag = [], "--write-json" if writes_json else "--no-write-json"

        def collect(event):
            if event.info.level != "debug":
                lines.append(event.info.msg)

        with CliRunner().isolation(env={"OUTSTAGE_NOW": self.now}):
            outcome = dbtRunner(callbacks=[collect]).invoke(self.arguments(*words, json_flag))
        DuckDBConnectionManager.close_all_connections()
        assert outcome.success == succeeds, "\n".join([*lines[-12:], str(outcome.exception)])
        return "\n".join(lines)

    def events(self, columns="event_id, metric_value"):
        return sorted(self.db.sql(f"select {columns} from {{s}}.outstage_events"))

    def summaries(self, columns="export_id, status"):
        return self.db.sql(f"select {columns} from {{s}}.export_summary order by run_id")

    def rows(self, workspace_table, columns="*"):
        return sorted(self.db.sql(f"select {columns} from {{s}}_{workspace_table}"), key=repr)

    def workspace_relations(self):
        return {name: kind for name, kind in self.db.relations().items() if not name.startswith(".")}
