"""A roster as lines of name, points and category: typed, pasted from a spreadsheet, or printed by a list builder."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from campaign.rosters.categories import family
from campaign.rosters.cells import BULLET, Parts, by_heading, by_shape, columns, mark_of, split, split_under
from campaign.rosters.figures import POINTS_WORD, is_points, write_points
from campaign.rosters.model import Roster, Unit, short, total, unit
from hexmap.model import LONGEST_NAME
from hexmap.refusal import Refusal, listed
from hexmap.wording import folded, quoted, tidy

MOST_LINES, LONGEST_TEXT = 3000, 100_000
NOTE = "Note: "
_TOTAL = re.compile(
    rf"((grand|army|list|roster|sub)[ -]?)?(totals?|sum)( army)?( {POINTS_WORD}| cost)?|{POINTS_WORD}( (total|limit))?"
)
_UNASSIGNED = re.compile(r"unassigned( points)?")
_TITLE = re.compile(r"\b(army|list|roster)\b", re.IGNORECASE)
_WRITTEN = re.compile(r'"([^"]|"")*+", ')
_PRICED = re.compile(rf"\d ?{POINTS_WORD}(?!\w)", re.IGNORECASE)
_PRINTED = re.compile(rf"\d ?{POINTS_WORD}\]", re.IGNORECASE)
_OPENS_CODE = re.compile(r'<[?!a-z]|\[?\{|"\w+": ')
_IN_CODE = re.compile(r'\s*+(<\?xml|<roster\b|\{?"\w+": ?["\[{])')
_MARKS = "+#*=:_ "
_NEARLY_ALL = 0.8


class _Row(NamedTuple):
    number: int
    line: str
    parts: Parts

    @property
    def label(self) -> str:
        """Its name as a keyword. A line that opens with a name in quotes and then a space is always a unit."""
        return "" if _WRITTEN.match(self.line) else folded(self.parts.name).strip(_MARKS)

    @property
    def points(self) -> float:
        return self.parts.points or 0

    @property
    def is_bulleted(self) -> bool:
        return BULLET.match(self.line) is not None

    def refusal(self, why: object) -> Refusal:
        return Refusal(f"Line {self.number}, {quoted(self.line)}: {why}")


def parse_lines(lines: Iterable[str]) -> Roster:
    """A line that could be read in two ways is refused, never guessed at. With no lines the roster is empty."""
    rows = list(_rows(numbered := _numbered(lines)))
    notes = [row.line[len(NOTE) :] for row in rows if row.line.startswith(NOTE)]
    totals = [row.points for row in rows if _TOTAL.fullmatch(row.label) and row.parts.points is not None]
    spare = [row for row in rows if _UNASSIGNED.fullmatch(row.label)]
    rest = [row for row in rows if not (row.line.startswith(NOTE) or _TOTAL.fullmatch(row.label) or row in spare)]
    found, skipped = _sorted(_without_options(rest))
    title, found = _title(found)
    if rows and not found and not spare:
        raise Refusal("No line has a unit and its points. Write each as: Spearmen, 200, core")
    units = tuple(map(_unit, found))
    if _is_back_to_front(units) and not any(columns(split(line)) for _, line in numbered):
        raise found[0].refusal("its category may come before its name. Add a row of headings: Category, Points, Name")
    unassigned, points = total(row.points for row in spare), total(each.points for each in units)
    if title:
        notes.append(f"Took {quoted(title)} for a title, not a unit.")
    if skipped:
        notes.append(f"Skipped, for having no points: {listed(map(quoted, skipped), most=5)}.")
    if totals and not {points, points + unassigned} & {*totals, total(totals)}:
        notes.append(f"Its total says {totals[-1]}, but its units add up to {points}.")
    return Roster(units, short(title), unassigned, tuple(notes))


def write_lines(roster: Roster) -> list[str]:
    """Lines that read back as the same units and notes."""
    rows = [(_cell(each.name), write_points(each.points), _cell(each.category)) for each in roster.units]
    lines = [", ".join(filter(None, row)) for row in rows]
    # Only under headings is a line sure to be a unit.
    headed = any(not each.category or is_points(each.name) or is_points(each.category) for each in roster.units)
    headed |= _is_back_to_front(roster.units)
    return [
        *["Name, Points, Category"] * headed,
        *lines,
        *[f"Unassigned points, {write_points(roster.unassigned)}"] * bool(lines and roster.unassigned),
        *(NOTE + note for note in roster.notes),
    ]


def check_length(characters: int, lines: int = 0) -> None:
    if characters > LONGEST_TEXT or lines > MOST_LINES:
        raise Refusal(
            f"It is over the limit of {MOST_LINES} lines or {LONGEST_TEXT:,} characters for a roster's text. "
            "Keep only one army's list."
        )


def _is_back_to_front(units: Sequence[Unit]) -> bool:
    return len(units) > 1 and all(each.category and family(each.name) and not family(each.category) for each in units)


def _cell(text: str) -> str:
    label = folded(text).strip(_MARKS)
    is_odd = re.search(r'[,;|"\[(]|^\W|^Note|sep=', text) or _TOTAL.fullmatch(label) or _UNASSIGNED.fullmatch(label)
    return '"' + text.replace('"', '""') + '"' if is_odd else text


def _numbered(lines: Iterable[str]) -> list[tuple[int, str]]:
    kept: list[tuple[int, str]] = []
    size = 0
    for number, line in enumerate(lines, start=1):
        check_length(size := size + len(line), len(kept))
        if re.search(r"\w", line) and not re.fullmatch(r"\W*sep=.\W*", line, re.IGNORECASE):
            kept.append((number, "\t".join(map(tidy, line.lstrip("\ufeff").split("\t")))))
    if (kept and _OPENS_CODE.match(kept[0][1])) or any(_IN_CODE.match(line) for _, line in kept):
        raise Refusal("This is a file's code, not lines of units. Give the file itself, as the builder exported it.")
    return kept


def _rows(lines: Sequence[tuple[int, str]]) -> Iterator[_Row]:
    """Whatever stands above a row of headings is a title."""
    cut = {number: [line] if line.startswith(NOTE) else split(line) for number, line in lines}
    headed = {number: places for number, cells in cut.items() if (places := columns(cells))}
    first, heading, mark = min(headed, default=0), 0, ""
    # In a builder's printed list every cost says that it is points. Other numbers are profiles and special rules.
    printed = not headed and sum(bool(_PRINTED.search(line)) for _, line in lines) > 1
    for number, line in lines:
        row = _Row(number, line, Parts(line))
        cells = cut[number]
        if number in headed:
            heading, mark = number, mark_of(line, cells)
            continue
        if heading and not line.startswith(NOTE):
            cells = split_under(line, cells, mark, headed[heading]["points"], len(cut[heading]))
        try:
            if number < first or line.startswith(NOTE):
                parts = Parts(" ".join(filter(None, cells)))
            elif printed and not (_PRICED.search(line) or any(map(is_points, cells))):
                parts = Parts(line)
            elif heading and sum(map(bool, cells)) > 1:
                parts = by_heading(cells, headed[heading], len(cut[heading]))
            else:
                parts = by_shape(line)
        except Refusal as problem:
            raise row.refusal(problem) from None
        yield row._replace(parts=parts)


def _without_options(rows: Sequence[_Row]) -> list[_Row]:
    """Builders print a unit's equipment beneath it, after bullets, and its points already include them."""
    plain = [row for row in rows if row.parts.points is not None and not row.is_bulleted and not _is_marked(row)]
    if len(plain) < 2:
        return list(rows)
    kept, under_unit = [], False
    for place, row in enumerate(rows):
        if not row.is_bulleted:
            under_unit = row.parts.spoken and not _is_heading(rows, place)
        elif under_unit and (row.parts.spoken or row.parts.points is None):
            continue
        kept.append(row)
    return kept


