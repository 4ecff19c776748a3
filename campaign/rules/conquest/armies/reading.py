"""Reading a roster as people type it, or paste it from a spreadsheet: a name, points and a category to a line."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from campaign.engine.fields import folded, quoted
from campaign.rules.conquest.armies.units import TYPED_ALLIES
from campaign.rules.conquest.records import Unit
from hexmap.model import LONGEST_NAME
from hexmap.refusal import Refusal, listed

ALLIES = "allies"
MOST_UNITS = 100
_CATEGORIES = {
    "regiments": "regiments?|core|troops?|infantry|cavalry",
    "elite": "elites?( regiments?)?|special|rare",
    "machines": "(war ?)?machines?|artillery|chariots?",
    "monsters": "monsters?|(lesser )?da?emons?",
    "characters": "(special )?characters?|hero(es)?|lords?|generals?|champions?",
    "wizards": "wizards?|mages?|sorcerers?|greater da?emons?",
    ALLIES: "allies|ally|allied|mercenar(y|ies)",
}
_HEADINGS = {
    "name": "(unit )?name|units?",
    "points": r"(total )?(points?|pts\.?|cost|value)( (cost|value))?( ?\(?(pts|points)\)?)?",
    "category": "category|(unit )?type|kind|slot|role",
}
_NUMBER = r"(?P<whole>\d{1,3}(?:[,' ]\d{3})|\d{1,7})(?:[.,]00?)?"
_POINTS = re.compile(rf"\+?{_NUMBER} ?(?:pts?\.?|points?)?")
# Such as `Spearmen - 200 pts (core)`, but not a comment or a line that ends in a date.
_SPOKEN = re.compile(
    r"(?!#|.*\d[-/:.]\d+$)(?P<name>.*\S)(?<![-–—:=])[\s:=(\[–—-]+(?P<points>\d[\d,]*) ?(?:pts?\.?|points?)?"
    r"(?:[\s:()\[\]–—-]+(?P<category>[^\d()\[\]+]*))?[)\] +]*",
    re.IGNORECASE,
)
_THOUSANDS = re.compile(r"(?<=[ (\[]\d),(?=\d{3} ?(?:pts?\b|points?\b|[)\]]))", re.IGNORECASE)
_DOUBTFUL = re.compile(r"[^\t;|]*[^\s,] \d,\d{3}( [^,]*)?")
_TOTAL = re.compile(r"((grand|army|sub)[ -]?)?totals?( points| pts| cost)?:?|sum")
_UNASSIGNED = re.compile(r"unassigned( points)?:?")


class Roster(NamedTuple):
    units: tuple[Unit, ...]
    unassigned: int
    """What its own line for unassigned points says."""
    skipped: tuple[str, ...]
    """Titles and remarks, to be shown so that a unit without points is not dropped unseen."""


def read_roster(lines: Sequence[str]) -> Roster:
    """A line that could be read in two ways is refused, never guessed at."""
    rows = [(number, line, _cells(line)) for number, line in enumerate(lines, start=1) if re.search(r"\w", line)]
    first = next((place for place, (*_, cells) in enumerate(rows) if _columns(cells)), None)
    columns = {} if first is None else _columns(rows[first][2])
    skipped = [line for _, line, cells in rows[: first or 0]]
    units, spare, section = [], 0, "regiments"
    for number, line, cells in rows[first or 0 :]:
        filled = [cell for cell in cells if cell]
        if _columns(cells) or _TOTAL.fullmatch(folded(filled[0])):
            continue
        try:
            if not columns and _DOUBTFUL.fullmatch(_THOUSANDS.sub("", line)):
                raise Refusal("the comma may part thousands, or the name from the points. Drop it, or add a space.")
            name, points, category = _by_heading(cells, columns) if columns and len(filled) > 1 else _by_shape(filled)
            if len(filled) == 1 and not category and (heading := _category(name)):
                section = heading
            elif points is None:
                skipped.append(line)
            elif _UNASSIGNED.fullmatch(folded(name)):
                spare += points
            elif not _TOTAL.fullmatch(folded(name)):
                units.append(_unit(name, points, category or _category(name) or section))
        except Refusal as problem:
            raise Refusal(f"Line {number}, {quoted(line)}: {problem}") from None
    if len(units) > MOST_UNITS:
        raise Refusal(f"A roster holds at most {MOST_UNITS} units, and this has {len(units)}. Put some together.")
    if rows and not units and not spare:
        raise Refusal("No line has a unit and its points. Write each as: Spearmen, 200, regiments")
    return Roster(tuple(units), spare, tuple(skipped))


def write_roster(units: Sequence[Unit], unassigned: int) -> list[str]:
    """Lines that read back as the same roster."""
    lines = []
    for unit in units:
        name = '"' + unit.name.replace('"', '""') + '"' if re.search(r'[,;|"]', unit.name) else unit.name
        lines.append(f"{name}, {unit.points}, {ALLIES if unit.allied else unit.category}")
    return lines + [f"Unassigned points, {unassigned}"] * bool(units and unassigned)


def _cells(line: str) -> list[str]:
    """Split at whichever mark sets points or headings apart, since a name may hold one of the others."""
    line = _THOUSANDS.sub("", re.sub(r"^ *[-*•] +", "", line))
    splits = [
        [cell.strip() for cell in next(csv.reader([line], delimiter=mark, skipinitialspace=True))] for mark in "\t;|,"
    ]
    telling = (cells for cells in splits if len(cells) > 1 and (_columns(cells) or any(map(_is_points, cells))))
    return next(telling, None) or max(splits, key=len)


def _columns(cells: Sequence[str]) -> dict[str, int]:
    """Where each thing is, if this is a row of headings."""
    found = {
        thing: place
        for thing, pattern in _HEADINGS.items()
        for place, cell in reversed(list(enumerate(cells)))
        if re.fullmatch(pattern, folded(cell))
    }
    if "points" not in found or any(map(_is_points, cells)):
        return {}
    others = [place for place, cell in enumerate(cells) if cell and place not in found.values()]
    return found if "name" in found else found | {"name": others[0]} if others else {}


def _by_heading(cells: Sequence[str], columns: dict[str, int]) -> tuple[str, int | None, str]:
    name, points, category = (
        cells[columns[thing]] if columns.get(thing, len(cells)) < len(cells) else "" for thing in _HEADINGS
    )
    if not _is_points(points):
        raise Refusal(f"its points are {quoted(points) if points else 'missing'}. Give a whole number, such as 200.")
    return name or "Total" * (not category), _points(points), category


def _by_shape(cells: Sequence[str]) -> tuple[str, int | None, str]:
    """With no headings, the one number is the points, and the name is what comes before it."""
    numbers = [place for place, cell in enumerate(cells) if _is_points(cell)]
    if len(numbers) > 1:
        raise Refusal(
            "it has more than one number. Leave only the points, with no comma in them, or add a row of headings "
            "with one called Points."
        )
    if numbers:
        before, after = list(cells[: numbers[0]]), list(cells[numbers[0] + 1 :])
        if len(before) > 1 and not after:
            after = [before.pop(end) for end in (-1, 0) if len(before) > 1 and _category(before[end])]
        name = ", ".join(before) or (after.pop(0) if after else "Total")
        return name, _points(cells[numbers[0]]), after[0] if after else ""
    line = ", ".join(cells)
    if (spoken := _SPOKEN.fullmatch(line)) and not re.search(r", -\d", line) and _is_points(spoken["points"]):
        return spoken["name"], _points(spoken["points"]), (spoken["category"] or "").strip()
    if len(cells) > 1 and (_category(cells[-1]) or re.match(r"[-+]?\d", cells[1])):
        raise Refusal("its points cannot be read. Give a whole number, as in: Spearmen, 200, regiments")
    return line, None, ""


def _unit(name: str, points: int, word: str) -> Unit:
    if not name or len(name) > LONGEST_NAME:
        raise Refusal(f"a unit needs a name of 1 to {LONGEST_NAME} characters. Change it.")
    if not (category := _category(word)):
        raise Refusal(f"{quoted(word)} is not a category. Write {listed(_CATEGORIES, 'or')}.")
    return Unit(name, points, allied=TYPED_ALLIES) if category == ALLIES else Unit(name, points, category)


def _category(word: str) -> str:
    plain = re.sub(r" units?$", "", folded(re.sub(r"[-_+:#*]", " ", word)))
    return next((name for name, pattern in _CATEGORIES.items() if re.fullmatch(pattern, plain)), "")


def _is_points(cell: str) -> bool:
    return _POINTS.fullmatch(folded(cell)) is not None


def _points(cell: str) -> int:
    return int(re.sub(r"\D", "", _POINTS.sub(r"\g<whole>", folded(cell))))
