"""Army spells: one a seat and turn, cast by a wizard lord. Five resolve just before Movement, and three after it."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from campaign.engine.commands import command
from campaign.engine.fields import Choice, Number, Place
from campaign.engine.game import Game
from campaign.engine.records import EVERYONE, only
from campaign.engine.state import View, World
from campaign.rules.conquest.accounts import credit
from campaign.rules.conquest.armies.limits import check_list
from campaign.rules.conquest.armies.rosters import Units, size_of
from campaign.rules.conquest.armies.scouts import report
from campaign.rules.conquest.armies.units import named, worth
from campaign.rules.conquest.characters.service import heal, parting_problem
from campaign.rules.conquest.choices import MyArmy, frozen_problem, is_before, until
from campaign.rules.conquest.forces import (
    is_attacked,
    is_engaged,
    items_of,
    levy_of,
    note,
    pass_troops,
    standing_at,
    standing_orders,
    title,
)
from campaign.rules.conquest.items.carrying import shed, use_up
from campaign.rules.conquest.land import is_home, place_name, settlement_at
from campaign.rules.conquest.movement.journeys import planned_path
from campaign.rules.conquest.realm.build import unspent
from campaign.rules.conquest.records import Army, Settlement, friends
from campaign.rules.conquest.sight import seen
from campaign.rules.conquest.tables import tables
from campaign.rules.conquest.turn_records import Blight, Cast, Portal, cast_of
from hexmap.hexes import Hex
from hexmap.refusal import Refusal, listed


class Spell(NamedTuple):
    title: str
    about: str
    """With places for the values of the magic table."""
    early: bool
    problem: Callable[[World, Army, Hex, Cast], str | None] | None
    """Why it cannot be cast from a hex at its target. None for a spell that has no target."""
    effect: Callable[[Game, Army, Cast], None]


def _target(cast: Cast) -> Hex:
    assert cast.place is not None
    return cast.place


def _out_of_range(world: World, start: Hex, cast: Cast, most: int) -> str | None:
    distance = world.distance(start, _target(cast))
    if distance <= most:
        return None
    return f"{world.label(_target(cast))} is {distance} hexes away, and the spell reaches {most}. Choose a nearer hex."


def _mirror_problem(world: World, lord: Army, start: Hex, cast: Cast) -> str | None:
    return _out_of_range(world, start, cast, tables(world).magic.mirror_range)


def _plague_problem(world: World, lord: Army, start: Hex, cast: Cast) -> str | None:
    return _out_of_range(world, start, cast, tables(world).magic.plague_range)


def _gate_problem(world: World, lord: Army, start: Hex, cast: Cast) -> str | None:
    gates = world.map.hexes_with("gate")
    if start in gates and cast.place in gates - {start}:
        return None
    others = listed(map(world.label, sorted(gates - {start})), "or")
    if len(gates) < 2:
        return "Gate needs two gates, and this map has fewer. Choose another spell."
    return (
        f"Name another gate as the exit: {others}." if start in gates else f"The lord must stand on a gate: {others}."
    )


def _homeward_problem(world: World, lord: Army, start: Hex, cast: Cast) -> str | None:
    if not is_home(world, lord.seat, _target(cast)) or cast.place == start:
        return "The portal must lead to a settlement of yours that the lord is not in. Name one by its hex."
    dice, distance = portal_dice(world, cast.spell), world.distance(start, _target(cast))
    return None if distance < 6 * dice else f"{dice}d6 cannot beat a distance of {distance}. Name a nearer settlement."


def _take_this_problem(world: World, lord: Army, start: Hex, cast: Cast) -> str | None:
    capital, here = settlement_at(world, _target(cast)), settlement_at(world, start)
    if not capital or capital.level != "capital" or capital.seat not in friends(world, lord.seat) - {lord.seat}:
        return "Take This reaches only an ally's capital. Name one by its hex."
    if is_attacked(world, capital.hex):
        return f"{capital.name} is under attack, and takes in nothing. Try again next turn."
    if not cast.points + cast.treasury > 0 or cast.points >= lord.points:
        return f"Send some treasury or troops, and fewer troops than the {lord.points} points that {lord.name} has."
    if len(sent := named(lord, cast.units)) < len(cast.units) or worth(sent) > cast.points:
        return f"{lord.name}'s units are not as they were when this was ordered. Order it again."
    if problem := parting_problem(world, lord, cast.points, cast.units):
        return f"{problem} Send other troops, or fewer."
    if cast.points and lord.shaken:
        return f"{lord.name} has lost its general, and gives up no troops. Send only treasury."
    if cast.treasury and not (here and here.seat == lord.seat and here.level == "capital"):
        return "Treasury can be sent only while the lord is in your own capital. Send only troops."
    left = unspent(world, lord.seat)
    return f"You have {left} left to spend. Send no more than that." if cast.treasury > left else None


def portal_dice(world: World, spell: str) -> int:
    rules = tables(world).magic
    return rules.cavalry_dice if spell == "cavalry" else rules.settle_dice


def _open_portal(game: Game, lord: Army, cast: Cast) -> None:
    exit, name = _target(cast), SPELLS[cast.spell].title
    if cast.spell != "gate":
        dice, distance = f"{portal_dice(game, cast.spell)}d6", game.distance(lord.hex, exit)
        audience = seen(game.state, lord.seat, lord.hex)
        if game.roll(dice, cast.spell, lord.seat, reason=f"{name}, to beat {distance}", audience=audience) <= distance:
            game.say("spell", f"{game.name(lord.seat)} casts {name}, but no portal opens.", audience)
            return
    game.put(Portal(id=game.key("portal", lord.seat), turn=game.turn, ends=(lord.hex, exit)))
    ends = f"{place_name(game, lord.hex)} and {place_name(game, exit)}"
    game.say("spell", f"{game.name(lord.seat)} casts {name}. A portal joins {ends} for this turn.", EVERYONE)


def _plague(game: Game, lord: Army, cast: Cast) -> None:
    game.put(Blight(id=game.key("blight", lord.seat), turn=game.turn, hex=_target(cast)))
    text = f"{place_name(game, _target(cast))} feeds {tables(game).magic.plague} points fewer this turn"
    game.say("spell", f"{game.name(lord.seat)} casts Plague: {text}.", EVERYONE)


def _sustenance(game: Game, lord: Army, cast: Cast) -> None:
    note(game, lord, fed=True)
    game.say("spell", f"Sustenance feeds {tables(game).magic.sustenance} points of {title(game, lord)}.", (lord.seat,))


def _mirror(game: Game, lord: Army, cast: Cast) -> None:
    report(game, lord.seat, "the Mirror", _target(cast), standing_at(game, _target(cast)), mirror=True)


def _bandaid(game: Game, lord: Army, cast: Cast) -> None:
    heal(game, lord)
    game.say("spell", f"Bandaid heals the wounds of {title(game, lord)}.", (lord.seat,))


def _take_this(game: Game, lord: Army, cast: Cast) -> None:
    (capital,) = game.at(Settlement, _target(cast))
    credit(game, lord.seat, -cast.treasury, f"Sent to {game.name(capital.seat)}")
    credit(game, capital.seat, cast.treasury, f"Sent by {game.name(lord.seat)}")
    if cast.points:
        pass_troops(game, (lord, levy_of(game, capital), cast.points - worth(named(lord, cast.units)), cast.units))
        check_list(game, lord.id, "", strict=False)
    sent = {"points of troops": cast.points, "of treasury": cast.treasury}
    what = listed(f"{amount} {kind}" for kind, amount in sent.items() if amount)
    game.say(
        "spell", f"{game.name(lord.seat)} casts Take This: {what} reach {capital.name}.", only(lord.seat, capital.seat)
    )


SPELLS = {
    "gate": Spell("Gate", "opens a portal from this gate to another", True, _gate_problem, _open_portal),
    "plague": Spell(
        "Plague", "makes a hex within {0.plague_range} feed {0.plague} fewer", True, _plague_problem, _plague
    ),
    "sustenance": Spell("Sustenance", "feeds {0.sustenance} points of this army", True, None, _sustenance),
    "cavalry": Spell(
        "Cavalry", "opens a portal home, if {0.cavalry_dice}d6 beats the distance", True,
        _homeward_problem, _open_portal,
    ),
    "settle-down": Spell(
        "Settle Down", "opens a portal home, if {0.settle_dice}d6 beats the distance", True,
        _homeward_problem, _open_portal,
    ),
    "mirror": Spell("Mirror", "shows a hex within {0.mirror_range}, after moving", False, _mirror_problem, _mirror),
    "bandaid": Spell("Bandaid", "heals this army's wounds", False, None, _bandaid),
    "take-this": Spell(
        "Take This", "sends troops or treasury to an ally's capital", False, _take_this_problem, _take_this
    ),
}  # fmt: skip


@command("cast", "Cast an army spell", closed=until("spells", "Army spells"))
def order_cast(
    game: Game,
    seat: str,
    army: MyArmy,
    spell: Annotated[str, Choice("Spell", {name: spell.title for name, spell in SPELLS.items()})],
    hex: Annotated[Hex | None, Place("Target or exit hex")] = None,
    points: Annotated[int, Number("Troops to send")] = 0,
    treasury: Annotated[int, Number("Treasury to send")] = 0,
    units: Units = (),
) -> None:
    """Have a wizard lord cast this turn's one spell."""
    lord = game.one(Army, army)
    if lord.wizard != "lord":
        raise Refusal(f"{lord.name} has no wizard lord, and only a lord casts army spells. Choose an army with one.")
    if (earlier := cast_of(game, seat)) and (earlier.done or earlier.army != army):
        way_out = "Cast again next turn." if earlier.done else "Cancel that order first."
        raise Refusal(f"A seat casts one spell a turn, and yours is {SPELLS[earlier.spell].title}. {way_out}")
    cast = Cast(
        id=game.key("cast", seat), turn=game.turn, seat=seat, army=army, spell=spell,
        place=hex if SPELLS[spell].problem else None, points=size_of(lord, points, units), units=units,
        treasury=treasury,
    )  # fmt: skip
    if problem := order_problem(game.view(seat), lord, cast):
        raise Refusal(problem)
    game.put(cast)


