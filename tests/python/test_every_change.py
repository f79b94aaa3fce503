"""One changed cell always arrives, however much the new value resembles the old."""

import json
import random
from collections import Counter
from itertools import pairwise

import pytest

from harness.datahub import serving
from harness.project import METRICS, row_counts
from harness.statement_check import UNCHECKED

TEXTS = [
    *("""'{"qty":1,"bin":1}'""", """'{"qty":8,"bin":4}'""", "'INV-0002-LN-0001'", "'INV-0005-LN-0006'"),
    *("'mcdonald'", "'McDonald'", "''", "' '", "'null'", "'é'", "'e\u0301'"),
]
JSONS = ["'1'", """'"1"'""", *TEXTS[:2], """'{"a":"b"}'""", """'{"a":"B"}'""", "'[1,2]'", "'[2,1]'"]
ZEROS = ["'0.0'", "'-0.0'", "'nan'", "'inf'", "'0.5'"]
# Values in the order of a chain in which neighbours are easy to confuse.
COMMON = {
    "varchar": TEXTS,
    "double": [*ZEROS, "'0.1'", "'0.10000000000000002'"],
    "boolean": ["false", "true"],
    "date": ["'1970-01-01'", "'1970-01-02'"],
    "time": ["'00:00:00'", "'00:00:01'"],
    "decimal(18, 2)": ["0", "0.01", "-0.01"],
    "bigint": ["0", "-1", "4294967296", "9007199254740992", "9007199254740993"],
}
TYPES = {
    "snowflake": COMMON | {
        "variant": [f"parse_json({text})" for text in JSONS],
        "timestamp_ntz": ["'2026-01-01 00:00:00'", "'2026-01-01 00:00:00.000001'"],
        "timestamp_tz": ["'2026-01-01 00:00:00+00:00'", "'2026-01-01 00:00:00+01:00'"],
    },
    "postgres": {name.replace("double", "float8"): values for name, values in COMMON.items()} | {
        "real": ZEROS,
        "numeric": ["1", "1.0", "'nan'"],
        "json": [*JSONS, "'1.0'", "' 1.0'", "'null'"],
        "jsonb": [*JSONS, "'1.0'", "'null'"],
        "text[]": ["'{}'", "'{null}'", "array['NULL']", "array['a', 'b']", "array['a,b']", "array['A,b']"],
        "integer[]": ["'{1,2}'", "'[0:1]={1,2}'", "'{{1},{2}}'"],
        "bytea": ["''", r"'\x00'", r"'\x0000'", r"'\x01'"],
        "interval": ["'1 month'", "'30 days'", "'720 hours'"],
        "timetz": ["'12:00:00+01'", "'11:00:00+00'"],
        "timestamp": ["'1970-01-01'", "'infinity'", "'-infinity'"],
        "timestamptz": ["'2026-01-01 00:00:00+00'", "'2026-01-01 00:00:00+01'"],
        "point": ["'(1,2)'", "'(2,1)'"],
        "int4range": ["'empty'", "'[1,2)'", "'[1,)'"],
    },
    "duckdb": COMMON | {
        "varchar collate nocase": TEXTS[4:6],
        "varchar collate noaccent": ["'e'", "'é'"],
        "float": ZEROS,
        "utinyint": ["0", "255"],
        "hugeint": ["0", "-1", "18446744073709551617", "1"],
        "uhugeint": ["0", "18446744073709551617"],
        "bignum": ["0", "-1", f"'{10**50}'", f"'{10**50 + 1}'"],
        "decimal(38, 0)": ["0", "-1"],
        "json": [*JSONS, "'1.0'", "'null'"],
        "variant": [
            *("1", "'1'", "1.0", "1::bigint", "date '2026-01-01'", "'2026-01-01'"),
            *("[1]", "['1']", "{'b': 1, 'a': 'x'}"),
        ],
        "variant[]": ["[1::variant]", "['1'::variant]"],
        "union(a int, b int)": ["union_value(a := 1)", "union_value(b := 1)", "union_value(b := null::int)"],
        "union(a variant, b variant)": ["union_value(a := 1::variant)", "union_value(b := 1::variant)"],
        "struct(u union(a int, b int))": ["{'u': union_value(a := 1)}", "{'u': union_value(b := 1)}"],
        "struct(a varchar, b varchar)": ["{'a': null, 'b': null}", "{'a': 'x', 'b': ''}", "{'a': '', 'b': 'x'}"],
        "varchar[]": ["[]", "[null]", "['NULL']", "['a', 'b']", "['a, b']", "['A, b']"],
        "double[]": ["['0.0'::double]", "['-0.0'::double]"],
        "integer[2]": ["[1, 2]", "[2, 1]"],
        "integer[][]": ["[[1], [2]]", "[[1, 2]]", "[[1, 2], []]"],
        "map(varchar, int)": ["map {}", "map {'a': null}", "map {'a': 1}", "map {'A': 1}"],
        "enum('a', 'b')": ["'a'", "'b'"],
        "uuid": [f"'00000000-0000-0000-0000-00000000000{n}'" for n in (0, 1)],
        "blob": ["''", r"'\x00'", r"'\x00\x00'", r"'\x01'"],
        "bit": ["'0'", "'00'", "'01'"],
        "interval": ["'1 month'", "'30 days'", "'720 hours'"],
        "timetz": ["'12:00:00+01'", "'11:00:00+00'"],
        "timestamp": ["'1970-01-01'", "'infinity'", "'-infinity'"],
        "timestamp_ns": ["'2026-01-01 00:00:00'", "'2026-01-01 00:00:00.000000001'"],
        "timestamptz": ["'2026-01-01 00:00:00+00'", "'2026-01-01 00:00:00+01'"],
        "geometry": ["'point(1 2)'", "'point(2 1)'"],
    },
}  # fmt: skip
LOADS = {"mirrored": "1 as cp__id", "upserted": "1 as cp__id, {time}", "appended": "1 as id, {time}"}


