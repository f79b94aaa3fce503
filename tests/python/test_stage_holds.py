"""The stage is the truth, or a list of changes. Where these differ and no setting decides, a load is held."""

import pytest

KEYED = "x__client_id text, x__timestamp time, x__deleted boolean, cp__id int, note text"
DAY = "2026-03-05"


def row(key, note, clock, client="elm", is_deleted=False):
    return client, f"{DAY} {clock}", is_deleted, key, note


def segment(project, **settings):
    project.configure(segments={"c": {"workspaces": ["elm", "oak"], "max_shrink": 1, **settings}})


def stage(project, cases, version):
    for name, (columns, *versions) in cases.items():
        project.db.table(f"out_{name}", columns, versions[version])


def notes(project, workspace, cases):
    return {name: [note for (note,) in project.rows(f"{workspace}.{name}", "note")] for name in cases}


# An object's columns, its stage before and after, and the notes that elm then has.
ARRIVING = {
    "late": (KEYED, [row(1, "a", "11:00")], [row(1, "a", "11:00"), row(2, "b", "09:00")], ["a", "b"]),
    "yesterdays": (
        KEYED.replace(" time,", " date,"),
        [("elm", DAY, False, 1, "a")],
        [("elm", DAY, False, 1, "a"), ("elm", "2026-03-04", False, 2, "b")],
        ["a", "b"],
    ),
    "marked": (
        KEYED,
        [row(1, "a", "01:00"), row(2, "b", "11:00")],
        [row(1, "a", "01:00", is_deleted=True), row(2, "b", "11:00")],
        ["b"],
    ),
    "restored": (KEYED, [row(1, "a", "11:00", is_deleted=True)], [row(1, "a", "11:00")], ["a"]),
    "corrected": (KEYED, [("elm", "2062-03-05", False, 1, "typo")], [row(1, "mended", "11:30")], ["mended"]),
}
# The same, and last the notes that it has if the stage is a list of changes.
DIFFERING = {
    "dropped": (KEYED, [row(1, "a", "11:00"), row(2, "b", "11:00")], [row(1, "a", "11:00")], ["a"], ["a", "b"]),
    "autumn": (KEYED, [row(1, "first", "01:50")], [row(1, "second", "01:10")], ["second"], ["first"]),
    "edited": (KEYED.replace("cp__", ""), [row(1, "old", "11:00")], [row(1, "new", "11:00")], ["new"], ["new", "old"]),
    "merged": (
        KEYED,
        [row(1, "a", "01:00"), row(2, "b", "11:00", "oak")],
        [row(1, "a", "01:00", "oak"), row(2, "b", "11:00", "oak")],
        [],
        ["a"],
    ),
}


def test_late_marked_restored_and_corrected_rows_arrive_with_no_setting(project):
    segment(project)
    stage(project, ARRIVING, 0)
    project.run()
    stage(project, ARRIVING, 1)

    assert project.run().codes == set()

    assert notes(project, "elm", ARRIVING) == {name: case[3] for name, case in ARRIVING.items()}


@pytest.mark.parametrize(
    ("reading", "outcome"),
    [pytest.param("all", 3, marks=pytest.mark.snowflake_too), pytest.param("changes", 4, marks=pytest.mark.long)],
)
def test_a_load_that_the_two_readings_end_differently_holds_its_slice_until_one_is_set(project, reading, outcome):
    segment(project)
    stage(project, DIFFERING, 0)
    assert project.command("validate").stdout.count("outstage_segments.c.stage_holds") == len(DIFFERING)
    project.run()
    before = notes(project, "elm", DIFFERING)
    stage(project, DIFFERING, 1)
    project.db.insert("out_dropped", [row(3, "c", "11:00", "oak")])

    for words in ([], ["--full"]):
        held = project.run(*words, code=1)
        assert set(held.failures) == {"oak/merged", *(f"elm/{name}" for name in DIFFERING)}
    assert "One has the key [cp__id: 2]. Set outstage_segments.c.stage_holds" in held.failures["elm/dropped"]
    assert held.parts["elm/dropped"]["code"] == "rows_left_stage"
    assert notes(project, "elm", DIFFERING) == before and project.rows("oak.dropped") == [(3, "c")]

    segment(project, stage_holds=reading)
    project.run(*["--accept", "out_merged"] * (reading == "changes"))
    assert notes(project, "elm", DIFFERING) == {name: case[outcome] for name, case in DIFFERING.items()}
    assert notes(project, "oak", ["merged"]) == {"merged": ["a", "b"]}


def test_times_count_in_their_full_precision(duck):
    rows = [row(1, "pending", "11:00:00.123456100"), row(1, "paid", "11:00:00.123456400")]
    segment(duck, stage_holds={"out_apart": "changes"})
    duck.db.table("out_together", KEYED.replace(" time,", " timestamp_ns,"), rows)
    for version in reversed(rows):
        duck.db.table("out_apart", KEYED.replace(" time,", " timestamp_ns,"), [version])
        duck.run()

    assert duck.rows("elm.together") == duck.rows("elm.apart") == [(1, "paid")]


@pytest.mark.snowflake_too
def test_a_table_of_deletions_deletes_and_is_not_published(project):
    project.db.table("out_orders", KEYED, [row(1, "a", "10:00"), row(2, "b", "10:00"), row(1, "c", "10:00", "oak")])
    deletions = [("elm", f"{DAY} 11:00", 1), ("elm", f"{DAY} 09:00", 2)]
    project.db.table("out_deleted_orders", "x__client_id text, x__timestamp time, cp__id int", deletions)
    segment(project)

    assert project.run().codes == set()

    assert (project.rows("elm.orders"), project.rows("oak.orders")) == ([(2, "b")], [(1, "c")])
    assert sorted(project.workspace_relations()) == ["elm.orders", "oak.orders"]


@pytest.mark.long
def test_with_a_new_shape_the_whole_object_is_held(duck):
    segment(duck)
    duck.db.table("out_t", KEYED, [row(1, "a", "10:00"), row(2, "b", "10:00", "oak")])
    duck.run()
    duck.db.table("out_t", f"{KEYED}, n int", [(*row(2, "b", "10:00", "oak"), 1)])

    for _ in range(2):
        assert list(duck.run(code=1).failures) == ["elm/t", "oak/t"] and duck.rows("oak.t") == [(2, "b")]
