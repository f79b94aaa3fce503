from datetime import datetime

KEYED = "x__client_id text, x__timestamp time, x__deleted boolean, cp__id int, f__n int"
KEYLESS = "x__client_id text, x__timestamp time, f__n int"


def at(clock):
    return f"2026-03-05 {clock}:00"


def test_keys_ties_deletions_and_late_rows(project):
    first = [("elm", at("10:00"), False, 1, 1), ("oak", at("08:00"), False, 1, 100), ("elm", at("10:00"), False, 2, 1)]
    project.db.table("out_t", KEYED, first)
    project.configure(segments={"c": {"workspaces": ["elm", "oak"], "stage_holds": "changes"}})
    project.run()

    # The stage now holds recent changes only.
    changes = [
        ("elm", at("10:00"), True, 1, None),  # The stage wins a tie, and leaves oak's key 1 alone.
        ("elm", at("09:30"), False, 2, 7),  # Older than what is stored.
        ("elm", at("09:00"), False, 3, 3),  # Late.
        ("oak", at("08:30"), False, 2, 200),  # Behind elm's watermark, but not oak's.
        ("elm", "2036-01-01 00:00:00", False, 5, 5),
    ]
    project.db.table("out_t", KEYED, changes)
    project.run()
    assert (project.rows("elm.t"), project.rows("oak.t")) == ([(2, 1), (3, 3), (5, 5)], [(1, 100), (2, 200)])
    assert project.db.sql(
        "select workspace_id, row_count, watermark from {s}.outstage_workspace_tables order by 1"
    ) == [
        ("elm", 3, datetime(2026, 3, 5, 10)),
        ("oak", 2, datetime(2026, 3, 5, 8, 30)),
    ]

    project.db.insert("out_t", [("elm", at("09:59"), False, 1, 9)])
    assert project.run("--full").updated == []

    project.run("--reset", "out_t")
    assert (project.rows("elm.t", "id"), project.rows("oak.t")) == ([(2,), (3,), (5,)], [(2, 200)])


def test_rows_without_a_key_are_appended_once(project):
    rows = [
        ("elm", at("10:00"), 1),
        ("elm", at("10:00"), 1),
        ("elm", "2036-01-01 00:00:00", 2),
        ("elm", at("01:00"), 3),
    ]
    project.db.table("out_t", KEYLESS, rows)
    project.configure(segments={"c": {"workspaces": ["elm"], "stage_holds": "changes"}})
    project.run()

    project.db.insert("out_t", [("elm", at("10:00"), 1)])
    project.run("--full")
    assert project.rows("elm.t") == [(1,), (1,), (1,), (2,), (3,)]

    project.db.table("out_t", f"{KEYLESS}, note text", [("elm", at("10:00"), 1, "a"), (*rows[2], "b")])
    project.run()
    assert project.run().updated == []
    assert project.rows("elm.t") == [(1, "a"), (1, None), (1, None), (2, "b"), (3, None)]


def test_history_is_never_discarded_without_reset(duck):
    row = ("elm", at("10:00"), 1, "x")
    columns = "x__client_id text, x__timestamp time, d__day int, note text"
    changes = {
        "timeless": (columns, [("elm", None, 2, "y")], "1 row with a null x__timestamp"),
        "keyless": (columns, [("elm", at("01:00"), None, "y")], "1 row with a null d__day"),
        "retyped": (columns.replace("note text", "note int"), [], "--reset out_retyped"),
        "mirrored": (columns.replace("x__timestamp time, ", ""), [], "has lost x__timestamp"),
        "unsplit": (columns.replace("x__client_id text, ", ""), [], "would reach the wrong workspaces"),
        "renamed": (columns.replace("d__day", "d__date"), [], "its grain names d__day"),
        "rekeyed": (columns, [row], "its key has changed"),
    }
    grain = {f"out_{name}": ["d__day"] for name in changes}
    duck.configure(
        segments={"c": {"workspaces": ["elm"], "grain": grain, "shared": ["out_unsplit"], "stage_holds": "changes"}}
    )
    for stage in [("x__client_id text, d__day int, note text", [("elm", 0, "from a full load")]), (columns, [row])]:
        for name in changes:
            duck.db.table(f"out_{name}", *stage)
        duck.run()

    for name, (stage, rows, _) in changes.items():
        duck.db.table(f"out_{name}", stage, rows)
    grain["out_rekeyed"] = ["day", "note"]
    duck.configure(
        segments={"c": {"workspaces": ["elm"], "grain": grain, "shared": ["out_unsplit"], "stage_holds": "changes"}}
    )
    failures = duck.run(code=1).failures

    for name, (*_, cause) in changes.items():
        assert cause in failures[f"elm/{name}"] and duck.rows(f"elm.{name}") == [(0, "from a full load"), (1, "x")]
    assert "no stage object named rekeyed" in duck.cli("run", "--reset", "rekeyed", code=2).stderr
    duck.run("--reset", "OUT_REKEYED", code=1)
    assert duck.rows("elm.rekeyed") == [(1, "x")]


def test_renaming_a_segment_forgets_neither_history_nor_a_client_column(duck):
    duck.db.table("out_t", KEYLESS, [("elm", at("10:00"), 1)])
    duck.db.table("out_u", "x__client_id text, n int", [("oak", 1)])
    duck.configure(segments={"old": {"workspaces": ["elm"]}})
    duck.run()

    duck.db.table("out_t", KEYLESS, [])
    duck.db.table("out_u", "n int", [(1,)])
    duck.configure(segments={"new": {"workspaces": ["elm"], "stage_holds": "changes"}})
    result = duck.run(code=1)

    assert duck.rows("elm.t") == [(1,)] and list(result.failures) == ["elm/u"]
    assert "has lost x__client_id" in result.failures["elm/u"]
    assert "old/out_t" in result.warnings and duck.rows("elm.u") == []


def test_retyped_history_is_cast_through_utc_with_a_warning(duck):
    duck.write_profile(settings={"TimeZone": "Pacific/Auckland"})
    duck.db.table("out_t", f"{KEYED}, seen time, note text", [("elm", at("10:00"), False, 1, 7, at("09:00"), "x")])
    duck.configure(segments={"c": {"workspaces": ["elm"]}})
    duck.run()

    duck.db.table(
        "out_t", f"{KEYED.replace(' int', ' text')}, seen zoned", [("elm", at("11:00"), False, "a", "b", None)]
    )
    warnings = duck.run("--accept", "out_t").warnings

    assert duck.rows("elm.t", "id, n, timezone('UTC', seen)") == [("1", "7", datetime(2026, 3, 5, 9)), ("a", "b", None)]
    assert "n was cast from INTEGER to VARCHAR" in warnings and "drops the column note" in warnings


def test_a_renamed_segment_that_cannot_take_its_history_along_is_held(duck):
    duck.db.table("out_t", KEYLESS, [("elm", at("10:00"), 1)])
    duck.configure(segments={"old": {"workspaces": ["elm"]}})
    duck.run()
    duck.configure(segments={"new": {"workspaces": ["elm"], "grain": {"out_t": ["n"]}}})

    assert "kept under the segment old" in duck.run(code=1).failures["elm/t"]
    duck.run("--accept", "out_t")
