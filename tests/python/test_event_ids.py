import json
import random
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from harness import reference
from harness.project import METRICS, NOW, row_counts
from harness.releases import released

COLUMNS = list(reference.DIMENSION_TYPES)
T = "2026-03-04 10:00:00"


@pytest.mark.snowflake_too
@pytest.mark.postgres_too
def test_published_vectors_are_reproduced(project):
    vectors = json.loads(Path(__file__).with_name("event_id_vectors.json").read_text(encoding="utf-8"))
    rows = [(v["event_time"], v["metric_type"], 1, *(v.get(column) for column in COLUMNS)) for v in vectors]
    project.db.table("metrics", ", ".join([METRICS, *(f"{column} object" for column in COLUMNS)]), rows)
    project.configure({"api_usage": project.dataset()})

    project.run()

    duplicates = project.db.sql("select event_id from {s}.outstage_skipped_rows")
    assert sorted(project.events("event_id") + duplicates) == sorted((v["event_id"],) for v in vectors)


@pytest.mark.snowflake_too
@pytest.mark.postgres_too
def test_dimensions_that_differ_only_in_blanks_separators_or_order(project):
    labels = ['{"bay":""}', '{"bay":null}', "{}", None, "", " ", '{"a":"x-","b":"y"}', '{"a":"x","b":"-y"}']
    project.db.table("metrics", f"{METRICS}, labels text", [(T, "usage", 1, text) for text in labels])
    project.configure({"m": project.dataset()})
    assert row_counts(project.run().part) == {"inserted": 4, "duplicate": 4}
    assert (reference.generated_id("m", datetime(2026, 3, 4, 10), "usage", {}), 1) in project.events()

    reordered = ['{ "b": "y", "a": "x-" }', '{"b":"-y","a":"x"}']
    project.db.table("metrics", f"{METRICS}, labels text", [(T, "usage", 1, text) for text in reordered])
    assert row_counts(project.run().part) == {"unchanged": 2}


@pytest.mark.snowflake_too
@pytest.mark.postgres_too
def test_numbers_in_json_text_are_stored_as_typed(project):
    text = '{"a":1.50,"b":1e3,"c":12345678901234567.89,"d":"007","e":-0,"f":[1.10,{"g":"x 2.0"}],"h":true,"i":"1\\" 2"}'
    project.db.table("metrics", f"{METRICS}, labels text", [(T, "usage", 1, text)])
    project.configure({"m": project.dataset()})

    project.run()

    assert json.loads(project.events("labels")[0][0]) == {
        **{"a": "1.50", "b": "1e3", "c": "12345678901234567.89", "d": "007", "e": "-0"},
        **{"f": '[1.10,{"g":"x 2.0"}]', "h": "true", "i": '1" 2'},
    }


def test_duckdb_native_types_keep_their_digits_and_microseconds(duck):
    duck.db.sql("""
        create view {s}.metrics as select
            timestamp_ns '2026-03-04 10:00:00.9999999' as "Event_Time", 'cost'::enum('cost') as METRIC_TYPE,
            2::tinyint as metric_value, 17 as event_id, 'ignored' as extra,
            {'price': 1.50, 'big': 12345678901234567.89, 'on': true, 'none': null} as labels,
            map {'rate': 0.10} as project_labels, {'tier': 2}::variant as system_labels,
            map {'REGION': 'north'} as fixed_dimensions""")
    duck.configure({"m": duck.dataset()})

    duck.run()

    ((event_id, event_time, *objects),) = duck.events(", ".join(["event_id", "event_time", *COLUMNS]))
    assert (event_id, event_time) == ("17", datetime(2026, 3, 4, 10, 0, 0, 999999))
    assert list(map(json.loads, objects)) == [
        {"price": "1.50", "big": "12345678901234567.89", "on": "true"},
        {"rate": "0.10"},
        {"tier": "2"},
        {"region": "north"},
    ]


def test_collations_change_no_id(duck):
    rows = [(T, kind, 1, '{"a":"x","B":"y","A":"z"}') for kind in ("usage", "Usage")]
    duck.db.table("metrics", f"{METRICS}, labels text", rows)
    duck.write_profile(config_options={"default_collation": "nocase"})
    duck.configure({"m": duck.dataset()})

    duck.run()

    objects = {"labels": {"a": "x", "B": "y", "A": "z"}}
    expected = [reference.generated_id("m", datetime(2026, 3, 4, 10), kind, objects) for kind in ("usage", "Usage")]
    assert project_ids(duck) == sorted(expected)


def test_no_setting_of_the_session_changes_an_id(duck):
    at = "timestamptz '2026-03-04 10:00:00+00'"
    duck.db.sql(f"""
        create view {{s}}.metrics as select
            cast({at} as timestamp) as event_time, 'cost' as metric_type, 1 as metric_value,
            {{'at': {at}, 'b': 'x'}} as labels, json_object('at', {at}) as project_labels,
            map {{'year': strftime({at}, '%Y-%m-%d %H')}} as system_labels""")
    duck.db.sql(f"create view {{s}}.out_days as select hour({at}) as n")
    duck.write_profile(settings={"TimeZone": "Asia/Tokyo", "Calendar": "japanese", "default_order": "desc"})
    duck.configure({"m": duck.dataset()}, {"c": {"workspaces": ["elm"], "shared": ["out_days"]}})

    duck.run()

    text = "2026-03-04 10:00:00+00"
    objects = {"labels": {"at": text, "b": "x"}, "project_labels": {"at": text}, "system_labels": {"year": text[:13]}}
    assert project_ids(duck) == [reference.generated_id("m", datetime(2026, 3, 4, 10), "cost", objects)]
    assert duck.rows("elm.days") == [(19,)]


