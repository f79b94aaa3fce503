import pytest

ORDERS = "x__client_id text, n int"
TENANTS = "Workspace_ID text, client_id text"


def with_tenant_tables(project, *names):
    tables = ", ".join(f"{{name: {name}}}" for name in names)
    project.write("models/sources.yml", f"sources: [{{name: app, schema: {project.db.schema}, tables: [{tables}]}}]")
    return [{"source": ["app", name]} for name in names]


def test_an_invalid_registry_fails_before_any_write(duck):
    cases = {
        "cases": ([(None, "Elm"), (None, "elm")], "is used twice, whatever the letter case"),
        "twice": ([("a", "oak"), ("b", "oak")], "belongs to both a and b"),
        "odd": ([("c", "elm; drop")], "is not 1 to 255 letters"),
        "long": ([("d", "e" * 256)], "is not 1 to 255 letters"),
        "dashed": ([("a-b", "ash")], "the workspace ID 'a-b'"),
        "blank": ([(None, " "), ("", None)], "the registry is empty"),
        "absent": (None, "does not exist"),
    }
    duck.db.table("out_t", ORDERS, [("elm", 1)])
    for name, (rows, _) in cases.items():
        if rows:
            duck.db.table(name, TENANTS, rows)
    registries = zip(cases, with_tenant_tables(duck, *cases), strict=True)
    duck.configure(segments={name: {"workspaces": registry} for name, registry in registries})

    failures = duck.run(code=1).failures

    assert [name for name, (_, cause) in cases.items() if cause not in failures[name]] == []
    assert duck.workspace_relations() == {}
    assert duck.db.sql("select * from {s}.outstage_workspaces") == []


@pytest.mark.parametrize(
    ("schema", "cause"), [("'everyone'", "would share the schema"), ("target.schema", "holds a stage")]
)
def test_schemas_that_collide_are_refused(duck, schema, cause):
    duck.db.table("out_t", ORDERS, [("elm", 1)])
    name = f"{{{{ {schema} if custom else target.schema }}}}"
    duck.write("macros/schema.sql", f"{{% macro generate_schema_name(custom, node) %}} {name} {{% endmacro %}}")
    duck.configure(segments={"c": {"workspaces": ["elm", "oak"]}})

    assert cause in duck.run(code=1).failures["c"]
    assert not duck.db.sql("select * from information_schema.tables where table_name = 't'")


@pytest.mark.long
def test_segments_keep_workspaces_and_clients_apart(duck):
    duck.db.table("out_t", ORDERS, [("elm", 1), ("oak", 2)])
    first, second = with_tenant_tables(duck, "first", "second")
    duck.configure(segments={"a": {"workspaces": first}, "b": {"workspaces": second}})
    duck.db.table("first", TENANTS, [("one", "elm")])

    for rows, cause in [([("ONE", "oak")], "also in the segment"), ([("two", "elm")], "need different client IDs")]:
        duck.db.table("second", TENANTS, rows)
        assert [cause in message for message in duck.run(code=1).failures.values()] == [True, True]

    duck.db.sql("drop table {s}.second")
    assert list(duck.run(code=1).failures) == ["b"]
    assert duck.rows("one.t") == [(1,)]

    # A workspace that moves to another segment starts empty there, whichever segment runs first.
    duck.db.table("first", TENANTS, [("three", "fir")])
    duck.db.table("second", TENANTS, [("one", "oak")])
    duck.run("a")
    assert duck.rows("one.t") == []
    duck.run("b", "--accept", "one")
    assert duck.rows("one.t") == [(2,)]


@pytest.mark.parametrize("load_as", ["table", pytest.param("view", marks=pytest.mark.long)])
def test_a_workspace_joins_changes_hands_retires_and_is_pruned(project, load_as):
    project.db.table("out_t", ORDERS, [("elm", 1), ("oak", 2), ("ash", 3)])
    project.db.table("out_old", ORDERS, [("elm", 9)])
    project.db.table("tenants", TENANTS, [("one", "elm"), ("two", "oak")])
    project.db.table("hierarchy", TENANTS, [])
    tenants, hierarchy = with_tenant_tables(project, "tenants", "hierarchy")
    project.configure(segments={"c": {"workspaces": tenants, "lifecycle": hierarchy, "load_as": load_as}})
    project.run()

    # The hierarchy gives `one` to another client in a run whose load fails.
    project.db.insert("hierarchy", [("ONE", "ash")])
    project.db.insert("out_t", [(None, 0)])
    assert "one/t" in project.run(code=1).updated
    assert (project.rows("one.t"), project.rows("two.t")) == ([], [(2,)])

    project.db.table("out_t", ORDERS, [("elm", 1), ("oak", 20), ("ash", 30)])
    project.db.table("tenants", TENANTS, [("one", "elm"), (None, "elm")])
    project.db.sql("drop table {s}.out_old")
    result = project.run("--accept", "one")
    assert [project.rows(f"{w}.t") for w in ("one", "two", "elm")] == [[(30,)], [(2,)], [(1,)]]
    assert "get no new data: two" in result.warnings and "get no new data: c/out_old" in result.warnings

    assert project.command("prune", "--yes").json["tables"] == 3
    assert project.workspace_relations() == {"one.t": load_as, "elm.t": load_as}
    (snapshot,) = (name for name in project.db.relations() if "snapshot" in name)
    assert sorted(project.db.sql(f"select x__client_id from {{s}}{snapshot}")) == [("ash",), ("elm",)]
    assert not project.db.sql("select * from information_schema.schemata where lower(schema_name) = '{s}_two'")


