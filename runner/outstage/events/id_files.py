"""Reads the file behind `outstage delete --ids-file`. An event ID can be any text, so the events settle each doubt."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable
from typing import BinaryIO

from outstage.errors import BadSetup
from outstage.output import counted

DELIMITERS = ",;\t|"
HEADING = re.compile(r"[^\S\t]*event[ _.-]*id[^\S\t]*", re.IGNORECASE)
ADD_HEADING = "Keep one table or list in the file, and give its column of IDs the heading event_id."

# A row's cells, under the number of its last line.
Rows = dict[int, list[str]]


class IdFile:
    """The event_id column of a CSV or, with no such heading, one ID on each line."""

    def __init__(self, file: BinaryIO) -> None:
        self._name = file.name
        rows = self._rows(file.read())
        self._heading_line = next((line for line, cells in rows.items() if _id_columns(cells)), 0)
        self._titles = {line: cells for line, cells in rows.items() if line < self._heading_line}
        heading = rows.get(self._heading_line, ["event_id"])
        self._is_list = len(heading) == 1
        # Joined exports repeat their heading.
        body = {line: cells for line, cells in rows.items() if _id_columns(cells) != _id_columns(heading)}
        self._cells = {
            line: self._id_cell(line, cells, heading) for line, cells in body.items() if line > self._heading_line
        }
        if not self._cells:
            raise BadSetup(f"{self._name} holds no event IDs. Put one on each line.")

    def ids(self, find_unknown: Callable[[list[str]], Iterable[str]]) -> list[str]:
        """`find_unknown` picks out the texts that are no event's ID."""
        titles = {cell.strip(): line for line, cells in self._titles.items() for cell in cells if cell.strip()}
        texts = {*titles, *self._cells.values(), *map(str.strip, self._cells.values())}
        known = texts.difference(find_unknown(list(texts)))
        ids = {line: cell if cell in known else cell.strip() for line, cell in self._cells.items()}
        for text in known.intersection(titles):
            raise self._refusal(titles[text], "has an event's ID above the heading. Make the heading the first line.")
        for line, text in ((line, text) for line, text in ids.items() if text not in known):
            if "\ufffd" in text:
                raise self._refusal(line, "is not UTF-8 text. Save the file as CSV in UTF-8.")
            if re.fullmatch(r"[\d.,]+E\+\d+", text):
                raise self._refusal(
                    line, f"has {text[:80]}, a number that a spreadsheet rounded. Export the IDs as text."
                )
            # It may head a list of something else, such as customers numbered as the events are.
            starts_list = known and line - 1 not in ids and line - 1 != (self._heading_line or None)
            if self._is_list and (starts_list or HEADING.search(text) or set(DELIMITERS) & set(text)):
                raise self._refusal(line, f"has {text[:80]!r}, which is no event's ID. {ADD_HEADING}")
        return list(ids.values())

    def _rows(self, content: bytes) -> Rows:
        """Bytes of another encoding do no harm in other columns, so they are refused only in an ID."""
        text = content.decode(json.detect_encoding(content), errors="replace").replace("\ufeff", "")
        if "\0" in text:
            raise BadSetup(f"{self._name} is not UTF-8 or UTF-16 text. Save it as CSV in UTF-8.")
        lines = list(io.StringIO(re.sub(r"^sep=.", "", text), newline=""))
        headings = (
            (delimiter, f'{delimiter} "' in line)
            for line in filter(HEADING.search, lines)
            for delimiter in DELIMITERS
            if _id_columns(line.replace('"', "").split(delimiter))
        )
        delimiter, is_padded = next(headings, (",", False))
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=is_padded, strict=True)
        try:
            rows = [(reader.line_num, cells) for cells in reader]
        except csv.Error as error:
            raise self._refusal(reader.line_num, f"cannot be read as CSV: {error}. Check its quotes.") from None
        return {line: cells for line, cells in rows if "".join(cells).strip()}

    def _id_cell(self, line: int, cells: list[str], heading: list[str]) -> str:
        if _id_columns(cells):
            raise self._refusal(line, "starts another table with an event_id heading. Give each table its own file.")
        # A value too many or too few may have shifted the ID. Spreadsheets add empty cells even to a plain list.
        width = max(column for column, name in enumerate(heading, 1) if name.strip())
        if "".join(cells[1:]).strip() if width == 1 else not width <= len(cells) <= len(heading):
            advice = "Give each value a heading, that of the IDs event_id, and quote one that holds the separator."
            raise self._refusal(line, f"has {counted(len(cells), 'value')} in place of {width}. {advice}")
        first, *others = (cells[column] for column in _id_columns(heading))
        if not first.strip() or any(other != first for other in others):
            raise self._refusal(line, "has no event ID, or two that differ. Mend it, or remove the line.")
        return first

    def _refusal(self, line: int, problem: str) -> BadSetup:
        return BadSetup(f"{self._name}, line {line}, {problem}")


def _id_columns(cells: list[str]) -> list[int]:
    return [column for column, cell in enumerate(cells) if HEADING.fullmatch(cell)]
