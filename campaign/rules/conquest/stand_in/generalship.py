"""Where a stand-in sends an army: at a force that it can beat, at the nearest enemy settlement, or home."""

from functools import partial

from campaign.engine.commands import Call, call
from campaign.engine.ruleset import Luck
from campaign.engine.state import View
from campaign.rules.conquest.build import founding_problem, unspent, works
from campaign.rules.conquest.choices import is_before
from campaign.rules.conquest.forces import garrison_points
from campaign.rules.conquest.land import is_home, settlement_at, settlements_of
from campaign.rules.conquest.marching import Ways, can_dig
from campaign.rules.conquest.movement.limit import limit_problem
from campaign.rules.conquest.movement.orders import chargeable
from campaign.rules.conquest.records import Army, Pin, Report, Settlement, friends
from campaign.rules.conquest.stand_in.judgement import FIT, danger, enemies, road_to, strength
from campaign.rules.conquest.tables import tables
from campaign.rules.conquest.turn_records import March
from hexmap.hexes import Hex

_SMALL_RISK = 1000
_STRONG_GUARD = 4
"""The hexes of marching that it would add to avoid one."""


def order_for(view: View, army: Army, luck: Luck) -> Call | None:
    ways, home = Ways(view, army), is_home(view, army.seat, army.hex)
    if any(site.hex == army.hex for site in works(view, army.seat)):
        return None
    if army.levy:
        return None
    if order := _capture(view, ways) or _attack(view, ways, luck):
        return order
    if army.scout:
        return _scout(view, ways, luck)
    if home and (army.points < 1.4 * FIT or _must_guard(view, army)):
        return None
    if _should_settle(view, army, luck):
        return call("found", army=army.id)
    friendly = friends(view, army.seat)
    wanted = [
        each
        for each in view.all(Settlement)
        if (each.seat == army.seat if army.points < FIT else each.seat not in friendly)
    ]
    goals = _best_two(view, army, wanted)
    digs = can_dig(view, army) and luck(f"dig {army.id}", 4) == 1
    return _head_for(view, Ways(view, army, dig=True) if digs else ways, [*_gate_to_use(view, army), *goals], luck)


def _head_for(view: View, ways: Ways, goals: list[Hex], luck: Luck) -> Call | None:
    for goal in goals:
        if (to := _towards(view, ways, goal, luck)) is not None:
            return call("move", army=ways.army.id, to=view.label(to), dig=ways.mover != ways.surface)
    return None


def _gate_to_use(view: View, army: Army) -> list[Hex]:
    """A lord who sets out from home makes for a gate close by, if another gate is much nearer the enemy."""
    if army.wizard != "lord" or army.points < FIT:
        return []
    gates, friendly = sorted(view.map.hexes_with("gate")), friends(view, army.seat)
    prizes = [each.hex for each in view.all(Settlement) if each.seat not in friendly]
    if army.hex in gates or not (gates and prizes):
        return []

    def to_enemy(hex: Hex) -> int:
        return min(map(partial(view.settings.grid.distance, hex), prizes))

    near = min(gates, key=lambda gate: view.distance(gate, army.hex))
    return [near] if view.distance(near, army.hex) + min(map(to_enemy, gates)) < to_enemy(army.hex) else []


def _scout(view: View, ways: Ways, luck: Luck) -> Call | None:
    """Through the nearest enemy force that it has no fresh report on, or else towards it."""
    army, taken = ways.army, _spoken_for(view, ways.army.seat)
    known = {report.force for report in view.all(Report) if report.turn > view.turn - 3}
    unknown = [pin.hex for pin in enemies(view) if not pin.broken and pin.force not in known]
    unknown += [each.hex for each in view.all(Settlement) if each.seat != army.seat] * (not unknown)
    if not unknown:
        return None
    quarry = min(unknown, key=lambda hex: view.distance(hex, army.hex))
    if view.distance(quarry, army.hex) < ways.mover.move:
        beyond = [hex for hex in Ways(view, army, via=quarry).moves() if hex not in taken]
        if beyond:
            return call("move", army=army.id, to=view.label(beyond[0]), via=view.label(quarry))
    near = min((each.hex for each in view.all(Settlement)), key=partial(view.distance, quarry), default=quarry)
    return _head_for(view, ways, [near], luck)


def _best_two(view: View, army: Army, wanted: list[Settlement]) -> list[Hex]:
    """Only those near enough to beat the second nearest are weighed."""
    distance = view.settings.grid.distance
    away = [distance(army.hex, each.hex) for each in wanted]
    furthest = max(sorted(away)[:2], default=0) + _STRONG_GUARD
    near = (each for each, hexes in zip(wanted, away, strict=True) if hexes <= furthest)
    return [hex for _, hex in sorted(_appeal(view, army, each) for each in near)[:2]]


