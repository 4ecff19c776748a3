"""What a seat adds to its die on each tactical mission. Apart from the points assigned, all of it is public."""

from campaign.engine.state import World
from campaign.rules.mighty.empires.campaign_traits import (
    DeniesBonus,
    Hindrance,
    MissionBonus,
    RidersHeldBack,
    ScoutsRide,
)
from campaign.rules.mighty.engagement import Item
from campaign.rules.mighty.records import enjoys, host, realm, rival
from campaign.rules.mighty.tables import tables
from campaign.rules.mighty.terms import Mission, Offence, Task

OPPOSED_BY: dict[Offence, Mission] = {
    "raid": "patrol",
    "plunder": "patrol",
    "scout": "patrol",
    "siege": "repel-siege",
    "spy": "counterespionage",
}


def standing_points(world: World, seat: str, task: Task) -> int:
    """The castle assigns points to Spy by itself, so its holder spies in every turn."""
    return tables(world).locations.castle_spy * (task == "spy" and enjoys(world, seat, "castle"))


def rating(world: World, seat: str, mission: Mission, points: int) -> list[Item]:
    own, enemy = realm(world, seat), realm(world, rival(world, seat))
    items = [
        Item("assigned", points),
        *_from_units(world, seat, mission, points),
        Item("castle", _from_castle(world, seat, mission)),
        *(Item(each.name, each.bonus) for each in own.every(MissionBonus) if each.mission == mission),
        *(Item(each.name, -each.penalty) for each in enemy.every(Hindrance) if mission in each.missions),
    ]
    return [item for item in items if item.amount]


def watch_total(world: World, face: int) -> int:
    """What the castle's die comes to when no Patrol points are committed."""
    return max(1, face + tables(world).locations.castle_watch)


def _from_castle(world: World, seat: str, mission: Mission) -> int:
    gives = tables(world).locations
    bonuses = {
        "patrol": gives.castle_patrol,
        "spy": gives.castle_spy,
        "counterespionage": gives.castle_counterespionage,
    }
    return bonuses.get(mission, 0) * enjoys(world, seat, "castle")


def _from_units(world: World, seat: str, mission: Mission, points: int) -> list[Item]:
    each, units = tables(world).missions, host(world, seat).army.units
    denied = {trait.units for trait in realm(world, rival(world, seat)).every(DeniesBonus)}
    if mission == "patrol":
        return [Item("mounted", each.mounted * _mounted(world, seat))]
    if mission in ("raid", "plunder") and "mounted" not in denied:
        held_back = realm(world, seat).trait(RidersHeldBack)
        riders = _mounted(world, seat) * (held_back.percent if held_back else 100) // 100
        return [Item("mounted", each.mounted * riders)]
    if mission == "scout":
        return [Item("scouts", each.scout * sum(unit.has("scout") for unit in units))]
    if mission not in ("siege", "repel-siege"):
        return []
    engines = sum(unit.has("artillery") or unit.has("long-ranged") for unit in units)
    brought = points > 0 and not (mission == "siege" and "engines" in denied)
    return [
        Item("infantry", each.infantry * sum(unit.counts_as == "infantry" for unit in units)),
        Item("artillery and long range", each.engine * engines * brought),
    ]


def _mounted(world: World, seat: str) -> int:
    scouts_ride = realm(world, seat).trait(ScoutsRide) is not None
    units = host(world, seat).army.units
    return sum(unit.counts_as == "mounted" or (scouts_ride and unit.has("scout")) for unit in units)
