"""What a stand-in means to build, and who stays at home. Each capture costs a level, so it has to keep rebuilding."""

from functools import partial
from typing import NamedTuple

from campaign.engine.state import View
from campaign.rules.conquest.choices import is_before
from campaign.rules.conquest.forces import armies_of, garrison_points, is_attacked, standing_at
from campaign.rules.conquest.land import Larder, settlements_of
from campaign.rules.conquest.realm.build import unspent, works
from campaign.rules.conquest.realm.settlements import is_native, level_above, raises, site_problem
from campaign.rules.conquest.records import Army, Settlement
from campaign.rules.conquest.sight import Pin
from campaign.rules.conquest.stand_in.judgement import FIT, READY, danger
from campaign.rules.conquest.tables import LEVELS, tables
from campaign.rules.conquest.turn_records import March
from hexmap.hexes import Hex
from hexmap.scene import Level

_AMBITION: dict[Level, int] = {"village": 6, "town": 4, "city": 2, "capital": 1}
"""How many settlements of each level or higher it builds up to. More it must win."""
_GUARD: dict[Level, int] = {"village": 0, "town": 500, "city": 1000, "capital": 1500}
_ERRAND = 9
"""The furthest that it sends an army to build."""


class Project(NamedTuple):
    """The upgrade that it is saving for, or sending builders to."""

    home: Settlement
    price: int
    lacks: int
    """The points of builders that are still to come."""


def wants(view: View, seat: str, level: Level) -> bool:
    levels = {each.hex: LEVELS.index(each.level) for each in (*settlements_of(view, seat), *works(view, seat))}
    return sum(each >= LEVELS.index(level) for each in levels.values()) < _AMBITION[level]


def project(view: View, seat: str) -> Project | None:
    """One at a time: where the builders already are, then where it would raise troops, then the cheapest."""
    rules, busy, found = tables(view), {site.hex for site in works(view, seat)}, []
    wanted = {level for level in LEVELS if wants(view, seat, level)}
    for home in settlements_of(view, seat):
        level, native = level_above(home.level), is_native(view, home)
        if level in wanted and home.hex not in busy and (native or level != "capital"):
            lacks = max(0, rules.building.builders - garrison_points(view, home.hex))
            found.append(((lacks > 0, not native, rules.settlements[level].price, lacks), home))
    for (_, _, price, lacks), home in sorted(found, key=lambda each: each[0]):
        if not is_attacked(view, home.hex):
            return Project(home, price, lacks)
    return None


def guard(view: View, home: Settlement, plan: Project | None) -> int:
    """The points that it will not march out of a settlement. Those bought this turn arrive too late to count."""
    if any(site.hex == home.hex for site in works(view, home.seat)) or (plan and plan.home == home):
        return tables(view).building.builders
    least = _GUARD[home.level]
    return least if least and (not raises(view, home) or danger(view, home.hex, 5)) else 0


def stays_in(view: View, home: Settlement, army: Army, plan: Project | None) -> bool:
    """As its guard or its builders, or to wait for more troops."""
    if army.scout:
        return False
    marching = {march.army for march in view.current(March) if march.seat == army.seat} | {army.id}
    left = sum(other.points for other in standing_at(view, home.hex) if other.id not in marching)
    return left < guard(view, home, plan) or (army.points < READY and not is_wanted(view, army, plan))


def is_wanted(view: View, army: Army, plan: Project | None) -> bool:
    """It is the nearest army that can make up the builders. A seat that raises no troops gathers all that it has."""
    if plan is None or not plan.lacks or army.hex == plan.home.hex:
        return False
    if not any(raises(view, home) for home in settlements_of(view, army.seat)):
        return True
    away = partial(view.distance, plan.home.hex)
    able = (each for each in armies_of(view, army.seat) if each.points >= max(FIT, plan.lacks) and not each.broken)
    nearest = min((each for each in able if each.hex != plan.home.hex), key=lambda each: away(each.hex), default=None)
    return nearest == army and away(army.hex) <= _ERRAND


def village_site(view: View, army: Army) -> Hex | None:
    """The nearest quiet hex on which an army could found a village that its seat wants."""
    rules, seat = tables(view), army.seat
    able = army.points >= rules.building.builders and unspent(view, seat) >= rules.settlements["village"].price
    if not (able and is_before(view, "build") and wants(view, seat, "village")):
        return None
    if any(site.level == "village" for site in works(view, seat)) or danger(view, army.hex, 3):
        return None
    larder, near = Larder(view, seat), view.settings.grid.within(army.hex, rules.building.near)
    fed = (hex for hex in near if hex in view.map.cells and larder[hex] >= army.points)
    free = (hex for hex in fed if hex == army.hex or not view.at(Pin, hex))
    nearest = sorted(free, key=lambda hex: (view.distance(hex, army.hex), hex))
    return next((hex for hex in nearest if site_problem(view, seat, hex) is None), None)