def test_a_labels_text_depends_on_no_other_label(duck):
    values = {
        "1.50": "1.50",
        "{'z': 1, 'a': 2}": '{"z":1,"a":2}',
        "map {'k': [0.10, null]}": '{"k":[0.10,null]}',
        "[{'m': map {1: 2.50}, 'it''s, (odd) \"': 3.0}, null]": '[{"m":{"1":2.50},"it\'s, (odd) \\"":3.0},null]',
        "2.50::variant": "2.50",
    }
    labels = ", ".join(f"'k{n}': {value}" for n, value in enumerate(values))
    views = {"all": f"{labels}, 'none': null::map(int, int)"} | {f"v{n}": f"'k{n}': {v}" for n, v in enumerate(values)}
    for name, fields in views.items():
        row = f"date '2026-03-04' as event_time, 'cost' as metric_type, 19.99::float as metric_value, {{{fields}}}"
        duck.db.sql(f"create view {{s}}.m_{name} as select {row} as labels")
    duck.configure({name: duck.dataset(f"m_{name}") for name in views})

    duck.run()

    expected = {f"k{n}": text for n, text in enumerate(values.values())}
    stored = [(value, json.loads(labels)) for _, value, labels in duck.events("dataset, metric_value, labels")]
    assert stored == [(19.99, expected), *((19.99, {key: text}) for key, text in expected.items())]


@pytest.mark.long
def test_an_id_that_the_last_release_made_in_another_zone_is_held(duck):
    row = "date '2026-03-05' as event_time, 'cost' as metric_type, 1 as metric_value"
    duck.db.sql(f"create view {{s}}.metrics as select {row}, {{'at': timestamptz '2026-03-04 10:00:00+00'}} as labels")
    duck.write_profile(settings={"TimeZone": "Asia/Tokyo"})
    duck.configure({"m": duck.dataset()})
    with released(duck, 2) as run:
        run(NOW)

    assert duck.run(code=1).part["code"] == "displaced_events" and len(duck.events()) == 1


def project_ids(project):
    return [event_id for (event_id,) in project.events("event_id")]


KEYS = ["a", "A", "b", " a", "", "$x", "/p", "a.b", 'q"', "é", "東", "😀", "～", "1:a", "long key " * 2]  # noqa: RUF001
VALUES = [
    *['""', '"x"', '"null"', '"1:x"', '"\\\\"', '"\\n"', '"o\'k"', '"😀"', '"\\u00e9"', '"{\\"n\\": 1.0}"', '"$$ --"'],
    *["null", "true", "false", "0", "-7", "1.50", "1E+3", "9007199254740993", '[1.0, "a", null]', '{"n": 2.50}', "[]"],
]


def random_object(rng, keys, values):
    if rng.random() < 0.4:
        return rng.choice([None, "{}", "null"])
    pairs = [f"{json.dumps(key)}: {rng.choice(values)}" for key in rng.sample(keys, rng.randint(1, 3))]
    return "{" + ", ".join(pairs) + "}"


def random_rows(rng, identities, count):
    values = [1.0, 1.0, 2.5, -0.1, 1e300, None, float("nan"), float("inf")]
    own_ids = [None] * 12 + ["", "k1", "K1", "k2", "é" * 256, "x" * 257]
    return [
        (*when, rng.choice(values), rng.choice(own_ids), *objects) for when, objects in rng.choices(identities, k=count)
    ]


@pytest.mark.snowflake_too
@pytest.mark.postgres_too
def test_random_rows_agree_with_the_reference_implementation(project):
    rng = random.Random(2026)
    times = [None, *(datetime(2026, 3, 4, 10) + timedelta(microseconds=n) for n in (0, 1, 500000, 10**10))]
    identities = [
        (
            (rng.choice(times), rng.choice(["usage", "cost", "größe", "", None])),
            [random_object(rng, KEYS, VALUES) for _ in range(3)]
            + [random_object(rng, ["REGION", "zone", "Sku_Id"], VALUES)],
        )
        for _ in range(150)
    ]
    project.configure({"m": project.dataset(order_by="place", orphans="keep", sweep=False)})
    expected = {}

    for _ in range(3):
        rows = random_rows(rng, identities, 300)
        columns = ", ".join([METRICS, "event_id text", *(f"{column} text" for column in COLUMNS), "place int"])
        project.db.table("metrics", columns, [(*row, place) for place, row in enumerate(rows)])

        part = project.run().part

        written = {kind: count for kind, count in row_counts(part).items() if kind not in ("skipped", "duplicate")}
        assert Counter(written | part["skip_reasons"]) == reference.ingest(expected, "m", rows)
        stored = project.events(", ".join(["event_id, event_time, metric_type, metric_value", *COLUMNS]))
        assert [(row[0], (*row[1:4], *map(json.loads, row[4:]))) for row in stored] == sorted(expected.items())
