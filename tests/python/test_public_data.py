import json
import random
import re
from collections import Counter
from datetime import datetime
from decimal import Decimal

import pytest
import yaml

from harness import reference
from harness.datahub import serving
from harness.project import REPOSITORY, row_counts
from harness.shared_data import csv_rows

FIXED_KEYS = {
    **{"ChargeCategory": "cost_type", "SubAccountId": "project_id", "ServiceName": "service_description"},
    **{"RegionId": "region", "SkuId": "sku_id", "ResourceId": "resource_id"},
}
FOCUS = ["ChargePeriodStart", "BilledCost", "BillingCurrency", "Tags", *FIXED_KEYS]
FOCUS_TEXTS = ", ".join(f"{name} text" for name in FOCUS)


def use_focus_example(project, **settings):
    source = {"name": "billing", "schema": project.db.schema, "tables": [{"name": "focus"}]}
    project.write("models/sources.yml", yaml.dump({"sources": [source]}))
    for file in (REPOSITORY / "examples/focus").iterdir():
        project.write(f"models/{file.name}", file.read_text())
    project.configure({"m": {"model": "focus_metrics", **settings}})


@pytest.mark.snowflake_too
@pytest.mark.postgres_too
def test_the_focus_sample_with_a_credit_reaches_datahub_with_its_total_in_any_order(project, monkeypatch):
    rows = csv_rows("data/focus/focus_sample.csv", FOCUS)
    time, cost, currency, tags, _, *fixed = charge = max((row for row in rows if row[3]), key=lambda row: float(row[1]))
    respelt = json.dumps({**dict(reversed(json.loads(tags).items())), "unset": None}, indent=1)
    rows += [
        (time, f"-{cost}", currency, tags, "Credit", *fixed),
        charge,
        (time, "0.1", currency, respelt, *charge[4:]),
    ]
    project.db.table("focus", FOCUS_TEXTS, rows)
    project.now = "2024-10-01T00:00:00Z"

    with serving(monkeypatch, lambda: project.now) as hub:
        use_focus_example(project, deliver=hub.settings())
        assert row_counts(project.run("--build").parts["m"]) == {"inserted": 1001}
        project.db.sql("delete from {s}.focus")
        project.db.insert("focus", random.Random(1).sample(rows, len(rows)))
        assert project.run("--full").updated == []

    expected = Counter()
    for time, cost, _, tags, *fixed in rows:
        texts = {"labels": tags, "fixed_dimensions": json.dumps(dict(zip(FIXED_KEYS.values(), fixed, strict=True)))}
        objects = {column: reference.dimensions(column, text) for column, text in texts.items()}
        expected[reference.generated_id("m", datetime.fromisoformat(time), "cost", objects)] += Decimal(cost)
    assert {i: Decimal(repr(event["metrics"][0]["value"])) for i, event in hub.events.items()} == expected
    assert expected.total() == Decimal("20.52022672899") + Decimal("0.1")


@pytest.mark.snowflake_too
@pytest.mark.long
@pytest.mark.postgres_too
def test_the_focus_view_reads_a_times_zone_and_its_test_refuses_two_currencies(project):
    times = [
        "2026-03-04 09:00:00+09:00",
        "2026-03-04T01:00:00Z",
        "2026-03-04 02:00:00",
        "2026-03-03T19:00:00.000-08:00",
    ]
    project.db.table("focus", FOCUS_TEXTS, [(time, "10", "EUR", *[None] * 7) for time in times])
    if project.db.name == "duckdb":
        project.write_profile(settings={"TimeZone": "Asia/Tokyo"})
    use_focus_example(project)
    project.run("--build")
    assert project.events("event_time") == [(datetime(2026, 3, 4, hour),) for hour in range(4)]

    project.db.insert("focus", [("2026-03-05", "1500", "JPY", *[None] * 7)])
    assert "single_value" in project.run("--build", code=1).failures["m"] and len(project.events()) == 4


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
    if project.db.name == "postgres":
        pytest.skip("Three of the IDs are too long for its schemas' names.")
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
