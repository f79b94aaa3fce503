import pytest

ORDERS = "x__client_id text, cp__id int, f__amount int"
MODES = pytest.mark.parametrize("load_as", ["table", "view"])


def column_names(project, workspace_table):
    return [name.lower() for name, _ in project.db.columns(f"{{s}}_{workspace_table}")]


@MODES
def test_workspaces_mirror_their_slices_as_rows_and_columns_change(project, load_as):
    project.db.table(
        "out_sales",
        f"{ORDERS}, x__deleted boolean",
        [("oak", 1, 10, None), ("ash", 1, 20, False), ("ash", 2, 0, True), ("fir", 1, 5, False)],
    )
    project.db.table("out_calendar", "d__day int", [(1,), (2,)])
    project.db.table("outer_join", "a int", [(1,)])
    project.db.table("out_sales__dbt_tmp", "a int", [(1,)])
    project.configure(
        segments={
            "c": {"workspaces": ["oak", "ash", "elm"], "load_as": load_as, "shared": ["out_calendar"], "max_shrink": 1}
        }
    )

    result = project.run()
    assert project.workspace_relations() == {
        f"{w}.{t}": load_as for w in ("oak", "ash", "elm") for t in ("sales", "calendar")
    }
    assert [project.rows(f"{w}.sales") for w in ("oak", "ash", "elm")] == [[(1, 10)], [(1, 20)], []]
    assert project.rows("elm.calendar") == [(1,), (2,)]
    assert "no workspace for 1 row of 1 unregistered client" in result.warnings
    assert project.db.sql("select * from {s}.outstage_unregistered_clients") == [("c", "out_sales", "fir", 1)]

    project.db.sql("update {s}.out_sales set x__client_id = 'ash', cp__id = 3 where x__client_id = 'oak'")
    assert project.run().updated == ["ash/sales", "oak/sales"]
    assert (project.rows("oak.sales"), project.rows("ash.sales")) == ([], [(1, 20), (3, 10)])

    project.db.table("out_sales", "X__Client_ID text, CP__id text, A__note text, plain int", [("oak", "1", "new", 7)])
    project.run()
    assert project.rows("oak.sales") == [("1", "new", 7)]
    assert column_names(project, "elm.sales") == ["id", "note", "plain"]
    fields = "select lower(field_name), field_role from {s}.outstage_fields where table_name = 'sales' order by 1"
    assert project.db.sql(fields) == [("id", "key"), ("note", "attribute"), ("plain", None)]
    assert sum("snapshot_sales" in name for name in project.db.relations()) == 1


def test_broken_objects_and_workspaces_keep_their_data_and_stop_no_other(project):
    for name in ("good", "blank", "lost", "clash"):
        project.db.table(f"out_{name}", ORDERS, [("oak", 1, 1), ("ash", 1, 1)])
    project.configure(segments={"c": {"workspaces": ["oak", "ash"]}})
    project.run()

    project.db.table("out_good", ORDERS, [("oak", 1, 2), ("ash", 1, 2)])
    project.db.table("out_blank", ORDERS, [("oak", 1, 2), ("", 1, 2), (None, 1, 2)])
    project.db.table("out_lost", "cp__id int, f__amount int", [(1, 2)])
    project.db.table("out_clash", f"{ORDERS}, a__Amount int", [("oak", 1, 2, 3)])
    project.db.table("out_taken", ORDERS, [("oak", 1, 2), ("ash", 1, 2)])
    project.db.sql("create table {s}_oak.taken as select 'mine' as note")
    result = project.run(code=1)

    assert result.updated == ["ash/good", "ash/taken", "oak/good"]
    assert "2 rows with a null or empty x__client_id" in result.failures["oak/blank"]
    assert "has lost x__client_id" in result.failures["ash/lost"]
    assert "would both be named" in result.failures["ash/clash"]
    assert "Outstage did not create it" in result.failures["oak/taken"]
    assert [project.rows(f"oak.{name}") for name in ("blank", "lost", "clash", "taken")] == [[(1, 1)]] * 3 + [
        [("mine",)]
    ]
    assert project.summaries("status, total_count, fail_count, success_count")[-1] == ("Fail", 10, 7, 3)


def test_a_mistyped_client_column_sends_nothing_until_the_object_is_shared(duck):
    typos = {"a": "x__clientid", "b": "x_client_id", "c": '"X Client-ID"', "d": "a__x__client_id", "e": "x_cleint_id"}
    for name, column in typos.items():
        duck.db.table(f"out_{name}", f"{column} text, f__amount int", [("oak", 1), ("ash", 2)])
    duck.configure(segments={"c": {"workspaces": ["oak"]}})

    result = duck.run(code=1)
    assert len(result.failures) == len(typos)
    assert "Did you mean x__client_id?" in result.failures["oak/a"]
    assert duck.workspace_relations() == {}
    assert not any("snapshot" in name for name in duck.db.relations())

    duck.configure(segments={"c": {"workspaces": ["oak"], "shared": ["OUT_B"]}})
    assert duck.run(code=1).updated == ["oak/b"]