def spelling(engine, column, data_type):
    """SQL that shows all of a value, so that the test does not trust the warehouse's equality."""
    if engine == "snowflake":
        return f"to_json({column})" if data_type == "variant" else f"cast({column} as varchar)"
    if engine == "postgres":
        return f"quote_nullable({column})"
    extra = f"variant_typeof({column}), cast({column} as json)" if data_type == "variant" else f"to_json({column})"
    return f"concat(cast({column} as varchar), ' ', {extra}, ' ', {column} is null)"


def random_changes(rng, types):
    """(column's number, old row, new row) for each pair of neighbours, either way round, and one random pair."""
    chains = [[*values, "null"] for values in types.values()]
    for n, chain in enumerate(chains):
        for pair in [*pairwise(chain), rng.sample(chain, 2)]:
            row = [rng.choice(values) for values in chains]
            yield n, *([*row[:n], value, *row[n + 1 :]] for value in rng.sample(pair, 2))


@pytest.mark.long
@pytest.mark.snowflake_too
@pytest.mark.postgres_too
def test_one_changed_cell_of_any_type_arrives_in_every_kind_of_load(project):
    """Each client has one row with a column of every type, in which one cell changes."""
    db, types = project.db, TYPES[project.db.name]
    changes = {f"c{place}": change for place, change in enumerate(random_changes(random.Random(1), types))}
    project.configure(segments={"c": {"workspaces": list(changes), "stage_holds": "changes"}})
    if db.name == "duckdb":
        project.write_profile(config_options={"default_collation": "nocase"})

    def load(version):
        columns = ", ".join(f"v{n} {data_type}" for n, data_type in enumerate(types))
        statements = [f"drop table if exists {db.schema}.{name}" for name in ["cells", *map("out_{}".format, LOADS)]]
        statements.append(f"create table {db.schema}.cells (x__client_id varchar, {columns})")
        for client, (_, *rows) in changes.items():
            statements.append(
                f"insert into {db.schema}.cells select '{client}', {', '.join(rows[version])} {UNCHECKED}"
            )
        for name, controls in LOADS.items():
            select = controls.format(time=f"cast('2026-03-05' as {db.types['time']}) as x__timestamp")
            statements.append(f"create table {db.schema}.out_{name} as select {select}, * from {db.schema}.cells")
        db.execute_all(statements)
        assert len(project.run().updated) == len(changes) * len(LOADS)
        return changed_cells("{s}.cells where x__client_id = '<client>'")

    def changed_cells(source):
        selects = [
            f"select '{client}', {spelling(db.name, f'v{n}', list(types)[n])} from {source.replace('<client>', client)}"
            for client, (n, *_) in changes.items()
        ]
        return Counter(db.sql(" union all ".join(selects)))

    old, new = load(0), load(1)

    assert not old & new
    assert changed_cells("{s}_<client>.mirrored") == changed_cells("{s}_<client>.upserted") == new
    assert changed_cells("{s}_<client>.appended") == old + new
    assert project.run().updated == []


@pytest.mark.long
def test_a_zone_offset_alone_is_in_the_hash_on_snowflake(emulated):
    """The emulator keeps no offset, so this reads the statement."""
    emulated.db.table("out_t", "seen zoned", [("2026-03-05 10:00:00+01:00",)])
    emulated.configure(segments={"c": {"workspaces": ["elm"], "shared": ["out_t"]}})
    emulated.run()
    assert any('hash("SEEN", cast("SEEN" as timestamp_ntz))' in text for text in emulated.db.statements())


@pytest.mark.long
def test_keys_that_only_a_collation_makes_equal_stay_apart(duck):
    duck.write_profile(config_options={"default_collation": "nocase"})
    duck.db.sql("create table {s}.out_t (x__timestamp timestamp, cp__doc json, cp__tags varchar[])")
    duck.configure(segments={"c": {"workspaces": ["elm"], "shared": ["out_t"]}})
    for doc, tag in ["aa", "Aa", "aA"]:
        duck.db.sql(f"""insert into {{s}}.out_t values ('2026-03-05', '"{doc}"', ['{tag}'])""")
        duck.run()
    assert len(duck.rows("elm.t")) == 3


def test_an_events_letter_case_and_sign_reach_datahub_under_any_collation(duck, monkeypatch):
    duck.write_profile(config_options={"default_collation": "nocase"})
    columns, day = f"event_id text, {METRICS}, labels text", "2026-03-05"
    with serving(monkeypatch, lambda: duck.now) as hub:
        duck.configure({"m": duck.dataset(deliver=hub.settings())})
        rows = [(i, day, "cost", "0.0", '{"team":"core"}') for i in ("a", "A", "b", "c")]
        duck.db.table("metrics", columns, rows)
        assert row_counts(duck.run().parts["m"]) == {"inserted": 4}

        rows[1:] = [("A", day, "cost", "0.0", '{"team":"Core"}'), ("b", day, "Cost", *rows[0][3:])]
        duck.db.table("metrics", columns, [*rows, ("c", day, "cost", "-0.0", '{"team":"core"}')])
        assert row_counts(duck.run().parts["m"]) == {"updated": 3, "unchanged": 1}

        assert [hub.events[i]["dimensions"][0]["value"] for i in "aAbc"] == ["core", "Core", "core", "core"]
        assert json.dumps(hub.events["c"]["metrics"][0]["value"]) == "-0.0"
        hub.assert_mirrors(duck)