def order_problem(view: View, lord: Army, cast: Cast) -> str | None:
    spell = SPELLS[cast.spell]
    if spell.early and not is_before(view, "movement"):
        late = listed((each.title for each in SPELLS.values() if not each.early), "or")
        return f"{spell.title} is cast before Movement, which is over. Choose {late}."
    if spell.problem and cast.place is None:
        return f"{spell.title} needs a hex. Name its target or exit."
    if (spell.early or cast.spell == "take-this") and (problem := frozen_problem(view, lord)):
        return problem
    return spell.problem(view, lord, cast_from(view, lord, cast.spell), cast) if spell.problem else None


def cast_from(view: View, lord: Army, spell: str) -> Hex:
    """Where the lord will be by then, if his orders are carried out."""
    if SPELLS[spell].early or not is_before(view, "movement"):
        return lord.hex
    return planned_path(view, lord)[-1]


def cast_early(game: Game, seat: str) -> None:
    if (cast := cast_of(game, seat)) and SPELLS[cast.spell].early:
        cast_spell(game, seat)


def cast_spell(game: Game, seat: str) -> None:
    """A spell that fails or is dispelled has still used the turn's cast."""
    if (cast := cast_of(game, seat)) is None or cast.done:
        return
    game.change(cast, done=True)
    spell, lord = SPELLS[cast.spell], game.get(Army, cast.army)
    if lord is None or lord.wizard != "lord" or lord.broken or lord.seat != seat:
        game.say("spell", f"{spell.title} is not cast: its lord is gone.", (seat,))
    elif cast.spell == "take-this" and is_engaged(game, lord):
        game.say("spell", f"Take This is not cast: {lord.name} is held in a battle.", (seat,))
    elif spell.problem and (problem := spell.problem(game, lord, lord.hex, cast)):
        game.say("spell", f"{spell.title} is not cast. {problem}", (seat,))
    else:
        note(game, lord, busy=True)
        if not _dispelled(game, lord, cast):
            spell.effect(game, lord, cast)


