"""A spreadsheet's rows, read as the lines that pasting them would give."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from campaign.rosters.figures import write_points
from campaign.rosters.lines import check_length, parse_lines
from campaign.rosters.model import Roster
from hexmap.formats.limits import SAVE_AGAIN
from hexmap.refusal import Refusal

_OPEN_CELL = re.compile(r'(?:^|[,;\t])"(?:[^"]|"")*+$')


def read_workbook(data: bytes) -> Roster:
    from hexmap.formats.spreadsheet import workbook

    rows, has_others = workbook.rows_of(data)
    # A workbook's numbers have no thousands marks, so 1.125 is not in doubt.
    roster = _read([write_points(float(c)) if re.fullmatch(r"\d+\.\d{3}", c) else c for c in row] for row in rows)
    return replace(roster, notes=(*roster.notes, *["Only one of its sheets was read."] * bool(has_others)))


def has_open_cell(lines: Sequence[str]) -> bool:
    """Whether a quoted cell runs on to the next line, so that the lines cannot be read one by one."""
    return any(line.count('"') % 2 and _OPEN_CELL.search(line) for line in lines)


def read_delimited(lines: Sequence[str]) -> Roster:
    from hexmap.formats.spreadsheet import delimited

    text = "\n".join(lines) + "\n"
    if text.count('"') % 2:
        raise Refusal(f"A cell's quotes do not close. {SAVE_AGAIN}")
    return _read(delimited.rows_of(text))


def _read(rows: Iterable[Sequence[str]]) -> Roster:
    lines, size = [], 0
    for row in rows:
        check_length(size := size + sum(map(len, row)))
        lines.append("\t".join(map(_cell, row)).rstrip("\t"))
    return parse_lines(lines)


def _cell(text: str) -> str:
    words = " ".join(text.split())
    return '"' + words.replace('"', '""') + '"' if '"' in words else words
