"""The file behind `delete --ids-file`. A misread would delete the wrong events, so every doubt must be a refusal."""

import io

import pytest

from harness.project import METRICS
from outstage.errors import BadSetup
from outstage.id_files import read_id_file, read_ids

EVENTS = {"k1", "k2"}


def read(content, events=EVENTS):
    """The IDs that the command would delete by, in a dataset that holds these events."""
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    file.name = "ids.csv"
    listed = read_id_file(file)
    listed.settle_doubts(lambda values: set(values) - set(events))
    return listed.ids


@pytest.mark.parametrize(
    "heading", ["event_id", "EVENT_ID", "Event Id", "event-id", "eventId", '"Event ID"', " event_id "]
)
@pytest.mark.parametrize(
    "layout", ["{}\nk1\nk2\n", "{},n\nk1,1\nk2,2\n", "n;{}\n1;k1\n2;k2", "n\t{}\tm\n1\tk1\t\n2\tk2\tx"]
)
def test_the_event_id_column_is_read(heading, layout):
    assert read(layout.format(heading)) == ["k1", "k2"]


@pytest.mark.parametrize(
    "content",
    [
        "k1\r\nk2",
        "k1\rk2\r",
        "\ufeffk1\n\n \n k2\t\n\n",
        '"k1"\n"k2"\n',
        "k1,\nk2,\n",
        "sep=;\nk1\nk2\n",
        "sep=;\r\nevent_id;cost, usd\r\nk1;1,5\r\nk2;2,5\r\n",
        "event_id;cost\nk1;1,5\nk2;2,5\n",
        "n|event_id\n1|k1\n2|k2\n",
        '"n", "event_id"\n"1, 2", "k1"\n"3", "k2"\n',
        'labels,event_id\n"{""a"": ""b"",\n ""c"": 1}",k1\n,k2\n',
        "Events to delete\nevent_id\nk1\nk2\n",
        'Events with "event_id" set,,\n\nn,event_id,m\n1,k1,a\n2,k2,a\n',
        "\n;;\nn;event_id;\n;;\n1;k1;\n\n2;k2\n",
        "event_id;;\nk1;;\nk2;;\n",
        "event_id,n,note\nk1,1\nk2,2,late\n",
        "event_id,parent_event_id\nk1,k8\nk2,k9\n",
        "event_id,n,EVENT_ID\nk1,1,k1\nk2,2,k2\n",
        '\ufeff"event_id",n\nk1,1\n\ufeff"Event Id",n\nk2,2\n',
        "event_id\nk1\nevent_id\nk2\n",
        "k1\nk2\n".encode("utf-16"),
        "\ufeffn\tevent_id\r\né\tk1\r\n2\tk2\r\n".encode("utf-16-be"),
        "city,event_id\nZürich,k1\nKöln,k2\n".encode("cp1252"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    assert read(content) == ["k1", "k2"]


@pytest.mark.parametrize(
    "text", ["a;b", "a|b", "a\tb", "a,b", "id", "b c", "007", "1.5E+15", "1.0", "é", "my event_id"]
)
@pytest.mark.parametrize("layout", ["{}\n", "{}\nk1\n", "event_id\n{}\n", "n,event_id\n1,{}\n"])
def test_an_event_id_can_be_any_text(text, layout):
    assert read(layout.format(f'"{text}"' if "," in text else text), {text})[0] == text


@pytest.mark.parametrize("ids", [["k8", "k9"], ["k9", "k1"], ["k1", "a;b"], ["gone", "lost"]])
def test_plain_ids_of_no_event_are_left_for_the_command_to_report(ids):
    assert read("\n".join(ids)) == ids


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no event IDs"),
        ("event_id,n\n,\n", "no event IDs"),
        ("k1\né\n".encode("cp1252"), "line 2, is not UTF-8"),
        ("k1\nk2\n".encode("utf-16")[:-1], "not UTF-8"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00", "not UTF-8"),
        ('k1\n"k2\nk3\n', "line 2, .* quotes"),
        ("k1,1\nk2,2\n", "line 1, has several values"),
        ("k1,\n,k2\n", "line 2, has several values"),
        ("event_id\nk1,k2\n", "line 2, has several values"),
        ("id,n\nk1,1\n", "line 1, has several values"),
        ("k1;1\nk2;2\n", "line 1, .* several columns"),
        ("id\tn\nk1\t1\n", "line 1, .* several columns"),
        ("n,event_id\n1,k1\n2,\n", "line 3, has no event ID"),
        ("n,event_id\n1,k2,k1\n", "line 2, has 3 values under 2 headings"),
        ("event_id,note\nk1,b,\n", "line 2, has 3 values under 2 headings"),
        ("n,event_id,m\nk1,k2\n", "line 2, has 2 values under 3 headings"),
        ("event_id,n\nk2,1\nk1", "line 3, has 1 value under 2 headings"),
        ("event_id,n\nk1,1\n(1 row)\n", r"line 3, has '\(1 row\)'"),
        ("event_id,Event Id\nk1,k2\n", "line 2, has different IDs"),
        ("event_id,n\nk1,1\nn,event_id\nk2,k9\n", "line 3, starts another table"),
        ("id,changed\nk9,event_id\nk8,k1\n", "line 1, has several values above"),
        ("k1\nevent_id\nk2\n", "line 1, .* above the heading"),
        ("customer_id\nk1\n", "line 1, .* looks like a heading"),
        ("Order ID\nabc\n", "line 1, .* looks like a heading"),
        ("customer\nk1\nk2\n", "line 1, .* looks like a heading"),
        ("Export of 2026-03-05\nk1\n", "line 1, .* looks like a heading"),
        *[
            (f"event_id\nk1\n{mangled}\n", "line 3, .* spreadsheet")
            for mangled in [
                "1.23457E+15",
                '"1,2E+15"',
                "1234567890123450000",
                "17.0",
                '"1,017"',
                "#N/A",
                "=k2",
                "3-Mar",
            ]
        ],
    ],
)
def test_a_doubt_is_a_refusal_that_names_the_cause(content, cause):
    with pytest.raises(BadSetup, match=f"ids.csv.*{cause}"):
        read(content)


@pytest.mark.parametrize(
    "note", ["```", "# Exported 2026-03-05", "--------", "Total", "(2 rows)", "NULL", "\x1b[32mk2"]
)
@pytest.mark.parametrize("layout", ["k1\nk2\n{}\n", "event_id,n\nk1,1\n{},1\n"])
def test_a_note_among_the_ids_is_not_taken_for_one(note, layout):
    with pytest.raises(BadSetup, match=r"line 3, .* Remove the line"):
        read(layout.format(note))
    assert note in read(layout.format(note), {*EVENTS, note})


def test_an_id_whose_accents_were_decomposed_is_refused():
    with pytest.raises(BadSetup, match=r"line 1, .* accents"):
        read("zu\u0308rich", {"zürich"})
    assert read("zu\u0308rich", {"zu\u0308rich"}) == ["zu\u0308rich"]


def test_space_is_not_trimmed_from_an_id_that_has_it():
    with pytest.raises(BadSetup, match=r"line 1, .* --id"):
        read('"k1 "\n', {"k1", "k1 "})


def test_delete_reads_an_export_and_refuses_a_list_of_something_else(duck):
    rows = [("2026-03-04 10:00:00", "a", 1, event_id) for event_id in ("1", "2", "a;b,c")]
    duck.db.table("metrics", f"{METRICS}, event_id text", rows)
    duck.configure({"m": duck.dataset()})
    duck.run()
    duck.now = "2026-03-05T15:00:00Z"
    path = duck.folder / "ids.csv"
    command = ("delete", "m", "--ids-file", str(path), "--yes")

    path.write_text("customer_id\n1\n")
    assert "looks like a heading" in duck.cli(*command, code=2).stderr
    assert len(duck.events()) == 3

    path.write_text('sep=;\nTo delete\nCustomer;Event Id\n1;2\n1;"a;b,c"\n1;9\n', encoding="utf-16")
    part = duck.command(*command).part
    assert (part["events_deleted"], part["unknown_ids"]) == (2, ["9"])
    assert duck.events("event_id") == [("1",)]


def test_a_long_number_may_end_in_zero_where_another_shows_that_no_spreadsheet_cut_them(tmp_path):
    ids = ["1234567890123450", "1234567890123457"]
    path = tmp_path / "ids.txt"
    path.write_text("\n".join(ids))
    with path.open("rb") as one, path.open("rb") as other:
        assert read_id_file(one).doubts == [] and read_ids(other) == ids