def _dispelled(game: Game, lord: Army, cast: Cast) -> bool:
    """One try, by the force in the target or exit hex: its best wizard, or a scroll if its orders allow one."""
    rules, friendly = tables(game).magic, friends(game, lord.seat)
    here = game.at(Army, cast.place or lord.hex)
    foes = [army for army in here if army.seat not in friendly and not army.broken]
    scrolls = [
        item for army in foes if standing_orders(game, army).scroll for item in items_of(game, army) if item.can_dispel
    ]
    wizard = next((army for rank in ("lord", "wizard") for army in foes if army.wizard == rank), None)
    name = f"{game.name(lord.seat)}'s {SPELLS[cast.spell].title}"
    if scrolls:
        foe = scrolls[0].seat
        shed(game, scrolls[0], "spent")
        use_up(game, scrolls[0])
        game.say("spell", f"{scrolls[0].name} is spent.", (foe,))
    elif wizard:
        foe, needed = wizard.seat, rules.lord_dispels if wizard.wizard == "lord" else rules.wizard_dispels
        roll = game.roll("d6", "dispel", lord.seat, reason=f"Dispelling, on {needed}+", audience=(foe,))
        game.say("spell", f"{wizard.name} {'fails to dispel' if roll < needed else 'dispels'} a spell.", (foe,))
        if roll < needed:
            return False
    else:
        return False
    game.say("spell", f"{name} is dispelled by {game.name(foe)}.", only(lord.seat, foe))
    return True
