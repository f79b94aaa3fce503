"""What only Snowflake has. Grants do nothing on the emulator, so those tests read the statements it received."""

import re
from datetime import date

import pytest
import snowflake.connector
import yaml
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import BestAvailableEncryption, Encoding, PrivateFormat
from dbt.adapters.sql.connections import SQLConnectionManager

from harness.funnel import funnels_queries
from harness.project import METRICS, REPOSITORY, row_counts
from harness.shared_data import shared_file
from harness.statement_check import UNCHECKED
from harness.statements import sent

T = "2026-03-04 10:00:00"


@pytest.mark.long
def test_the_vendors_views_and_queries_run_as_written(emulated):
    views = re.findall(r"CREATE OR REPLACE VIEW.*?;", shared_file("specs/doit-warehouse-view.txt").read_text(), re.S)
    queries = funnels_queries(emulated)
    assert (len(views), len(queries)) == (2, 3)
    sql = emulated.db.sql
    for name, schema in [("doit_datahub", "public"), ("my_database", "my_schema")]:
        sql(f"create database {name}")
        sql(f"create schema {name}.{schema}")
    sql(f"""create table my_database.my_schema.api_usage as select '{T}' as usage_date, 7 as call_count,
        'core' as team_name, 'prod' as env, 'p-1' as gcp_project, 'north' as cloud_region""")
    sql("use schema db_{s}.{s}")
    emulated.configure({"api_usage": {"orphans": "keep"}})

    sizes = {}
    for view in views:
        sql(view)
        result = emulated.run()
        assert row_counts(result.part) == {"inserted": 1}
        sizes[result.exports["api_usage"]["run_id"]] = result.part["file_size_bytes"]
    sql("drop view doit_datahub.public.datahub_metrics")
    failed = emulated.run(code=1).exports["api_usage"]

    labels = '{"environment":"prod","team":"core"}'
    assert emulated.events("labels, fixed_dimensions") == [
        (labels, '{"project_id":"p-1","region":"north"}'),
        (labels, "{}"),
    ]
    assert dict(sql(queries[0])) == sizes | {failed["run_id"]: 0}
    assert sorted(status.strip('"') for _, status, _ in sql(queries[1])) == ["Fail", "Success", "Success"]
    assert sql(queries[2]) == [(date(2026, 3, 5), 3, 2, 1)]
    for name in ("doit_datahub", "my_database"):
        sql(f"drop database {name}")


@pytest.mark.long
def test_state_is_permanent_typed_natively_and_tagged(emulated, monkeypatch):
    tags, connect = [], snowflake.connector.connect

    def noting_the_tag(**login):
        tags.append(login["session_parameters"].get("QUERY_TAG"))
        return connect(**login)

    emulated.db.table("metrics", METRICS, [(T, "a", 1)])
    emulated.configure({"m": emulated.dataset()}, project={"models": {"+transient": True}})
    emulated.dbt("run", "--select", "+outstage_events")
    monkeypatch.setattr(snowflake.connector, "connect", noting_the_tag)
    emulated.run()

    statements = "\n".join(sent(emulated, "create"))

    assert set(tags) == {"outstage"} and "transient" not in statements
    for column in ("object) as labels", "timestamp_ntz) as event_time", "array) as files"):
        assert f"cast(null as {column}" in statements


@pytest.mark.long
def test_the_shipped_profile_signs_in_with_an_encrypted_key(emulated, monkeypatch):
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    pem = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, BestAvailableEncryption(b"open sesame"))
    emulated.write("key.p8", pem.decode())
    for name in ("account", "user", "warehouse", "database", "schema"):
        monkeypatch.setenv(f"SNOWFLAKE_{name.upper()}", emulated.db.profile[name])
    monkeypatch.setenv("SNOWFLAKE_PRIVATE_KEY_PATH", str(emulated.folder / "key.p8"))
    monkeypatch.delenv("DBT_ENV_SECRET_SNOWFLAKE_PASSWORD", raising=False)
    # Only the emulator's address is added to the profile as shipped.
    shipped = yaml.safe_load((REPOSITORY / "profiles/profiles.yml").read_text())["outstage"]["outputs"]["snowflake"]
    emulated.write_profile(**shipped)
    emulated.db.table("metrics", METRICS, [(T, "a", 1)])
    emulated.configure({"m": emulated.dataset()})

    monkeypatch.setenv("DBT_ENV_SECRET_SNOWFLAKE_KEY_PASSPHRASE", "wrong")
    assert "Cannot connect" in emulated.run(code=2).json["error"]
    monkeypatch.setenv("DBT_ENV_SECRET_SNOWFLAKE_KEY_PASSPHRASE", "open sesame")
    assert emulated.run().updated == ["m"]
    assert "open sesame" not in (emulated.folder / "logs/dbt.log").read_text()


@pytest.mark.long
def test_dbt_quoting_changes_no_result_or_is_refused_where_quotes_are_ignored(snow, monkeypatch):
    snow.db.table("metrics", METRICS, [(T, "a", 1)])
    snow.db.table("out_t", "x__client_id text, n int", [("elm", 1), ("oak", 2)])
    segments = {"c": {"workspaces": ["elm"], "schema": snow.db.schema}}
    snow.configure({"m": snow.dataset()}, segments, project={"quoting": {"identifier": True}})

    assert (snow.run().updated, snow.run().updated) == (["elm/t", "m"], [])
    assert snow.db.sql('select * from {s}_elm."t"') == [(1,)]

    # The emulator lacks QUOTED_IDENTIFIERS_IGNORE_CASE, under which every name in quotes is read in capitals.
    add_query = SQLConnectionManager.add_query

    def in_capitals(self, sql, *arguments, **options):
        return add_query(self, re.sub(r'"\w+"', lambda name: name[0].upper(), sql), *arguments, **options)

    monkeypatch.setattr(SQLConnectionManager, "add_query", in_capitals)
    assert "QUOTED_IDENTIFIERS_IGNORE_CASE" in snow.run(code=2).json["error"]


