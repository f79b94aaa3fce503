import json
import re
from datetime import datetime

import pytest
import yaml

from harness import reference
from harness.project import REPOSITORY, row_counts
from harness.shared_data import csv_rows

FOCUS = ["ChargePeriodStart", "BilledCost", "Tags", "SubAccountId", "ServiceName", "RegionId", "SkuId", "ResourceId"]
FIXED_KEYS = ["project_id", "service_description", "region", "sku_id", "resource_id"]


@pytest.mark.snowflake_too
def test_focus_sample_accounts_for_every_charge(project):
    rows = csv_rows("data/focus/focus_sample.csv", FOCUS)
    project.db.table("focus", ", ".join(f"{name} text" for name in FOCUS), rows)
    source = {"name": "billing", "schema": project.db.schema, "tables": [{"name": "focus"}]}
    project.write("models/sources.yml", yaml.dump({"sources": [source]}))
    view = (REPOSITORY / "examples/focus/focus_metrics.sql").read_text()
    project.write("models/fine.sql", view)
    project.write("models/coarse.sql", re.sub(r'"(sku|resource)_id": "\w+",', "", view))
    project.configure({name: {"model": name, "lookback_days": 31} for name in ("fine", "coarse")})
    project.now = "2024-10-01T00:00:00Z"

    parts = project.run("--build").parts

    assert row_counts(parts["fine"]) == {"inserted": 1000} and parts["fine"]["warnings"] == []
    assert row_counts(parts["coarse"]) == {"inserted": 939, "duplicate": 61}
    assert "conflicting duplicates" in parts["coarse"]["warnings"][0]
    cost = project.db.value("select sum(metric_value) from {s}.outstage_events where dataset = 'fine'")
    assert cost == pytest.approx(20.52022672899, abs=1e-11)

    # Each engine matches the reference, so they match each other.
    expected = {}
    for time, value, tags, *fixed in rows:
        objects = (tags, None, None, json.dumps(dict(zip(FIXED_KEYS, fixed, strict=True))))
        reference.ingest(expected, "fine", [(datetime.fromisoformat(time), "cost", float(value), None, *objects)])
    stored = project.events("dataset, event_id, metric_value, labels")
    assert {row[1]: (row[2], json.loads(row[3])) for row in stored if row[0] == "fine"} == {
        event_id: event[2:4] for event_id, event in expected.items()
    }

    before = project.events("event_id, run_id")
    assert project.run("--full").updated == []
    assert project.events("event_id, run_id") == before


def test_gooddata_demo_reaches_three_workspaces(project):
    returns = csv_rows("data/gooddata/returns.csv", ["wdf__client_id", "return_id", "return_unit_cost", "return_date"])
    products = csv_rows("data/gooddata/products.csv", ["product_id", "product_name", "category"])
    project.db.table(
        "out_returns", "wdf__client_id text, return_id text, return_unit_cost double, return_date time", returns
    )
    project.db.table("out_products", "cp__product int, l__product__name text, a__category text", products)
    sizes = {"electronics": 1012, "bigboxretailer": 884, "clothing": 105}
    workspaces = [{"workspace_id": name, "client_id": f"merchant__{name}"} for name in sizes]
    project.configure(
        segments={
            "merchants": {"workspaces": workspaces, "client_column": "wdf__client_id", "shared": ["out_products"]}
        }
    )

    assert len(project.run().updated) == 6

    for name, size in sizes.items():
        own = sorted((row[1],) for row in returns if row[0] == f"merchant__{name}")
        assert len(own) == size and sorted(project.rows(f"{name}.returns", "return_id")) == own
        assert len(project.rows(f"{name}.returns")[0]) == 3
        assert len(project.rows(f"{name}.products")) == 18
    again = project.run()
    assert len(again.parts) == 6 and again.updated == []


def test_each_focus_sub_account_gets_its_own_rows(project):
    rows = csv_rows("data/focus/focus_sample.csv", ["SubAccountId", "BilledCost", "ResourceId"])
    project.db.table("out_costs", "SubAccountId text, BilledCost text, ResourceId text", rows)
    accounts = sorted({row[0] for row in rows})
    registry = project.registry(*({"client_id": account} for account in accounts))
    project.configure(segments={"c": {"workspaces": registry, "client_ids": "text", "client_column": "SubAccountId"}})

    loaded = project.run()

    assert len(loaded.updated) == len(accounts) == 73 and loaded.codes == set()
    for account in accounts:
        own = sorted((row[1:] for row in rows if row[0] == account), key=repr)
        assert project.rows(f"{re.sub('[^A-Za-z0-9_]', '_', account)}.costs") == own


def test_the_focus_view_keeps_a_zoned_time_in_any_session_zone(duck):
    others = ", ".join(f"null::varchar as {name}" for name in FOCUS[2:])
    start = "timestamptz '2026-03-04 23:00:00+00' as ChargePeriodStart"
    duck.db.sql(f"create table {{s}}.focus as select {start}, 1 as BilledCost, {others}")
    source = {"name": "billing", "schema": duck.db.schema, "tables": [{"name": "focus"}]}
    duck.write("models/sources.yml", yaml.dump({"sources": [source]}))
    duck.write("models/costs.sql", (REPOSITORY / "examples/focus/focus_metrics.sql").read_text())
    duck.write_profile(settings={"TimeZone": "Asia/Tokyo"})
    duck.configure({"m": {"model": "costs"}})

    duck.run("--build")

    assert duck.events("event_time") == [(datetime(2026, 3, 4, 23),)]