@pytest.mark.snowflake_too
def test_prune_leaves_a_schema_that_holds_more_than_tables(project):
    project.db.table("out_t", ORDERS, [("elm", 1), ("oak", 2)])
    project.configure(segments={"c": {"workspaces": ["elm", "oak", "ash"]}})
    project.run()
    project.db.sql("create sequence {s}_oak.tickets")
    project.db.sql("create macro {s}_elm.one() as 1" if project.db.name == "duckdb" else "create stage {s}_elm.uploads")
    project.configure()

    project.command("prune", "--yes")

    assert project.workspace_relations() == {}
    names = "select lower(schema_name) from information_schema.schemata where lower(schema_name) like '{s}_%'"
    assert sorted(name[-3:] for (name,) in project.db.sql(names)) == ["elm", "oak"]


@pytest.mark.long
def test_nothing_is_dropped_on_doubt_or_without_consent(duck):
    duck.db.table("out_t", ORDERS, [("elm", 1), ("oak", 2)])
    duck.db.table("tenants", TENANTS, [(None, "elm"), (None, "oak")])
    (tenants,) = with_tenant_tables(duck, "tenants")
    duck.configure(segments={"c": {"workspaces": tenants}})
    duck.run()
    duck.db.sql("create table {s}_oak.notes as select 1")
    before = duck.workspace_relations()

    for damage in ("delete from {s}.tenants", "drop table {s}.tenants"):
        duck.db.sql(damage)
        duck.run(code=1)
        duck.command("prune", "--yes", code=1)
    duck.db.table("tenants", TENANTS, [(None, "elm")])
    assert "Retired workspaces (1): oak" in duck.cli("prune", stdin="n\n", code=1).stderr
    assert duck.workspace_relations() == before

    duck.cli("prune", stdin="y\n")
    assert set(duck.workspace_relations()) == {"elm.t", "oak.notes"}
    assert duck.cli("prune").stdout == "Nothing is retired.\n"

    duck.configure()
    duck.cli("prune", "--yes")
    assert set(duck.workspace_relations()) == {"oak.notes"}
    assert not any("snapshot" in name for name in duck.db.relations())


@pytest.mark.long
def test_switching_between_tables_and_views_changes_no_data(project):
    project.db.table("out_t", ORDERS, [("elm", 1), ("oak", 2)])
    for turn, load_as in enumerate(["table", "view", "table"]):
        project.configure(segments={"c": {"workspaces": ["elm"], "load_as": load_as}})
        assert project.run().updated == ([] if turn else ["elm/t"])
        assert (project.workspace_relations(), project.rows("elm.t")) == ({"elm.t": load_as}, [(1,)])


def test_the_rules_tell_letter_cases_apart_under_any_collation(duck):
    duck.write_profile(config_options={"default_collation": "nocase"})
    duck.db.table("out_t", ORDERS, [("Elm", 1), ("elm", 2)])
    for clients, rows in [(["Elm", "elm"], [[(1,)], [(2,)]]), (["elm", "Elm"], [[(2,)], [(1,)]])]:
        workspaces = [{"workspace_id": w, "client_id": c} for w, c in zip(["one", "two"], clients, strict=True)]
        duck.configure(segments={"c": {"workspaces": workspaces}})
        duck.run("--accept", "one", "--accept", "two")
        assert [duck.rows("one.t"), duck.rows("two.t")] == rows


@pytest.mark.long
def test_a_registry_too_long_for_one_snowflake_statement_is_checked_whole(emulated):
    clients = [f"{'c' * 200}{n}" for n in range(2500)]
    emulated.db.table("out_t", ORDERS, [("elm", 1)])
    emulated.configure(segments={"c": {"workspaces": [*clients, clients[0].upper()]}})

    (problem,) = emulated.command("validate", code=1).json["exports"]["c"]["problems"]

    assert f"{clients[0]} is used twice" in problem
    assert sum(text.lstrip().startswith("insert into") for text in emulated.db.statements()) > 1
