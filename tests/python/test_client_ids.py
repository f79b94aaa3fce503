"""Client IDs and client columns as real systems have them."""

import re

import pytest

from harness.exports import FILES
from harness.recipient import files_in, folder_reader

UUID = "6f1e0c52-9d1b-4c7e-8a55-0b6f3f1f2a10"
ODD_IDS = [
    UUID,
    'o\'brien "and" sons',
    "back\\slash\\",
    "{{ 7 * 7 }} {% if %} {0} %s",
    "a; -- b /* c */ $$",
    "../../up",
    " padded ",
    "[bold]<b>株式会社 Ünï",
]


@pytest.mark.long
@pytest.mark.snowflake_too
def test_any_printable_id_stays_text(project):
    load_as = "view" if project.db.name == "duckdb" else "table"
    near_misses = ["padded", UUID.upper(), "back\\slash"]
    project.db.table("out_orders", "x__client_id text, id int", [(c, n) for n, c in enumerate(ODD_IDS + near_misses)])
    tenants = [{"client_id": client, "display_name": client, "parent_workspace_id": "all"} for client in ODD_IDS]
    settings = {"client_ids": "text", "hierarchy": True, "workspace_summary": True, "load_as": load_as, "files": FILES}
    project.configure(segments={"c": {"workspaces": project.registry({"workspace_id": "all"}, *tenants), **settings}})

    assert "3 unregistered clients" in project.run().warnings

    exports, workspaces = project.folder / "exports", [re.sub("[^A-Za-z0-9_]", "_", client) for client in ODD_IDS]
    for n, workspace in enumerate(workspaces):
        assert project.rows(f"{workspace}.orders") == [(n,)] == folder_reader(exports / workspace).rows("orders")
        assert len(project.rows(f"{workspace}.export_summary")) == 1
    everyones = [(n,) for n in range(len(ODD_IDS))]
    assert project.rows("all.orders") == everyones == folder_reader(exports / "all").rows("orders")
    assert {name.split("/")[0] for name in files_in(exports)} == {"all", *workspaces}
    assert project.run().updated == []

    for client in ODD_IDS[1:4]:
        assert client in project.cli("status", "--workspace", client).stdout
        project.cli("erase", "--client", client, "--yes")
    assert project.rows("all.orders") == [everyones[0], *everyones[4:]]
    project.cli("report", "--output", str(page := project.folder / "report.html"))
    assert "[bold]&lt;b&gt;株式会社" in page.read_text() and "<b>株" not in page.read_text()


def test_ids_are_refused_with_the_way_on(duck):
    duck.db.table("out_orders", "x__client_id text, id int", [(UUID, 1)])
    cases = {
        "plain": ([UUID], "gooddata", "client_ids: text"),
        "clashing": (["a-b", "a.b"], "text", "The clients are 'a-b' and 'a.b'"),
        "unprintable": (["c\nd"], "text", "'c d' is not 1 to 255 printable"),
        "workspace": ([{"client_id": "e-f", "workspace_id": "e-f"}], "text", "workspace ID 'e-f'"),
    }
    duck.configure(segments={name: {"workspaces": ids, "client_ids": kind} for name, (ids, kind, _) in cases.items()})

    failures = duck.run(code=1).failures

    assert [name for name, (*_, cause) in cases.items() if cause not in failures[name]] == []
    assert duck.workspace_relations() == {}


def test_a_client_column_may_be_a_uuid_and_reaches_no_workspace(duck):
    duck.db.table("out_orders", "Tenant_ID uuid, id int", [(UUID.upper(), 1), (UUID.replace("6f", "7f"), 2)])
    duck.db.table("out_notes", "x__client_id text, id int", [(UUID, 3), ("other", 4)])
    workspaces = [{"client_id": UUID, "workspace_id": "elm"}]
    duck.configure(segments={"c": {"workspaces": workspaces, "client_ids": "text", "client_column": "tenant_id"}})

    duck.run()

    assert (duck.rows("elm.orders"), duck.rows("elm.notes")) == ([(1,)], [(3,)])


def test_a_doubtful_client_column_publishes_nothing(duck):
    cases = {
        "mistyped": ("account int, id int", "acount", "without acount every workspace gets every row"),
        "both": ("account int, x__client_id int", "account", "both account and x__client_id"),
        "inexact": ("account double, id int", "account", "account is DOUBLE"),
    }
    segments = {}
    for name, (columns, setting, _) in cases.items():
        duck.db.table(f"{name}_orders", columns, [(1, 1), (2, 2)])
        segments[name] = {"workspaces": [name], "prefix": f"{name}_", "client_column": setting, "strict": False}
    duck.configure(segments=segments)

    failures = duck.run(code=1).failures

    assert [name for name, (*_, cause) in cases.items() if cause not in failures[f"{name}/orders"]] == []
    assert duck.workspace_relations() == {}


@pytest.mark.long
def test_the_output_stage_test_takes_a_client_column(duck):
    duck.write("models/out_orders.sql", "select 'elm' as account, 1 as id")
    for arguments, succeeds in [("{}", False), ("{client_column: Account}", True)]:
        test = f"{{outstage.output_stage: {{arguments: {arguments}}}}}"
        duck.write("models/tests.yml", f"models: [{{name: out_orders, data_tests: [{test}]}}]")
        duck.dbt("build", "--select", "out_orders", succeeds=succeeds)
