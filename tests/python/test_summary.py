import json
import signal
from datetime import datetime

import duckdb
import pytest

from harness.faults import Process
from harness.project import METRICS, row_counts
from harness.statements import sent

T = "2026-03-04 10:00:00"
COLUMNS = "account_id export_id run_id total_count fail_count success_count status start_at end_at message files"


@pytest.mark.snowflake_too
def test_each_export_appends_one_row_in_the_published_shape(project):
    project.db.table("metrics", METRICS, [(T, "a", 1)])
    project.db.table("out_t", "x__client_id text, note text", [("elm", "größe")])
    project.configure({"m": project.dataset()}, {"c": {"workspaces": ["elm", "oak"]}}, account_id="a'1")

    printed = project.run().exports

    assert [name.lower() for name, _ in project.db.columns("{s}.export_summary")] == COLUMNS.split()
    noon = datetime(2026, 3, 5, 12)
    dataset, segment = project.summaries("*")
    assert dataset[:2] + dataset[3:10] == ("a'1", "m", 1, 0, 1, "Success", noon, noon, None)
    assert segment[:2] + segment[3:10] == ("a'1", "c", 2, 0, 2, "Success", noon, noon, None)
    assert dataset[2] != segment[2] and project.events("run_id") == [(dataset[2],)]
    assert [json.loads(row[10]) for row in (dataset, segment)] == [printed[name]["files"] for name in "mc"]
    assert json.loads(segment[10])[0] == {
        **{"name": "elm/t", "status": "Success", "message": None, "updated": True},
        **{"file_size_bytes": 7, "warnings": [], "row_count": 1},
    }


@pytest.mark.snowflake_too
def test_an_error_in_the_view_reaches_the_summary_as_written(project):
    text = "it's a \\ back\\nslash,\nnew line; $$ é {{ 1 }} -- /* %s"
    project.db.table("raw", "value text", [(text,)])
    columns = f"cast('{T}' as timestamp) as event_time, 'a' as metric_type, cast(value as float) as metric_value"
    project.db.sql(f"create view {{s}}.metrics as select {columns} from {{s}}.raw")
    project.configure({"m": project.dataset()})

    message = project.run(code=1).failures["m"]

    ((stored, files),) = project.summaries("message, files")
    assert stored == json.loads(files)[0]["message"] == message
    assert text in stored
    assert project.db.sql("select * from {s}.outstage_windows") == []


@pytest.mark.snowflake_too
def test_a_failed_statement_leaves_no_half_write(project):
    project.db.table("metrics", METRICS, [(T, "a", 1)])
    project.write("models/later.sql", "{{ config(materialized='table') }} select 1 as n")
    project.configure({"m": project.dataset()})
    project.run()

    # The upsert's transaction now fails at its end, after it has replaced the event.
    project.db.sql("alter table {s}.outstage_skipped_rows drop column reason")
    project.db.table("metrics", METRICS, [(T, "a", 2), (T, "skipped", None)])
    project.run(code=1)
    assert project.events("metric_value") == [(1,)]
    assert project.summaries("status") == [("Success",), ("Fail",)]

    # dbt sends no ROLLBACK, and on Snowflake the next model's DDL reuses the session.
    project.write("models/later.sql", "{{ config(materialized='table') }} select 1 as n -- {{ ref('outstage_gaps') }}")
    log = project.dbt("run", "--threads", "1", "--select", "outstage_events outstage_gaps later", succeeds=False)
    assert log.index("outstage_events") < log.index(".later")
    assert project.events("metric_value") == [(1,)]


def test_a_project_that_does_not_parse_still_gets_its_fail_rows(duck):
    settings = {"project": {"models": {"outstage": {"+schema": "state"}}}}
    duck.write("models/usage.sql", f"select timestamp '{T}' as event_time, 'a' as metric_type, 1 as metric_value")
    duck.configure({"m": {"model": "usage"}}, {"c": {"workspaces": ["elm"]}}, **settings)
    duck.write("models/broken.sql", "select {{ ref('nowhere') }}")
    statuses = "select export_id, status from {s}_state.export_summary order by run_id"

    assert "nowhere" in duck.run(code=1).failures["m"]
    assert duck.db.sql(statuses) == [("m", "Fail"), ("c", "Fail")]

    duck.write("models/broken.sql", "select 1")
    duck.configure({"m": {"model": "usgae"}}, **settings)
    assert "usgae" in duck.run(code=2).failures["m"]

    duck.write("macros/broken.sql", "{% macro broken( %}")
    assert "no summary row was written" in duck.cli("run", code=2).stderr
    assert len(duck.db.sql(statuses)) == 3


