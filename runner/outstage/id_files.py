"""Reads the file behind `outstage delete --ids-file`. A misread deletes the wrong events, so a doubt is a refusal."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

from outstage.errors import BadSetup
from outstage.output import counted

DELIMITERS = ",;\t|"
HEADING = re.compile(r"event[\s_.-]*id", re.IGNORECASE)
HEADING_LINE = re.compile(rf'(^|[{DELIMITERS}])[\s"]*{HEADING.pattern}[\s"]*($|[{DELIMITERS}])', re.IGNORECASE)
OTHER_HEADING = re.compile(r"(\D*[\W_])?(?i:ids?|uuid|key)|\D*[a-z]I[Dd]s?")
MANGLED = re.compile(
    r"""\d([.,]\d+)?E\+\d+                    # 1.23457E+15
    | \d+[.,]0+ | \d{1,3}([,.'\s]\d{3})+      # 17.0 and 1,017
    | \d\d?-[A-Z][a-z]{2} | [A-Z][a-z]{2}-\d\d | \d\d?[/.]\d\d?[/.]\d{2,4}  # Taken for a date
    | \#[A-Z/0]+[!?]? | \#+ | [='].*          # #N/A, and the guards of ="007" and '007
    """,
    re.VERBOSE,
)
# Comments, rules and fences, totals, missing values and terminal codes.
NOTE = re.compile(
    r"(#|--|```).*|(grand |sub)?totals?\b.*|\(?\d+ rows?\b.*|null|none|nan|n/a|\\N|.*[\0-\x08\n-\x1f].*",
    re.IGNORECASE | re.DOTALL,
)
LOOKS_MANGLED = "and looks changed by a spreadsheet. Export the IDs again as text, or remove the line."
ADD_HEADING = "If the file lists event IDs, give their column the heading event_id."

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Doubt:
    """An event ID can be any text, so only the dataset can tell whether the text at a line is one."""

    line: int
    text: str
    must_be_event: bool
    otherwise: str


@dataclass
class IdFile:
    name: str
    ids: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def refusal(self, line: int, problem: str) -> BadSetup:
        return BadSetup(f"{self.name}, line {line}, {problem}")

    def settle_doubts(self, find_unknown: Callable[[list[str]], Iterable[str]]) -> None:
        """Call before using the IDs. `find_unknown` picks out the texts that are no event's ID."""
        unknown = set(find_unknown(list({doubt.text for doubt in self.doubts}))) if self.doubts else set()
        for doubt in self.doubts:
            if (doubt.text in unknown) == doubt.must_be_event:
                fact = "no event's ID" if doubt.must_be_event else "an event's ID"
                raise self.refusal(doubt.line, f"has {doubt.text[:80]!r}, which is {fact} {doubt.otherwise}")


def read_ids(file: BinaryIO) -> list[str]:
    """The IDs alone, for a caller that has no dataset to settle doubts with."""
    return read_id_file(file).ids


def read_id_file(file: BinaryIO) -> IdFile:
    """The event_id column of a CSV or, with no such heading, one ID on each line."""
    found = IdFile(file.name)
    lines = _lines(file)
    start = next((index for index, line in enumerate(lines) if HEADING_LINE.search(line)), None)
    rows = list(_rows(found, lines, None if start is None else lines[start]))
    place = next((index for index, (_, cells) in enumerate(rows) if _id_columns(cells)), None)
    if place is None:
        _read_list(found, rows)
        _doubt_first_line(found, rows)
    else:
        heading, body = rows[place][1], rows[place + 1 :]
        _pass_over_titles(found, rows[:place], heading)
        body = [(line, cells) for line, cells in body if _names(cells) != _names(heading)]  # Joined exports repeat it.
        if len(_filled(heading)) == 1:
            _read_list(found, body)
        else:
            _read_table(found, body, heading, None if lines[-1].endswith("\n") else len(lines))
    _doubt_long_numbers(found, rows)
    if not found.ids:
        raise BadSetup(f"{file.name} holds no event IDs. Put one on each line.")
    return found


def _lines(file: BinaryIO) -> list[str]:
    content = file.read()
    not_text = BadSetup(f"{file.name} is not UTF-8 or UTF-16 text. Save it as CSV in UTF-8.")
    try:
        # Bytes of another encoding do no harm in other columns, so they are refused only in an ID.
        text = content.decode(json.detect_encoding(content), errors="surrogateescape")
    except UnicodeDecodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    return [line.removeprefix("\ufeff") for line in io.StringIO(text, newline="")]


def _rows(found: IdFile, lines: list[str], heading: str | None) -> Iterator[Row]:
    """The rows that are not blank, each with the number of its first line."""
    delimiter, padded, line = ",", False, 1
    if lines and (declared := re.fullmatch(rf'"?sep=([{DELIMITERS}])"?[{DELIMITERS}\s]*', lines[0], re.IGNORECASE)):
        delimiter, lines, heading = declared[1], ["", *lines[1:]], None
    try:
        # Only the heading is sniffed: a list of IDs such as a;1 would pass for two columns.
        if heading and not _id_columns([heading]):
            dialect = csv.Sniffer().sniff(heading.strip("\r\n"), DELIMITERS)
            delimiter, padded = dialect.delimiter, dialect.skipinitialspace
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=padded, strict=True)
        for cells in reader:
            if _filled(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise found.refusal(line, f"cannot be read as CSV: {error}. Check its quotes.") from None


def _filled(cells: list[str]) -> list[int]:
    return [column for column, cell in enumerate(cells) if cell.strip()]


def _id_columns(cells: list[str]) -> list[int]:
    return [column for column, cell in enumerate(cells) if HEADING.fullmatch(cell.strip().strip('"'))]


def _names(cells: list[str]) -> dict[int, str] | None:
    """A heading row, without regard to its spelling."""
    if not _id_columns(cells):
        return None
    return {column: re.sub(r"[\W_]", "", cells[column]).lower() for column in _filled(cells)}


def _pass_over_titles(found: IdFile, titles: list[Row], heading: list[str]) -> None:
    for line, cells in titles:
        # As wide as the table, it may be the true heading, and event_id only a value.
        if len(_filled(cells)) >= len(_filled(heading)) > 1:
            raise found.refusal(line, "has several values above the event_id heading. Make the heading the first line.")
        advice = "but stands above the heading. Make the heading the first line."
        found.doubts += [Doubt(line, text, False, advice) for cell in cells if _is_text(text := cell.strip())]


def _read_list(found: IdFile, rows: list[Row]) -> None:
    columns: set[int] = set()
    for line, cells in rows:
        columns.update(_filled(cells))
        if len(columns) > 1:
            advice = "Head each column, that of the IDs with event_id, or put an ID that has a comma in quotes."
            raise found.refusal(line, f"has several values or columns. {advice}")
        _add_id(found, line, cells[min(columns)])


def _read_table(found: IdFile, rows: list[Row], heading: list[str], unfinished_line: int | None) -> None:
    columns, width = _id_columns(heading), _filled(heading)[-1] + 1
    for line, cells in rows:
        if _id_columns(cells):
            raise found.refusal(line, "starts another table with an event_id heading. Give each table its own file.")
        # A missing value cannot have shifted the first column, but the file may have been cut within an ID.
        is_short = len(cells) < width
        if len(cells) > len(heading) or (is_short and (columns != [0] or line == unfinished_line)):
            sizes = f"{counted(len(cells), 'value')} under {len(heading)} headings"
            raise found.refusal(line, f"has {sizes}. Give it one for each, in quotes if it holds the separator.")
        values = {cells[column].strip() for column in columns}
        if len(values) > 1:
            raise found.refusal(line, "has different IDs in its event_id columns. Keep only one of those columns.")
        if values == {""}:
            raise found.refusal(line, "has no event ID. Fill it in, or remove the line.")
        _add_id(found, line, cells[columns[0]])
        if is_short:
            found.doubts.append(Doubt(line, found.ids[-1], True, "and lacks other columns. Remove the line."))


def _is_text(cell: str) -> bool:
    return bool(cell) and cell.encode(errors="replace").decode() == cell


def _add_id(found: IdFile, line: int, cell: str) -> None:
    text = cell.strip()
    if not _is_text(text):
        raise found.refusal(line, "is not UTF-8 text. Save the file as CSV in UTF-8.")
    found.ids.append(text)
    if text != cell:
        found.doubts.append(Doubt(line, cell, False, "with the space around it. Pass that one with --id."))
    if MANGLED.fullmatch(text):
        found.doubts.append(Doubt(line, text, True, LOOKS_MANGLED))
    elif NOTE.fullmatch(text):
        found.doubts.append(Doubt(line, text, True, "and does not look like one. Remove the line."))
    elif not unicodedata.is_normalized("NFC", text):
        advice = "and has its accents as separate characters. Export the IDs again, or remove the line."
        found.doubts.append(Doubt(line, text, True, advice))


def _doubt_long_numbers(found: IdFile, rows: list[Row]) -> None:
    """A spreadsheet keeps 15 digits of every number, so one with more shows that the others' zeros are their own."""
    numbers = [text for text in found.ids if re.fullmatch(r"\d{16,}", text)]
    if numbers and not any(text[15:].strip("0") for text in numbers):
        lines = {cell.strip(): line for line, cells in rows for cell in cells}
        found.doubts += [Doubt(lines[text], text, True, LOOKS_MANGLED) for text in numbers]


def _doubt_first_line(found: IdFile, rows: list[Row]) -> None:
    """With no event_id heading, the file may list something else, such as customers numbered as the events are."""
    if not rows:
        return
    line, (first, *rest) = rows[0][0], found.ids
    alone_without_digits = not re.search(r"\d", first) and all(re.search(r"\d", text) for text in rest)
    alone_with_space = " " in first and not any(" " in text for text in rest)
    if any(all(delimiter in text for text in found.ids) for delimiter in DELIMITERS):
        found.doubts.append(Doubt(line, first, True, f"and looks like several columns. {ADD_HEADING}"))
    elif OTHER_HEADING.fullmatch(first) or (rest and (alone_without_digits or alone_with_space)):
        found.doubts.append(Doubt(line, first, True, f"and looks like a heading. {ADD_HEADING}"))
