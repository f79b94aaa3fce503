"""One bad row of a registry stops only itself."""

import pytest

from harness.contents import places_with

CLIENTS = ["acme-corp", "Acme-Corp", "acme", "ACME", "kid", "elm", "oak", "ash"]


def set_up(project, *workspaces, note="first", **settings):
    project.db.table("out_t", "x__client_id text, note text", [(client, f"<{client} {note}>") for client in CLIENTS])
    project.configure(segments={"c": {"workspaces": list(workspaces), "client_ids": "text", **settings}})


@pytest.mark.snowflake_too
def test_a_newcomer_that_clashes_fails_alone_and_gives_its_child_to_nobody(project):
    settings = {"hierarchy": True, "files": {"url": "exports", "targets": ["dev"]}}
    set_up(project, "acme-corp", "acme", **settings)
    project.run()
    child = {"client_id": "kid", "parent_workspace_id": "ACME"}
    set_up(project, "Acme-Corp", "acme-corp", "ACME", "acme", child, note="next", **settings)

    failures = project.run(code=1).failures

    assert sorted(failures) == ["ACME/registry", "Acme_Corp/registry"]
    assert "The clients are 'Acme-Corp' and 'acme-corp'" in failures["Acme_Corp/registry"]
    assert [project.rows(f"{name}.t") for name in ("acme_corp", "acme", "kid")] == [
        [(f"<{client} next>",)] for client in ("acme-corp", "acme", "kid")
    ]
    assert all("snapshot" in place for place in places_with(project, "<Acme-Corp", "<ACME"))
    assert "is used twice" in project.command("prune", "--yes", code=1).json["error"]


def test_a_parent_that_may_be_either_of_two_is_refused(duck):
    second, child = {"client_id": "ACME", "workspace_id": "acme_2"}, {"client_id": "kid", "parent_workspace_id": "ACME"}
    set_up(duck, "acme", second, child, hierarchy=True)

    failures = duck.run(code=1).failures

    assert list(failures) == ["kid/registry"] and "'ACME', is ambiguous" in failures["kid/registry"]
    assert (duck.rows("acme.t"), duck.rows("acme_2.t")) == ([("<acme first>",)], [("<ACME first>",)])


def test_a_live_workspace_whose_row_goes_bad_keeps_what_it_has_and_gets_no_new_parent(duck):
    settings = {"hierarchy": True, "targets": ["dev"]}
    set_up(duck, "elm", "oak", "ash", "kid", **settings)
    duck.run()
    bad_role = {"client_id": "elm", "reader_role": "a b", "parent_workspace_id": "kid"}
    own_parent = {"client_id": "ash", "parent_workspace_id": "ash"}
    set_up(duck, bad_role, "oak", "oak", own_parent, "kid", note="next", **settings)

    result = duck.run(code=1)

    assert sorted(result.failures) == ["ash/t", "elm/t", "oak/registry", "oak/t"]
    assert "retired_workspaces" not in result.codes
    assert [duck.rows(f"{name}.t") for name in ("elm", "oak", "kid")] == [
        [("<elm first>",)],
        [("<oak first>",)],
        [("<kid next>",)],
    ]
    duck.run("--workspace", "kid")


@pytest.mark.long
def test_repeated_rows_are_counted_in_sql_and_a_registry_has_a_limit(duck):
    set_up(duck)
    duck.configure(segments={"c": {"workspaces": duck.registry()}})
    duck.db.sql("insert into {s}.tenants (client_id) select 'c' || n % 10 from range(300000) as rows(n)")
    assert "It is in 30,000 rows." in duck.run(code=1).failures["c"]

    duck.db.sql("update {s}.tenants set display_name = rowid")
    assert "more than 50,000 different rows" in duck.run(code=1).failures["c"]


@pytest.mark.long
def test_the_child_of_a_refused_newcomer_does_not_go_to_its_namesake(duck):
    old, new = ({"workspace_id": "acme", "client_id": client} for client in ("elm", "oak"))
    kid, ash = ({"client_id": client, "parent_workspace_id": "acme"} for client in ("kid", "ash"))
    set_up(duck, old, kid, hierarchy=True)
    duck.run()
    set_up(duck, old, kid, new, ash, hierarchy=True)

    duck.run(code=1)

    assert duck.rows("acme.t") == [("<elm first>",), ("<kid first>",)]


@pytest.mark.long
def test_a_workspace_whose_client_id_goes_bad_is_not_pruned(duck):
    set_up(duck, "oak", {"workspace_id": "one", "client_id": "elm"})
    duck.run()
    duck.configure(segments={"c": {"workspaces": ["oak", {"workspace_id": "one", "client_id": "elm!"}]}})

    duck.run(code=1)
    duck.cli("prune", "--yes", code=1)

    assert duck.rows("one.t") == [("<elm first>",)]
