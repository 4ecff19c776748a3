"""Any game's roster as a Conquest list, which has its own categories and only whole points."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from campaign import rosters
from campaign.rules.conquest.armies.units import TYPED_ALLIES
from campaign.rules.conquest.records import Unit
from hexmap.refusal import Refusal, listed
from hexmap.wording import quoted

ALLIES, USUAL = "allies", "regiments"
MOST_UNITS = 100


class Listing(NamedTuple):
    units: tuple[Unit, ...]
    unassigned: int
    """What its own line for unassigned points says."""
    notes: tuple[str, ...]
    """What was assumed or skipped, so that nothing is changed unseen."""


def read_list(lines: Sequence[str]) -> Listing:
    roster = rosters.parse_lines(lines)
    kept = [unit for unit in roster.units if unit.points >= 0]
    if len(kept) > MOST_UNITS:
        raise Refusal(f"A roster holds at most {MOST_UNITS} units, and this has {len(kept)}. Put some together.")
    if roster.points < 0 or roster.unassigned < 0:
        raise Refusal("These lines come to less than no points. Check the minus signs.")
    units = tuple(map(_unit, kept, _whole_points(kept, roster.points)))
    return Listing(units, round(roster.unassigned), (*roster.notes, *_assumed(roster.units)))


def write_list(units: Sequence[Unit], unassigned: int) -> list[str]:
    """Lines that read back as the same list."""
    lines = tuple(rosters.Unit(unit.name, unit.points, ALLIES if unit.allied else unit.category) for unit in units)
    return rosters.write_lines(rosters.Roster(lines, unassigned=unassigned))


def _whole_points(units: Sequence[rosters.Unit], points: float) -> list[int]:
    """A discount is shared out by size. Rounding the running total, not each unit, keeps the list's total."""
    share = points / (sum(unit.points for unit in units) or 1)
    running = accumulate((unit.points * share for unit in units), initial=0.0)
    return [high - low for low, high in pairwise(int(round(each, 6) + 0.5) for each in running)]


def _unit(unit: rosters.Unit, points: int) -> Unit:
    category = _category(unit.category or unit.name)
    return Unit(unit.name, points, allied=TYPED_ALLIES) if category == ALLIES else Unit(unit.name, points, category)


def _category(word: str) -> str:
    """Conquest's categories are the families, but for the name of the commonest."""
    family = rosters.family(word)
    return USUAL if family in ("core", "") else family


def _assumed(units: Sequence[rosters.Unit]) -> list[str]:
    words = dict.fromkeys(unit.category for unit in units if unit.category and unit.points >= 0)
    mapped = [f"{word} as {_category(word)}" for word in words if rosters.family(word) and word != _category(word)]
    unknown = [quoted(word) for word in words if not rosters.family(word)]
    discounts = [f"{unit.name} ({unit.points})" for unit in units if unit.points < 0]
    return [
        *[f"Counted {listed(mapped)}."] * bool(mapped),
        *[f"Counted as {USUAL}, for want of such a category: {listed(unknown)}."] * bool(unknown),
        *[f"Shared among the units: {listed(discounts)}."] * bool(discounts),
        *["Fractions are rounded, keeping the total."] * any(unit.points % 1 for unit in units),
    ]
