"""What a stand-in makes of its enemies, from public results and its own reports."""

from functools import lru_cache

from campaign.engine.state import View
from campaign.rules.conquest.movement.marching import Ways
from campaign.rules.conquest.pins import armies_under
from campaign.rules.conquest.records import friends
from campaign.rules.conquest.sight import Pin, Report, Sighting
from campaign.rules.conquest.tables import tables
from hexmap.hexes import Hex
from hexmap.model import HexMap
from hexmap.movement import Mover, costs_to

FIT = 1100
"""An army with fewer points goes home."""
READY = 1550
"""It waits there until it has this many."""
_HORIZONS = (24, 60)
"""How far out from a goal the way is worked out: the nearer does, where it reaches the army."""


def enemies(view: View) -> list[Pin]:
    friendly = friends(view, view.seat or "")
    return [pin for pin in view.all(Pin) if pin.seat not in friendly]


def strength(view: View, pin: Pin) -> int:
    """A guess at a force's points. One that has not been seen is taken for a usual starting army."""
    if armies := armies_under(view, pin):
        return sum(army.points for army in armies)
    building = tables(view).building
    guesses = [(0, building.troops // building.armies // (6 if pin.broken else 1))]
    if sighting := view.get(Sighting, f"sighting-{pin.force}"):
        guesses.append((sighting.turn, sighting.points * (65 if sighting.lost else 82) // 100))
    reports = (report for report in view.all(Report) if report.force == pin.force)
    guesses += [(report.turn, sum(army.points for army in report.armies)) for report in reports]
    return max(guesses)[1]


def danger(view: View, hex: Hex, within: int) -> int:
    """The points of the enemy's field armies that are near a hex."""
    friendly, columns = friends(view, view.seat or ""), range(hex.column - within, hex.column + within + 1)
    near = [pin for pin in view.all(Pin) if pin.hex[0] in columns and view.distance(pin.hex, hex) <= within]
    return sum(strength(view, pin) for pin in near if pin.seat not in friendly and not pin.broken and not pin.garrison)


def road_to(ways: Ways, goal: Hex) -> dict[Hex, int]:
    """How hard the way to a goal is from each hex, with barren land counted as slow."""
    cheap = tuple(sorted(ways.surface.costs.items()))
    for horizon in _HORIZONS:
        road = _road_to(ways.board, goal, cheap, ways.surface.ignores_cliffs, horizon)
        if ways.army.hex in road:
            break
    return road


@lru_cache(maxsize=160)
def _road_to(
    hexmap: HexMap, goal: Hex, cheap: tuple[tuple[str, int | None], ...], climbs: bool, horizon: int
) -> dict[Hex, int]:
    costs = {
        name: land.cost and min(land.cost, 3) + 2 * max(0, 2 - land.support) for name, land in hexmap.terrains.items()
    }
    return costs_to(hexmap, [goal], Mover(1, costs | dict(cheap), ignores_cliffs=climbs), limit=horizon)
