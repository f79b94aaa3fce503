import json
from datetime import datetime

import pytest

from harness.project import METRICS, row_counts

T = "2026-03-04 10:00:00"
WITH_IDS = f"{METRICS}, event_id text"


@pytest.mark.snowflake_too
def test_first_row_of_an_id_is_kept_and_a_rerun_rewrites_nothing(project):
    rows = [(T, "a", 4, "k1"), (T, "a", 9, "k1"), (T, "a", 1, None), (T, "b", 1, None)]
    rows += [(T, "a", "NaN", "k2"), (T, "a", 9, "k2")]
    project.db.table(
        "metrics", f"{WITH_IDS}, place int", [(*row[:2], str(row[2]), row[3], n) for n, row in enumerate(rows)]
    )
    project.configure({"m": project.dataset(order_by="place")})

    first = project.run()
    before = project.events("event_id, metric_value, run_id")
    second = project.run()

    assert row_counts(first.part) == {"inserted": 4, "skipped": 1, "duplicate": 1}
    assert row_counts(second.part) == {"unchanged": 4, "skipped": 1, "duplicate": 1}
    assert (first.updated, second.updated) == (["m"], [])
    assert first.part["file_size_bytes"] > second.part["file_size_bytes"] == 0
    assert "1 conflicting duplicate" in second.warnings
    assert project.events("event_id, metric_value, run_id") == before
    assert {("k1", 4), ("k2", 9)} < set(project.events())
    assert sorted(project.db.sql("select distinct reason, event_id from {s}.outstage_skipped_rows")) == [
        ("conflicting_duplicate", "k1"),
        ("non_finite_value", "k2"),
    ]


def test_scan_order_decides_unless_order_by_does(duck):
    duck.db.table("metrics", f"{METRICS}, loaded int", [(T, "a", 1, None), (T, "a", 2, 5), (T, "a", 3, 7)])
    duck.configure({"scan": duck.dataset(), "latest": duck.dataset(order_by="LOADED desc")})
    duck.run()
    assert duck.events("dataset, metric_value") == [("latest", 3), ("scan", 1)]


def test_corrections_replace_and_departed_rows_stay_listed(project):
    columns = f"{METRICS}, labels object"
    project.db.table("metrics", columns, [(T, "a", 1, {"team": "cor"}), (T, "b", 1, None)])
    project.configure({"m": project.dataset(orphans="keep")})
    project.run()

    project.db.table("metrics", columns, [(T, "a", 1, {"team": "core"}), (T, "b", 2, None)])
    result = project.run()

    assert row_counts(result.part) == {"inserted": 1, "updated": 1}
    assert project.events("metric_type, metric_value") == [("a", 1), ("a", 1), ("b", 2)]
    assert "outstage delete m --orphaned" in result.warnings
    orphans = "select labels from {s}.outstage_events join {s}.outstage_orphaned_events using (event_id)"
    assert json.loads(project.db.value(orphans)) == {"team": "cor"}

    project.db.insert("metrics", [(T, "a", 1, {"team": "cor"})], ["time", "text", "double", "object"])
    assert project.run().warnings == ""
    assert project.db.sql(orphans) == []


@pytest.mark.snowflake_too
def test_each_bad_view_fails_alone_and_names_its_fault(project):
    bad_dimensions = {
        "repeat": ("labels", '{"a":1,"a":2}', "LABELS "),
        "array": ("system_labels", "[1]", "SYSTEM_LABELS holds a value that is not a JSON object"),
        "words": ("project_labels", "not json", "PROJECT_LABELS holds a value that is not a JSON object"),
        "folded": ("fixed_dimensions", '{"zone":"a","ZONE":"b"}', "FIXED_DIMENSIONS repeats the key 'zone'"),
        "unknown": ("fixed_dimensions", '{"regoin":"a"}', "unknown key 'regoin'. The nearest is 'region'"),
        "market": ("fixed_dimensions", '{"is_marketplace":"yes"}', "is_marketplace that is not true or false"),
    }
    for name, (column, text, _) in bad_dimensions.items():
        project.db.table(f"v_{name}", f"{METRICS}, {column} text", [(T, "a", 1, None), (T, "b", 1, text)])
    project.db.table("v_typed", "event_time text, metric_value double", [])
    project.db.table("v_large", METRICS, [(T, kind, 1) for kind in "abc"])
    # Dimensions of skipped rows, and keys with null values, are never checked.
    fine = [(T, "a", None, "not json"), (T, "b", 1, '{"regoin":null,"is_marketplace":"false"}')]
    project.db.table("v_fine", f"{METRICS}, fixed_dimensions text", fine)
    names = [*bad_dimensions, "typed", "large", "absent", "fine"]
    project.configure({name: project.dataset(f"v_{name}", max_rows=2) for name in names})

    failures = project.run(code=1).failures

    expected = {name: fault for name, (_, _, fault) in bad_dimensions.items()} | {
        "typed": "must be a timestamp or a date. Cast it in the view.\n- the column METRIC_TYPE is missing",
        "words": "distinct keys. One such row has the time 2026-03-04T10:00:00.000000Z.",
        "large": "outstage backfill large --from 2026-02-03 --to now",
        "absent": "does not exist",
    }
    assert set(failures) == set(expected)
    for name, fault in expected.items():
        assert failures[name].startswith(f"Dataset {name}: ") and fault in failures[name]
    assert project.events("dataset") == [("fine",)]
    assert project.db.sql("select dataset from {s}.outstage_windows") == [("fine",)]


