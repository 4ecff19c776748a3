"""A spreadsheet's rows, read as the lines that pasting them would give."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from campaign.rosters.figures import write_points
from campaign.rosters.lines import check_length, parse_lines
from campaign.rosters.model import PLACES, Roster

_OPEN_CELL = re.compile(r'(?:^|[,;\t])"(?:[^"]|"")*+$')


def read_workbook(data: bytes) -> Roster:
    from hexmap.formats.spreadsheet import workbook

    rows, has_others = workbook.rows_of(data, _as_typed)
    roster = _read(rows)
    return replace(roster, notes=(*roster.notes, *["Only one of its sheets was read."] * bool(has_others)))


def has_open_cell(lines: Sequence[str]) -> bool:
    """Whether a quoted cell runs on to the next line, so that the lines cannot be read one by one."""
    return any(line.count('"') % 2 and _OPEN_CELL.search(line) for line in lines)


def read_delimited(lines: Sequence[str]) -> Roster:
    from hexmap.formats.spreadsheet import delimited

    return _read(delimited.rows_of("\n".join(lines) + "\n"))


def _as_typed(cell: object) -> str:
    """A number has no thousands marks, so 1.125 is not in doubt, as the same in a text cell is."""
    return write_points(round(cell, PLACES)).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _read(rows: Iterable[Sequence[str]]) -> Roster:
    lines, size = [], 0
    for row in rows:
        check_length(size := size + sum(map(len, row)))
        lines.append("\t".join(map(_cell, row)).rstrip("\t"))
    return parse_lines(lines)


def _cell(text: str) -> str:
    words = " ".join(text.split())
    return '"' + words.replace('"', '""') + '"' if '"' in words else words