def _sorted(rows: Sequence[_Row]) -> tuple[list[_Row], list[str]]:
    """The rows with points, each with its section's category if it has none, and the words of the rest."""
    found, skipped, section = [], [], ""
    for place, row in enumerate(rows):
        if _is_heading(rows, place):
            section = row.label if family(row.label) or row.parts.points is not None else ""
        elif row.parts.points is None:
            skipped.append(row.parts.name)
        else:
            found.append(row._replace(parts=row.parts._replace(category=row.parts.category or section)))
    return found, skipped


def _is_marked(row: _Row) -> bool:
    return row.line.startswith(("+", "#")) and (row.parts.spoken or row.parts.points is None)


def _is_heading(rows: Sequence[_Row], place: int) -> bool:
    """`Heroes 300` heads a section if the lines under it add up to that. Otherwise it is a unit."""
    row = rows[place]
    if _is_marked(row):
        return True
    if row.parts.category or not family(row.label):
        return False
    under = takewhile(lambda each: each.parts.category or not family(each.label), rows[place + 1 : place + 100])
    return row.parts.points is None or (row.parts.spoken and row.points == total(each.points for each in under))


def _title(rows: list[_Row]) -> tuple[str, list[_Row]]:
    """A title often holds a number, which is the list's total, its limit or a year."""
    if len(rows) < 2 or rows[0].parts.category or not rows[0].parts.spoken:
        return "", rows
    first, *rest = rows
    points = total(row.points for row in rest)
    in_cells = len(rest) > 1 and not any(row.parts.spoken for row in rest)
    unlike = in_cells or all(row.parts.category for row in rest)
    if _TITLE.search(first.label) and (in_cells or first.points >= _NEARLY_ALL * points):
        return first.line.strip("\t,; "), rest
    if unlike and (first.points == points or (len(rest) > 1 and first.points >= _NEARLY_ALL * points)):
        return first.line.strip("\t,; "), rest
    if in_cells or (len(rest) > 1 and first.points == points):
        raise first.refusal("it may be a title or a unit. Put # before a title, or give a unit its category.")
    return "", rows


def _unit(row: _Row) -> Unit:
    if not row.parts.name or len(row.parts.name) > LONGEST_NAME:
        raise row.refusal(f"a unit needs a name of 1 to {LONGEST_NAME} characters. Change it.")
    return unit(row.parts.name, row.points, row.parts.category)
