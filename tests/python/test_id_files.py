"""The file behind `delete --ids-file`. A misread would delete the wrong events, so every doubt must be a refusal."""

import csv
import io
import random

import pytest

from harness.project import METRICS
from outstage.errors import BadSetup
from outstage.events.id_files import IdFile

EVENTS = {"k1", "k2"}


def read(content, events=EVENTS):
    """The IDs that the command would delete by, in a dataset that holds these events."""
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    file.name = "ids.csv"
    return IdFile(file).ids(lambda values: set(values) - set(events))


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
        "\tevent_id\n0\tk1\n1\tk2\n",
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


@pytest.mark.parametrize(
    ("content", "ids"),
    [("k8\nk9", ["k8", "k9"]), ("k1\nk9", ["k1", "k9"]), ("event_id\nk9\nk1\nTotal", ["k9", "k1", "Total"])],
)
def test_ids_of_no_event_are_left_for_the_command_to_report(content, ids):
    assert read(content) == ids


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no event IDs"),
        ("event_id,n\n,\n", "no event IDs"),
        ("k1\né\n".encode("cp1252"), "line 2, is not UTF-8"),
        ("k1\nk2\n".encode("utf-16")[:-3], "line 2, is not UTF-8"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00", "not UTF-8"),
        ('k1\n"k2\nk3\n', "line 3, .* quotes"),
        ("k1,1\nk2,2\n", "line 1, has 2 values"),
        ("k1,\n,k2\n", "line 2, has 2 values"),
        ("event_id\nk1,k2\n", "line 2, has 2 values"),
        ("k1;1\nk2;2\n", "line 1, .* heading event_id"),
        ("id\tn\nk1\t1\n", "line 1, .* heading event_id"),
        ("n,event_id\n1,k1\n2,\n", "line 3, has no event ID"),
        ("n,event_id\n1,k2,k1\n", "line 2, has 3 values"),
        ("n,event_id,m\n1,k2,k1,\n", "line 2, has 4 values"),
        ("n,event_id,m\nk1,k2\n", "line 2, has 2 values"),
        ("event_id,n\nk2,1\nk1", "line 3, has 1 value "),
        ("event_id,Event Id\nk1,k2\n", "line 2, .* differ"),
        ("event_id,n\nk1,1\nn,event_id\nk2,k9\n", "line 3, starts another table"),
        ("k1\nevent_id\nk2\n", "line 1, .* above the heading"),
        ("event_id\nk1\n1.23457E+15\n", "line 3, .* spreadsheet"),
        ("Event ID\nname;event_id\nx;k1\n", "line 2, .* heading event_id"),
        ("event_id\nk1\n\ncustomer_id\nk2\n", "line 4, .* heading event_id"),
        ("event_id n\nk1 1\n", "line 1, .* heading event_id"),
        ("customer_id\nk1\n", "line 1, .* heading event_id"),
        ("Export of 2026-03-05\nk1\n", "line 1, .* heading event_id"),
    ],
)
def test_a_doubt_is_a_refusal_that_names_the_cause(content, cause):
    with pytest.raises(BadSetup, match=f"ids.csv.*{cause}"):
        read(content)


def test_space_is_not_trimmed_from_an_id_that_has_it():
    assert read("k1 \n k1\n k2 ", {"k1", "k1 ", " k1", "k2"}) == ["k1 ", " k1", "k2"]


def test_delete_reads_an_export_and_refuses_a_list_of_something_else(duck):
    rows = [("2026-03-04 10:00:00", "a", 1, event_id) for event_id in ("1", "2", "a;b,c")]
    duck.db.table("metrics", f"{METRICS}, event_id text", rows)
    duck.configure({"m": duck.dataset()})
    duck.run()
    duck.now = "2026-03-05T15:00:00Z"
    path = duck.folder / "ids.csv"
    command = ("delete", "m", "--ids-file", str(path), "--yes")

    path.write_text("customer_id\n1\n")
    assert "the heading event_id" in duck.cli(*command, code=2).stderr
    assert len(duck.events()) == 3

    path.write_text('sep=;\nTo delete\nCustomer;Event Id\n1;2\n1;"a;b,c"\n1;9\n', encoding="utf-16")
    part = duck.command(*command).part
    assert (part["events_deleted"], part["unknown_ids"]) == (2, ["9"])
    assert duck.events("event_id") == [("1",)]


def test_a_random_export_gives_its_ids_and_never_another_columns():
    rng = random.Random(23)
    pieces = ["k", "7", "0", "é", "東", " ", ",", ";", "\t", "|", '"', "\n", "-"]
    for _ in range(1000):
        texts = sorted({f"a{''.join(rng.choices(pieces, k=4))}z" for _ in range(12)})
        ids, others = texts[:3], texts[3:]
        heading = rng.sample([rng.choice(["event_id", "EVENT_ID", "Event Id"]), "note", "id"], rng.randint(1, 3))
        if not any("event" in name.lower() for name in heading):
            continue
        rows = [[each if "event" in name.lower() else rng.choice(others) for name in heading] for each in ids]
        rows.insert(rng.randrange(4), [""] * rng.randrange(4))
        text = io.StringIO()
        quoting, ending = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), rng.choice(["\n", "\r\n"])
        delimiter = rng.choice(",;\t|" if heading[1:] else ",")
        writer = csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator=ending)
        writer.writerows([*rng.choice([[], [["Events to delete"], []]]), heading, *rows])

        assert read(text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])), texts) == ids, text.getvalue()
