"""What a line-up makes of a standing army, and the limits that it must keep."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from campaign.engine.state import World
from campaign.rules.mighty.armies.building import Design, build
from campaign.rules.mighty.armies.limits import excesses, wants
from campaign.rules.mighty.armies.units import Army, Unit
from campaign.rules.mighty.empires.campaign_traits import Improvement, NeverHires, OpenMarket, Portal, Workshop
from campaign.rules.mighty.records import LineUp, enjoys, host, realm
from campaign.rules.mighty.resources import allowance
from campaign.rules.mighty.tables import tables
from campaign.rules.mighty.terms import People, counted, spoken
from hexmap.refusal import listed


def paraded(world: World, line_up: LineUp) -> Army:
    """The units that take the field, before they are armed or improved."""
    army = host(world, line_up.seat).army
    return replace(army, units=(*(unit for unit in army.units if unit.id not in line_up.left_out), *line_up.added))


def with_newcomer(world: World, line_up: LineUp, design: Design, people: People | None = None) -> LineUp:
    """A recruit, or with another people's name a mercenary."""
    army = host(world, line_up.seat).army
    unit = build(tables(world), replace(army, units=(*army.units, *line_up.added)), design, people)
    unit = replace(unit, service="recruit" if unit.people == army.people else "mercenary")
    if unit.service == "mercenary" and (portal := realm(world, line_up.seat).trait(Portal)):
        unit = replace(unit.gaining("summoned", f"{portal.name}: Summoned"), summoning=portal.summoning)
    return replace(line_up, added=(*line_up.added, unit))


def points_of(units: tuple[Unit, ...], *services: str) -> int:
    return sum(unit.points for unit in units if unit.service in services)


def suits(workshop: Workshop, improvement: Improvement, unit: Unit) -> bool:
    able = not improvement.needs or any(map(unit.has, improvement.needs))
    return workshop.kind in unit.kinds and able and unit.service != "mercenary"


def improvement_cost(world: World, line_up: LineUp) -> int:
    workshop = realm(world, line_up.seat).trait(Workshop)
    return sum(workshop.improvements[each].cost for _, each in line_up.improved) if workshop else 0


def fault(world: World, line_up: LineUp) -> str | None:
    return next(_faults(world, line_up), None)


def _faults(world: World, line_up: LineUp) -> Iterator[str]:
    seat, army = line_up.seat, paraded(world, line_up)
    allowed, standing = allowance(world, seat), host(world, seat).army
    yield from _hiring_faults(world, seat, line_up.added)
    if (new := points_of(army.units, "recruit")) > allowed.fresh:
        yield f"That is {new} army points of new units, and you have {allowed.fresh} for them. Add less."
    if (hired := points_of(army.units, "mercenary")) > allowed.hired:
        yield f"That is {hired} army points of mercenaries, and you have {allowed.hired} for them. Hire less."
    if (own := points_of(army.units, "core", "recruit")) > allowed.points:
        yield f"That fields {own} army points, and you have {allowed.points}. Leave out {own - allowed.points} more."
    if line_up.added:
        yield from excesses(tables(world), army)
    # An army that has lost units for good, or can afford next to nothing, cannot be asked to be whole.
    if not any(wants(tables(world), standing)) and allowed.points * 2 >= standing.points:
        yield from wants(tables(world), army)
    yield from _arming_faults(line_up, army, allowed.arms)
    yield from _improving_faults(world, line_up, army, allowed.improvements)


def _hiring_faults(world: World, seat: str, added: tuple[Unit, ...]) -> Iterator[str]:
    empire = realm(world, seat)
    market, never = empire.trait(OpenMarket), empire.trait(NeverHires)
    for unit in added:
        if unit.service != "mercenary":
            continue
        if unit.has("general"):
            yield "A general cannot be hired. Hire another unit."
        if never and unit.has(never.ability):
            yield f"{empire.name} cannot hire a {spoken(never.ability)}. Hire another unit."
        if market and market.kinds and not unit.is_any(market.kinds) and not enjoys(world, seat, "port"):
            kinds = listed(map(spoken, market.kinds), "or")
            yield f"Without the port, {empire.name} hires only a Barbarian {kinds}. Hire one of those."


def _arming_faults(line_up: LineUp, army: Army, arms: int) -> Iterator[str]:
    if len(line_up.armed) > arms:
        yield f"That arms {counted(len(line_up.armed), 'unit')}, and you have paid for {arms}. Arm fewer."
    if not set(line_up.armed) <= {unit.id for unit in army.units if unit.service == "core"}:
        yield "Only a standing unit that takes the field can be armed: no recruit or mercenary. Arm another."


def _improving_faults(world: World, line_up: LineUp, army: Army, points: int) -> Iterator[str]:
    if not line_up.improved:
        return
    workshop, units = realm(world, line_up.seat).trait(Workshop), {unit.id: unit for unit in army.units}
    assert workshop is not None
    for id, each in line_up.improved:
        if id not in units or not suits(workshop, workshop.improvements[each], units[id]):
            yield f"{workshop.improvements[each].name} does not suit that unit. Choose another."
    if workshop.one_each and max(Counter(id for id, _ in line_up.improved).values()) > 1:
        yield f"A {spoken(workshop.kind)} takes only one improvement. Take the others off it."
    if (cost := improvement_cost(world, line_up)) > points:
        yield f"Those improvements cost {cost}, and you put {counted(points, 'point')} on Improve. Take one off."