def test_skipped_rows_are_sampled_counted_exactly_and_expired(duck):
    duck.db.table("metrics", METRICS, [])
    duck.db.sql(f"insert into {{s}}.metrics select '{T}', 'a', null from range(1500)")
    duck.db.insert("metrics", [(None, None, None), ("infinity", "a", 1)])
    duck.configure({"m": duck.dataset()}, retention_days=2)

    assert duck.run().part["skip_reasons"] == {"null_event_time": 2, "null_metric_value": 1500}
    samples = "select reason, count(*) from {s}.outstage_skipped_rows group by 1 order by 1"
    assert duck.db.sql(samples) == [("null_event_time", 2), ("null_metric_value", 1000)]

    duck.db.table("metrics", METRICS, [])
    duck.now = "2026-03-08T12:00:00Z"
    assert duck.run().parts["m"]["rows_read"] == 0
    assert duck.db.sql(samples) == []
    assert len(duck.summaries()) == 2


def test_an_accepted_id_belongs_to_the_last_dataset_that_has_it(project):
    project.db.table("first", WITH_IDS, [(T, "a", 1, "k1")])
    project.db.table("second", WITH_IDS, [(T, "a", 2, "k1")])
    project.configure({"b": project.dataset("second"), "a": project.dataset("first")})

    result = project.run("--accept", "b")

    assert project.events("event_id, dataset, metric_value") == [("k1", "b", 2)]
    assert "replace 1 event of the dataset a" in result.parts["b"]["warnings"][0]


def test_an_own_id_that_copies_a_generated_one_never_doubles(duck):
    duck.db.table("metrics", METRICS, [(T, "a", 1)])
    duck.db.table("copied", WITH_IDS, [])
    duck.configure({"a": duck.dataset(), "b": duck.dataset("copied")})
    duck.run("a")
    duck.db.insert("copied", [("2026-02-10 00:00:00", "a", 2, duck.events()[0][0])])
    duck.run("b", "--accept", "b")

    assert row_counts(duck.run("a", "--accept", "a").part) == {"updated": 1}
    assert duck.events("dataset, event_time") == [("a", datetime(2026, 3, 4, 10))]


def test_settings_that_would_double_history_are_refused_or_warned_of(duck):
    duck.db.table("metrics", METRICS, [(T, "a", 1)])
    duck.db.table("keyed", WITH_IDS, [(T, "a", 1, "k1")])
    duck.configure({"m": duck.dataset(), "keyed": duck.dataset("keyed"), "old": duck.dataset()})
    duck.run()

    duck.configure({"m": duck.dataset(warehouse_source="lake"), "keyed": duck.dataset("keyed")}, account_id="other")
    result = duck.run(code=1)

    assert list(result.failures) == ["m"]
    assert "outstage_account_id changed from 'acme' to 'other'" in result.failures["m"]
    assert "Set it back to 'warehouse'" in result.failures["m"]
    assert "The dataset old has left the settings but holds 1 event" in result.warnings
    assert len(duck.events()) == 3


@pytest.mark.long
def test_snowflake_may_give_an_objects_keys_in_any_order(emulated):
    project, labels = emulated, '{"a":"1","b":"é"}'
    rows = [(T, "a", 1, "same", labels), (T, "a", 1, "swapped", labels), (T, "skipped", 1, None, labels)]
    project.db.table("metrics", f"{WITH_IDS}, labels text", rows)
    project.configure({"m": project.dataset(orphans="delete")})
    project.run()
    project.db.sql("""update {s}.outstage_events set labels = parse_json('{"b":"é","a":"1"}')""")
    project.db.sql("""update {s}.metrics set labels = '{"a":"é","b":"1"}' where event_id = 'swapped'""")
    project.db.sql("update {s}.metrics set metric_value = null where metric_type = 'skipped'")
    project.now = "2026-03-05T15:00:00Z"

    assert row_counts(project.run().part) == {"unchanged": 1, "updated": 1, "skipped": 1}
    assert len(project.events()) == 3


def test_as_many_rows_as_events_may_still_differ_from_them(duck):
    columns = f"{WITH_IDS}, labels text"
    first, second = (T, "a", 1, "k1", '{"k":"v"}'), (T, "a", 1, "k2", None)
    changes = {
        "repeated": ([first, first], {"unchanged": 1, "duplicate": 1}),
        "skipped": ([first, (T, "a", None, "k2", None)], {"unchanged": 1, "skipped": 1}),
        "replaced": ([first, (T, "a", 1, "k3", None)], {"unchanged": 1, "inserted": 1}),
        "relabelled": ([first, (T, "a", 1, "k2", '{"k":"v"}')], {"unchanged": 1, "updated": 1}),
    }
    for name in changes:
        duck.db.table(name, columns, [(*row[:3], name + row[3], row[4]) for row in (first, second)])
    duck.configure({name: duck.dataset(name) for name in changes})
    duck.run()
    for name, (rows, _) in changes.items():
        duck.db.table(name, columns, [(*row[:3], name + row[3], row[4]) for row in rows])

    parts = duck.run().parts

    assert {name: row_counts(parts[name]) for name in changes} == {name: change[1] for name, change in changes.items()}


@pytest.mark.long
def test_wide_labels_that_hold_a_number_load_in_little_memory(duck):
    duck.db.table("metrics", f"{METRICS}, labels text", [])
    labels = "json_object('n', n, 'note', repeat('x', case when n % 2 = 0 then 100000 else 1 end))"
    duck.db.sql(f"insert into {{s}}.metrics select '{T}', 'a', 1, {labels} from range(1000) as numbers(n)")
    duck.write_profile(config_options={"memory_limit": "500MB"})
    duck.configure({"m": duck.dataset()})

    assert row_counts(duck.run().part) == {"inserted": 1000}
    assert duck.events("count(distinct labels ->> 'n'), max(length(labels ->> 'note'))") == [(1000, 100000)]
