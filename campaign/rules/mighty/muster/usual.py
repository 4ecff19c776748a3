"""The line-up that a seat starts from: it gives up as little as it can, and wastes nothing that was paid for."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from campaign.engine.state import World
from campaign.rules.mighty.armies.building import Design
from campaign.rules.mighty.armies.units import Unit
from campaign.rules.mighty.empires.campaign_traits import Workshop
from campaign.rules.mighty.empires.list_traits import Share
from campaign.rules.mighty.muster.checks import fault, paraded, points_of, suits, with_newcomer
from campaign.rules.mighty.records import LineUp, host, realm
from campaign.rules.mighty.resources import allowance
from campaign.rules.mighty.terms import People
from hexmap.refusal import Refusal

_RECRUITS = (Design("heavy-infantry"), Design("light-infantry"), Design("light-cavalry"))
_SELLSWORDS = (Design("heavy-infantry", name="Sellswords"), Design("light-infantry", name="Hired Spears"))


def line_up_of(world: World, seat: str) -> LineUp:
    """The seat's own, unless an undo or a correction has since made it unlawful."""
    saved = world.get(LineUp, world.key("line-up", seat))
    return saved if saved and fault(world, saved) is None else usual_line_up(world, seat)


def has_choices(world: World, seat: str) -> bool:
    allowed, army = allowance(world, seat), host(world, seat).army
    return army.points > allowed.points or any((allowed.fresh, allowed.hired > 1, allowed.arms, allowed.improvements))


def usual_line_up(world: World, seat: str) -> LineUp:
    allowed, army = allowance(world, seat), host(world, seat).army
    line_up = _cut_down(world, LineUp(id=world.key("line-up", seat), turn=world.turn, seat=seat), allowed.points)
    spare = allowed.points - points_of(paraded(world, line_up).units, "core")
    own = [Design(unit.base, unit.bought, unit.stem) for unit in army.units if not unit.has("general")]
    line_up = _filled(world, line_up, [*own, *_RECRUITS], None, min(allowed.fresh, spare))
    line_up = _filled(world, line_up, _SELLSWORDS, "orc" if army.people == "barbarian" else "barbarian", allowed.hired)
    fighters = sorted(paraded(world, line_up).units, key=lambda unit: -unit.fighting)
    armed = [unit.id for unit in fighters if unit.service == "core"][: allowed.arms]
    return _improved(
        world, replace(line_up, armed=tuple(armed), suggested=tuple(unit.id for unit in line_up.added)), fighters
    )


def _cut_down(world: World, line_up: LineUp, points: int) -> LineUp:
    army, share = host(world, line_up.seat).army, realm(world, line_up.seat).trait(Share)
    others = [unit for unit in army.units if not (unit.has("general") or unit.has("spellcaster"))]
    unneeded = [unit for unit in others if not (share and share.kind in unit.kinds)]
    for units in (others, unneeded, army.units):
        cut = replace(line_up, left_out=_cheapest(units, army.points - points))
        if fault(world, cut) is None:
            return cut
    return cut


def _cheapest(units: Sequence[Unit], excess: int) -> tuple[str, ...]:
    """The units that shed the excess with least to spare, and from the end of the list."""
    ways: dict[int, tuple[str, ...]] = {0: ()}
    for unit in reversed(units):
        ways = {points + unit.points: (*ids, unit.id) for points, ids in ways.items() if points < excess} | ways
    return ways[min((points for points in ways if points >= excess), default=max(ways))]


def _filled(world: World, line_up: LineUp, designs: Iterable[Design], people: People | None, room: int) -> LineUp:
    designs = list(dict.fromkeys(designs))
    while room > 0:
        tries = [each for design in designs if (each := _trying(world, line_up, design, people, room))]
        if not tries:
            break
        # A single point left over buys nothing.
        line_up = max(tries, key=lambda each: (room - each.added[-1].points != 1, each.added[-1].points))
        room -= line_up.added[-1].points
    return line_up


def _trying(world: World, line_up: LineUp, design: Design, people: People | None, room: int) -> LineUp | None:
    try:
        more = with_newcomer(world, line_up, design, people)
    except Refusal:
        return None
    return more if more.added[-1].points <= room and fault(world, more) is None else None


def _improved(world: World, line_up: LineUp, units: Sequence[Unit]) -> LineUp:
    if workshop := realm(world, line_up.seat).trait(Workshop):
        for id, improvement in workshop.improvements.items():
            for unit in (unit for unit in units if suits(workshop, improvement, unit)):
                more = replace(line_up, improved=(*line_up.improved, (unit.id, id)))
                helps = not 0 < improvement.shooting <= unit.shooting and improvement.armour != unit.armour
                line_up = more if helps and fault(world, more) is None else line_up
    return line_up