@pytest.mark.snowflake_too
def test_odd_but_legal_names_and_types(project):
    long_id = "L" * 255
    odd = '"x__client_id" text, "a__Order" text, "select" int, "it\'s a ""Mixed"" {{ name }}" int'
    project.db.table('"out_group by"', odd, [("Elm", "a", 1, 2), ("elm", "b", 3, 4), (long_id, "c", 5, 6)])
    project.db.table("out_numbered", "x__client_id int, f__price decimal(9,2)", [(7, "1.50"), (70, "2.00")])
    clients = {"upper": "Elm", "lower": "elm", "long": long_id, "seven": "7", "padded": "007"}
    workspaces = [{"workspace_id": w, "client_id": c} for w, c in clients.items()]
    project.configure(segments={"c": {"workspaces": workspaces, "strict": False}})

    project.run()

    table = '"group by"' if project.db.name == "postgres" else '"GROUP BY"'
    assert [project.rows(f"{w}.{table}") for w in clients] == [[("a", 1, 2)], [("b", 3, 4)], [("c", 5, 6)], [], []]
    assert [name for name, _ in project.db.columns(f"{{s}}_upper.{table}")] == [
        "Order",
        "select",
        'it\'s a "Mixed" {{ name }}',
    ]
    assert [len(project.rows(f"{w}.numbered")) for w in ("seven", "padded")] == [1, 0]
    assert project.db.columns("{s}_seven.numbered")[0][1] == project.db.columns("{s}.out_numbered")[1][1]


@MODES
def test_a_collation_on_the_client_column_leaks_nothing(duck, load_as):
    duck.db.sql("create table {s}.out_t (x__client_id varchar collate nocase, n int)")
    duck.db.insert("out_t", [("Elm", 1), ("elm", 2)])
    duck.write_profile(config_options={"default_collation": "nocase"})
    duck.configure(segments={"c": {"workspaces": ["elm"], "load_as": load_as}})
    duck.run()
    duck.db.insert("out_t", [("ELM", 3), ("elm", 4)])
    duck.run()
    assert duck.rows("elm.t") == [(2,), (4,)]


def test_changes_that_a_plain_hash_would_miss_are_published(duck):
    def stage(price, tags):
        duck.db.sql(
            f"create or replace table {{s}}.out_t as select {price}::decimal(38, 0) as price, {tags}::int[] as tags"
        )

    duck.configure(segments={"c": {"workspaces": [{"workspace_id": "solo"}]}})
    for price, tags, expected in [(0, "null", None), (-1, "null", None), (-1, "[]", [])]:
        stage(price, tags)
        assert duck.run().updated == ["solo/t"]
        assert duck.rows("solo.t") == [(price, expected)]


def test_a_failing_statement_stops_no_other_workspace_and_a_repair_catches_up(duck):
    duck.db.table("out_t", ORDERS, [("oak", 1, 1), ("ash", 1, 1), ("elm", 1, 1)])
    duck.configure(segments={"c": {"workspaces": ["oak", "ash", "elm", {"workspace_id": "nobody"}]}})
    assert "has no client ID" in duck.run(code=1).failures["nobody/t"]

    # DuckDB refuses to replace a table that a foreign key points at.
    duck.db.sql("alter table {s}_ash.t add primary key (id); create table {s}_ash.child (id int references {s}_ash.t)")
    duck.db.sql("update {s}.out_t set f__amount = 2; drop table {s}_elm.t")
    result = duck.run(code=1)
    assert result.failures["ash/t"].startswith("Publishing failed")
    assert [duck.rows(f"{w}.t") for w in ("oak", "ash", "elm")] == [[(1, 2)], [(1, 1)], [(1, 2)]]

    duck.db.sql("drop table {s}_ash.child")
    assert list(duck.run("--workspace", "ASH").parts) == ["ash/t"]
    assert duck.rows("ash.t") == [(1, 2)]
    assert "workspace fir" in duck.cli("run", "--workspace", "fir", code=2).stderr


@pytest.mark.snowflake_too
def test_the_shipped_data_test_fails_when_a_workspace_is_tampered_with(project):
    project.db.table("out_t", ORDERS, [("oak", 1, 1), ("ash", 1, 2)])
    project.configure(segments={"c": {"workspaces": ["oak", "ash", "elm"]}})
    project.run()
    test = ("test", "--select", "outstage_workspaces_match_their_slices")
    project.dbt(*test)

    project.db.sql("update {s}_oak.t set amount = 2")
    project.db.sql("drop table {s}_elm.t")
    log = project.dbt(*test, succeeds=False)
    assert "oak/t differs from its slice" in log and "elm/t is missing" in log and "ash/t" not in log

    project.run("--full")
    assert project.rows("oak.t") == [(1, 1)]


@pytest.mark.long
def test_views_cost_the_same_statements_for_any_number_of_workspaces(duck):
    duck.configure(segments={"c": {"workspaces": {"source": ["app", "tenants"]}, "load_as": "view"}})
    duck.write("models/sources.yml", f"sources: [{{name: app, schema: {duck.db.schema}, tables: [{{name: tenants}}]}}]")
    log, sent = duck.folder / "logs/dbt.log", {}

    for count in (10, 300):
        duck.db.sql(f"create or replace table {{s}}.tenants as select 'c' || range as client_id from range({count})")
        duck.db.sql("create or replace table {s}.out_t as select client_id as x__client_id, 1 as n from {s}.tenants")
        duck.run()
        duck.db.sql("update {s}.out_t set n = 2 where x__client_id = 'c3'")
        log.write_text("")
        result = duck.run()
        sent[count] = log.read_text().count("On outstage: ") + log.read_text().count(";\n")
        assert (len(result.parts), result.updated) == (count, ["c3/t"])

    assert sent[300] == sent[10] > 10
