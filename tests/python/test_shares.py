"""Snowflake shares, by the statements that the emulator received. test_simulation.py replays them as privileges."""

import pytest

from harness.statements import refusing, sent


def run_with(project, *tenants, code=0, **settings):
    if ".out_t" not in project.db.relations():
        project.db.table("out_t", "x__client_id text, n int", [("elm", 1), ("oak", 2)])
    workspaces = [{"client_id": client, "snowflake_share": share} for client, share in tenants]
    project.configure(segments={"c": {"workspaces": workspaces, "targets": ["dev"], **settings}})
    return project.run(*(f"--accept={client}" for client, _ in tenants), code=code)


@pytest.mark.long
def test_a_share_is_granted_and_revoked_as_a_role_is(emulated):
    run_with(emulated, ("elm", "first"), workspace_summary=True)
    assert sent(emulated, "grant|revoke") == [
        "grant usage on database db to share first",
        "grant usage on schema db.elm to share first",
        "grant select on view db.elm.export_summary to share first",
        "grant select on table db.elm.t to share first",
    ]

    run_with(emulated, ("oak", "first"), workspace_summary=True)
    assert sent(emulated, "grant|revoke")[:5] == [
        "revoke select on view db.elm.export_summary from share first",
        "revoke select on table db.elm.t from share first",
        "revoke usage on schema db.elm from share first",
        "grant usage on database db to share first",
        "grant usage on schema db.oak to share first",
    ]


def test_a_share_named_twice_is_refused_before_any_write(duck):
    result = run_with(duck, ("elm", "both"), ("oak", "BOTH"), code=1)
    assert "named by both elm and oak" in result.failures["c"] and duck.workspace_relations() == {}


@pytest.mark.long
def test_a_share_gets_no_second_workspace_until_it_has_lost_the_first(emulated, monkeypatch):
    run_with(emulated, ("elm", "one"))
    sent(emulated, "")

    with refusing(monkeypatch, "revoke", "Insufficient privileges to operate on schema 'ELM'"):
        result = run_with(emulated, ("oak", "one"), code=1)
    assert "still granted the workspace elm" in result.failures["oak/t"] and sent(emulated, "grant") == []

    with refusing(monkeypatch, "revoke", "Share 'ACCOUNT.ONE' does not exist or not authorized."):
        assert "failed_handover" not in run_with(emulated, ("oak", "two")).codes
    assert "grant select on table db.oak.t to share two" in sent(emulated, "grant")

    with refusing(monkeypatch, "revoke", "Database 'DB' does not belong to the database that is being shared."):
        run_with(emulated, ("oak", "three"))