@pytest.mark.snowflake_too
def test_a_dry_run_gives_the_real_counts_and_changes_nothing(project):
    def contents():
        names = sorted(project.db.relations())
        return {name: project.db.sql(f"select * from {{s}}{'_' * (name[0] != '.')}{name}") for name in names}

    project.db.table("metrics", METRICS, [(T, "a", 1), (T, "b", 1), (T, "c", None)])
    project.db.table("out_mirror", "x__client_id text, n int", [("elm", 1), ("oak", 1)])
    project.db.table("out_keyed", "x__client_id text, x__timestamp time, cp__id int", [("elm", T, 1)])
    project.configure({"m": project.dataset()}, {"c": {"workspaces": ["elm", "oak"]}})

    for _ in range(2):
        before = contents()
        predicted = project.run("--dry-run")
        assert contents() == before
        assert predicted.parts == project.run().parts

        project.db.sql("update {s}.metrics set metric_value = 2 where metric_type = 'a'")
        project.db.insert("out_mirror", [("oak", 2)])
        project.db.insert("out_keyed", [("elm", T, 2)])
    assert row_counts(predicted.parts["m"]) == {"updated": 1, "unchanged": 1, "skipped": 1}
    assert predicted.updated == ["elm/keyed", "m", "oak/mirror"]


def test_each_warning_has_its_code_beside_it(project):
    project.db.table("metrics", METRICS, [(T, "a", 1), (T, "a", 2)])
    project.db.table("out_t", "x__client_id text, n int", [("elm", 1), ("fir", 2)])
    deliver = {"url": "http://127.0.0.1:1", "targets": ["prod"]}
    segment = {"workspaces": ["elm", "oak"], "shared": ["out_t", "out_u"]}
    project.configure({"m": project.dataset(deliver=deliver)}, {"c": segment})

    parts = project.run().parts

    assert {name: part.get("warning_codes") for name, part in parts.items()} == {
        "m": ["conflicting_duplicates"],
        "m/delivery": ["target_not_listed"],
        "elm/t": ["unknown_object", "shared_but_split", "unregistered_clients"],
        "oak/t": None,
    }
    for words, warning in zip(["mean out_t?", "still split", "such as 'fir'"], parts["elm/t"]["warnings"], strict=True):
        assert words in warning


@pytest.mark.long
def test_an_idle_segment_closes_in_three_statements(emulated):
    emulated.db.table("out_t", "x__client_id text, n int", [("elm", 1)])
    emulated.configure({}, {"c": {"workspaces": ["elm"]}})
    emulated.run()
    sent(emulated, "")

    emulated.run()

    statements = sent(emulated, "(?!.*outstage_lease)")
    first = next(place for place, text in enumerate(statements) if " as success_count" in text)
    assert [text.split()[0] for text in statements[first:]] == ["select", "insert", "delete"]


@pytest.mark.long
def test_a_run_killed_after_its_last_summary_row_gets_no_second_one(duck):
    duck.db.table("metrics", METRICS, [(T, "a", 1)])
    duck.db.table("out_t", "x__client_id text, n int", [("elm", 1)])
    duck.configure({"m": duck.dataset()}, {"c": {"workspaces": ["elm"]}})

    killed = Process(duck, "run", at=r"delete from \S+open_runs", signal=signal.SIGKILL)
    assert killed.finish() == -signal.SIGKILL
    assert duck.run().updated == []

    assert duck.summaries("status") == [("Success",)] * 4
    assert duck.db.sql("select * from {s}.outstage_open_runs") == []


def test_a_run_rewrites_the_old_summaries_only_while_they_are_small(duck):
    def row_groups(table):
        with duckdb.connect(duck.db.path, read_only=True) as connection:
            storage = f"pragma_storage_info('{duck.db.schema}.{table}')"
            return connection.sql(f"select count(distinct row_group_id) from {storage}").fetchall()[0][0]

    duck.db.table("metrics", METRICS, [(T, "a", 1)])
    duck.configure({"m": duck.dataset()})
    duck.run()
    duck.run()
    assert row_groups("export_summary") == 1

    duck.db.sql("update {s}.export_summary set total_count = 150000")
    with duckdb.connect(duck.db.path, config={"max_vacuum_tasks": 0}) as connection:
        table = f"{duck.db.schema}.export_summary"
        for number in range(8):
            changes = f"'{number}' as run_id, 1 as total_count"
            connection.execute(f"insert into {table} select * replace ({changes}) from {table} limit 1; checkpoint")
        before = connection.sql(f"from {table}").fetchall()
    assert row_groups("export_summary") == 9

    duck.run()

    # The large group is left alone, and the small ones are merged with the run's own row.
    assert row_groups("export_summary") == 2
    assert duck.db.sql("from {s}.export_summary")[:-1] == before