@pytest.mark.long
def test_names_that_dbt_would_misread_are_refused(snow):
    snow.db.sql(rf'create table {{s}}.out_columns ("a\" int, "b;--c" int) {UNCHECKED}')
    snow.db.sql(rf'create table {{s}}."out_name\" (n int) {UNCHECKED}')
    snow.db.table("out_fine", r'"a\b" int', [(1,)])

    snow.configure(segments={"c": {"workspaces": [{"client_id": "elm", "reader_role": r'"reader\"'}]}})
    assert "the reader_role reader\\ has a backslash" in snow.run(code=1).failures["c"]

    snow.configure(segments={"c": {"workspaces": ["elm"], "strict": False}})
    failures = snow.run(code=1).failures
    assert "the column a\\ has a backslash" in failures["elm/columns"]
    assert "the name out_name\\ has a backslash" in failures["elm/name\\"]
    assert (snow.workspace_relations(), snow.rows("elm.fine")) == ({"elm.fine": "table"}, [(1,)])


@pytest.mark.long
def test_a_reader_role_follows_its_workspace(emulated):
    def run_with(*tenants):
        emulated.db.table("tenants", "workspace_id text, client_id text, reader_role text", tenants)
        emulated.run(*(f"--accept={tenant[0]}" for tenant in tenants))
        return sent(emulated, r"grant|revoke|create or replace secure")

    emulated.write(
        "models/s.yml", f"sources: [{{name: app, schema: {emulated.db.schema}, tables: [{{name: tenants}}]}}]"
    )
    emulated.db.table("out_t", "x__client_id text, n int", [("elm", 1), ("oak", 2), ("ash", 3)])
    emulated.configure(
        segments={"c": {"workspaces": {"source": ["app", "tenants"]}, "load_as": "view", "targets": ["dev"]}}
    )
    other = ("two", "oak", None)

    first = run_with(("one", "elm", "elm_reader"), other)
    assert [text for text in first if "grant " in text] == [
        "grant usage on database db to role elm_reader",
        "grant usage on schema db.one to role elm_reader",
        "grant select on view db.one.t to role elm_reader",
    ]

    emulated.db.sql("alter table {s}.out_t add column note varchar")
    reloaded = run_with(("one", "elm", "elm_reader"), other)
    assert [text.split(" as ")[0] for text in reloaded] == [
        f"create or replace secure view db.{workspace}.t copy grants" for workspace in ("one", "two")
    ]

    cleared, emptied, *access, loaded, granted = run_with(("one", "ash", "ash_reader"), other)
    assert cleared == "revoke usage on schema db.one from role elm_reader cascade"
    assert "where false" in emptied and "'ash'" in loaded
    assert access == [
        "revoke usage on schema db.one from role elm_reader",
        "revoke select on view db.one.t from role elm_reader",
        "grant usage on database db to role ash_reader",
        "grant usage on schema db.one to role ash_reader",
    ]
    assert granted == "grant select on view db.one.t to role ash_reader"

    kept, *access = run_with(other)
    assert "'ash'" in kept and access == [
        "revoke usage on schema db.one from role ash_reader",
        "revoke select on view db.one.t from role ash_reader",
    ]


@pytest.mark.long
def test_grants_for_a_metrics_reader_are_printed_or_applied(emulated):
    operation = ("run-operation", "outstage.grant_metrics_reader", "--args")
    log = emulated.dbt(*operation, "{role: doit_role}")
    assert 'grant select on view "DOIT_DATAHUB"."PUBLIC"."DATAHUB_METRICS" to role "DOIT_ROLE";' in log
    assert "DoiT does not need it" in log and sent(emulated, "grant") == []

    emulated.dbt(*operation, f"{{role: doit_role, relation: {emulated.db.schema}.v, warehouse: small, apply: true}}")
    assert sent(emulated, "grant") == [
        f"grant {privilege} to role doit_role"
        for privilege in (
            "usage on database db",
            f"usage on schema db.{emulated.db.schema}",
            f"select on view db.{emulated.db.schema}.v",
            "usage on warehouse small",
        )
    ]


@pytest.mark.long
def test_the_generic_tests_pass_good_models(snow):
    """Two rows that each have the key team do not repeat it."""
    snow.db.table("raw", f"{METRICS}, labels object", [(T, "a", 1, {"team": team}) for team in "xy"])
    snow.write("models/usage.sql", "select * from {{ target.schema }}.raw")
    snow.write("models/out_t.sql", "select 'elm' as x__client_id, 1 as n")
    tests = {"usage": "metrics_view", "out_t": "output_stage"}
    models = [{"name": name, "data_tests": [f"outstage.{test}"]} for name, test in tests.items()]
    snow.write("models/models.yml", yaml.dump({"models": models}))

    assert "PASS=5 " in snow.dbt("build", "--select", "package:acme")
