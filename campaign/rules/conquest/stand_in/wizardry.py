"""Which spell a stand-in's lord casts. Portals are ordered before the marches, so that those can use them."""

from collections.abc import Iterator

from campaign.engine.commands import Call, call
from campaign.engine.ruleset import Luck
from campaign.engine.state import View
from campaign.rules.conquest.forces import armies_of, is_attacked, is_engaged
from campaign.rules.conquest.land import Larder, is_home, settlement_at, settlements_of
from campaign.rules.conquest.realm.build import unspent
from campaign.rules.conquest.records import Army, Settlement, friends
from campaign.rules.conquest.sight import Sighting
from campaign.rules.conquest.spells import portal_dice
from campaign.rules.conquest.stand_in.judgement import FIT, enemies
from campaign.rules.conquest.tables import tables
from campaign.rules.conquest.turn_records import cast_of, march_of

_PRESENT = 200
"""The treasury that it sends an ally, when it has plenty."""


def _lord(view: View, seat: str) -> Army | None:
    lords = (army for army in armies_of(view, seat) if army.wizard == "lord" and not army.broken)
    able = None if cast_of(view, seat) else (lord for lord in lords if not is_engaged(view, lord))
    return next(able, None) if able else None


def open_portal(view: View, seat: str) -> Iterator[Call]:
    """Home for a battered army; otherwise through a gate, if another lies nearer the enemy."""
    if (lord := _lord(view, seat)) is None or is_home(view, seat, lord.hex):
        return
    homes = [home.hex for home in settlements_of(view, seat) if not is_attacked(view, home.hex)]
    if lord.points < FIT and homes:
        home = min(homes, key=lambda hex: view.distance(hex, lord.hex))
        likely = (
            each
            for each in ("cavalry", "settle-down")
            if 1 < view.distance(home, lord.hex) < 3 * portal_dice(view, each)
        )
        if spell := next(likely, None):
            yield call("cast", army=lord.id, spell=spell, hex=view.label(home))
        return
    gates, friendly = sorted(view.map.hexes_with("gate")), friends(view, seat)
    prizes = [each.hex for each in view.all(Settlement) if each.seat not in friendly]
    if lord.hex in gates and prizes:
        exit = min(gates, key=lambda gate: min(view.distance(gate, prize) for prize in prizes))
        if exit != lord.hex:
            yield call("cast", army=lord.id, spell="gate", hex=view.label(exit))


def cast(view: View, seat: str, luck: Luck) -> Iterator[Call]:
    if lord := _lord(view, seat):
        yield from filter(None, [_best_spell(view, lord, luck)])


def _best_spell(view: View, lord: Army, luck: Luck) -> Call | None:
    rules, march = tables(view).magic, march_of(view, lord.id)
    path = (march.path[:-1] if march.target else march.path) if march else (lord.hex,)
    if lord.points > Larder(view, lord.seat).worst(path):
        return call("cast", army=lord.id, spell="sustenance")
    fought = view.get(Sighting, f"sighting-{lord.id}")
    if lord.wounds or (fought and fought.turn == view.turn - 1 and luck("tend", 3) == 1):
        return call("cast", army=lord.id, spell="bandaid")
    if present := _present(view, lord, moving=march is not None):
        return present
    foes, end = [pin for pin in enemies(view) if not pin.broken], march.path[-1] if march else lord.hex
    blighted = (pin for pin in foes if not pin.garrison and view.distance(pin.hex, lord.hex) <= rules.plague_range)
    if (pin := next(blighted, None)) and luck("spite", 3) > 1:
        return call("cast", army=lord.id, spell="plague", hex=view.label(pin.hex))
    if pin := next((pin for pin in foes if 0 < view.distance(pin.hex, end) <= rules.mirror_range), None):
        return call("cast", army=lord.id, spell="mirror", hex=view.label(pin.hex))
    return None


def _present(view: View, lord: Army, *, moving: bool) -> Call | None:
    """For an ally with fewer settlements: money from the capital, or troops that the land would not feed anyway."""
    seat, here = lord.seat, settlement_at(view, lord.hex)
    poorer = (
        ally
        for ally in sorted(friends(view, seat))
        if len(settlements_of(view, ally)) < len(settlements_of(view, seat))
    )
    capitals = (home for ally in poorer for home in settlements_of(view, ally) if home.level == "capital")
    if (capital := next((home for home in capitals if not is_attacked(view, home.hex)), None)) is None:
        return None
    send = {"army": lord.id, "spell": "take-this", "hex": view.label(capital.hex)}
    if here and here.level == "capital" and not moving and unspent(view, seat) >= _PRESENT:
        return call("cast", **send, treasury=_PRESENT)
    return (
        call("cast", **send, points=_PRESENT // 2)
        if lord.points > 1.5 * FIT and not (lord.shaken or lord.units)
        else None
    )