def _appeal(view: View, army: Army, settlement: Settlement) -> tuple[int, Hex]:
    """Near and weakly held first."""
    guard = sum(strength(view, pin) for pin in view.at(Pin, settlement.hex) if pin.seat != army.seat)
    detour = _STRONG_GUARD if guard > army.points else 1 if guard else 0
    return view.distance(army.hex, settlement.hex) + detour, settlement.hex


def _spoken_for(view: View, seat: str) -> set[Hex]:
    marches = (march for march in view.current(March) if march.seat == seat)
    return {march.path[-2 if march.target else -1] for march in marches} - {
        home.hex for home in settlements_of(view, seat)
    }


def _capture(view: View, ways: Ways) -> Call | None:
    army, taken = ways.army, _spoken_for(view, ways.army.seat)
    for hex in ways.moves():
        if (prize := settlement_at(view, hex)) and prize.seat != army.seat and hex not in taken:
            return call("move", army=army.id, to=view.label(hex))
    return None


def _attack(view: View, ways: Ways, luck: Luck) -> Call | None:
    """It storms garrisons, with a second army if need be. In the field it wants the upper hand, or a threat to home."""
    army = ways.army
    if army.points < FIT:
        return None
    nerve = 0.85 + luck(f"nerve {army.id}", 6) / 15
    homes, taken = settlements_of(view, army.seat), _spoken_for(view, army.seat)
    for pin in sorted(chargeable(view, ways), key=lambda pin: (pin.broken, not pin.garrison, strength(view, pin))):
        marches = (march for march in view.current(March) if march.seat == army.seat and march.target == pin.force)
        others = [each.points for march in marches if (each := view.get(Army, march.army))]
        urgent = pin.garrison or any(view.distance(home.hex, pin.hex) <= 2 for home in homes)
        if limit_problem(view, army, pin):
            continue
        if len(others) > pin.garrison or (not urgent and luck(f"whim {army.id}", 3) > 1):
            continue
        attack = next((each for each in ways.attacks(pin.hex) if each.approach not in taken), None)
        if attack and (army.points + sum(others)) * nerve >= strength(view, pin):
            return call("charge", army=army.id, target=pin.force, approach=view.label(attack.approach))
    return None


def _must_guard(view: View, army: Army) -> bool:
    """The last army does not leave a settlement that an enemy is near."""
    marching = {march.army for march in view.current(March) if march.seat == army.seat}
    others = [other for other in view.at(Army, army.hex) if other.id != army.id and other.id not in marching]
    return sum(other.points for other in others) < FIT and danger(view, army.hex, 4) > 0


def _should_settle(view: View, army: Army, luck: Luck) -> bool:
    rules, seat = tables(view), army.seat
    villages = sum(home.level == "village" for home in (*settlements_of(view, seat), *works(view, seat)))
    return (
        is_before(view, "build")
        and villages < rules.building.scored_villages
        and luck(f"settle {army.id}", 2) == 1
        and unspent(view, seat) >= rules.settlements["village"].price
        and view.map.terrain(army.hex).support * 1000 >= army.points
        and founding_problem(view, seat, army.hex) is None
        and not danger(view, army.hex, 5)
    )


def _towards(view: View, ways: Ways, goal: Hex, luck: Luck) -> Hex | None:
    """The hex in reach that is nearest the goal. A small starvation test is worth a little ground."""
    army, road, taken = ways.army, road_to(ways, goal), _spoken_for(view, ways.army.seat)
    caution = 150 + 150 * luck(f"caution {army.id}", 6)
    merits = {}
    for hex, route in ways.moves().items():
        hunger = max(0, army.points + garrison_points(view, hex) - ways.larder.worst(route.path))
        chasm = 1.5 * (hex in ways.board.hexes_with("chasm"))
        lure = 1.5 * (hex in ways.board.hexes_with("ruin") or hex in ways.board.hexes_with("temple"))
        if hex not in taken:
            left = road.get(hex, 60 + 2 * view.distance(hex, goal))
            merits[hex] = left + hunger / caution + 3 * (hunger > _SMALL_RISK) + chasm - lure
    best = min(merits, key=merits.__getitem__, default=None)
    here = road.get(army.hex, 60 + 2 * view.distance(army.hex, goal))
    return best if best is not None and (merits[best] < here + 3 or ways.in_chasm) else None
