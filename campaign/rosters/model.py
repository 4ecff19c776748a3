"""An army list as any format gives it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hexmap.model import LONGEST_NAME
from hexmap.refusal import Refusal
from hexmap.wording import folded, tidy

MOST_UNITS = 1000
MOST_POINTS = 10_000_000
PLACES = 4


class Unit(NamedTuple):
    name: str
    points: float
    """An `int` whenever it is whole. A discount is negative."""
    category: str = ""
    """The source's own word, in lower case, or nothing."""


@dataclass(frozen=True)
class Roster:
    units: tuple[Unit, ...]
    title: str = ""
    unassigned: float = 0
    """What a typed line for unassigned points says. It is no part of `points`."""
    notes: tuple[str, ...] = ()
    """Sentences on what was assumed or skipped, for whoever gave the roster."""

    def __post_init__(self) -> None:
        check_count(len(self.units))

    @property
    def points(self) -> float:
        return total(unit.points for unit in self.units)


def check_count(units: int) -> None:
    if units > MOST_UNITS:
        raise Refusal(f"It has over {MOST_UNITS} units, the limit for a roster. Check that it is one army's list.")


def total(points: Iterable[float]) -> float:
    """Rounded, so that tenths add up as they do on paper."""
    exact = round(sum(points), PLACES)
    if not abs(exact) <= MOST_POINTS:
        raise Refusal(f"It has a cost of over {MOST_POINTS:,} points, the limit for a roster. Check its numbers.")
    return int(exact) if exact == int(exact) else exact


def unit(name: str, points: float, category: str = "") -> Unit:
    return Unit(short(name) or "Unnamed", total([points]), folded(short(category)).rstrip(". "))


def short(text: str) -> str:
    return tidy(text.strip()[:LONGEST_NAME])
