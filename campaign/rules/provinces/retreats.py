"""Leaving the field: back the way the army came, or else to the best of the provinces round it."""

from typing import Annotated

from campaign.engine.commands import command
from campaign.engine.decisions import Option
from campaign.engine.fields import Place
from campaign.engine.game import Game
from campaign.engine.records import EVERYONE
from campaign.engine.seats import answer_ahead
from campaign.engine.state import World
from campaign.rules.common.timing import in_play
from campaign.rules.provinces.armies import armies_at, in_board_order, leave_track, relocate, remove, title, witnesses
from campaign.rules.provinces.choices import MyArmy
from campaign.rules.provinces.land import (
    are_friends,
    exits,
    ground,
    is_barred,
    is_held_against,
    kingdom,
    place_name,
    province,
    take,
)
from campaign.rules.provinces.legality import order_of
from campaign.rules.provinces.records import Army
from campaign.rules.provinces.tables import traits
from hexmap.hexes import Hex
from hexmap.refusal import Refusal, listed

_USUAL = ("home", "neutral", "allied", "hostile")
_RELENTLESS = {"home": 0, "allied": 1, "neutral": 2, "hostile": 2}


def retreating(game: Game) -> list[str]:
    return [army.id for army in in_board_order(game) if army.retreating]


def _open_to(world: World, army: Army) -> list[Hex]:
    return [
        hex
        for hex in exits(world, army.hex)
        if all(other.retreating for other in armies_at(world, hex))
        and not (province(world, hex).haunted or is_barred(world, army.seat, hex))
    ]


def _kind(world: World, seat: str, hex: Hex) -> str:
    owner = province(world, hex).seat
    if owner == seat or not owner:
        return "home" if owner else "neutral"
    return "allied" if are_friends(world, seat, owner) else "hostile"


def _best(world: World, army: Army) -> list[Hex]:
    """The equal choices, nearest the capital first."""
    relentless, capital = traits(world, army.seat).relentless, kingdom(world, army.seat).capital or army.hex
    ranks = {
        hex: _RELENTLESS[kind] if relentless else _USUAL.index(kind)
        for hex in _open_to(world, army)
        if (kind := _kind(world, army.seat, hex)) and not (relentless and is_held_against(world, army.seat, hex))
    }
    best = (hex for hex, rank in ranks.items() if rank == min(ranks.values()))
    return sorted(best, key=lambda hex: world.distance(hex, capital))


def can_retreat(world: World, army: Army) -> bool:
    return army.came_from in _open_to(world, army) or bool(_best(world, army))


def go_back(game: Game, id: str) -> None:
    """Every army that can go back does so before any other chooses, so that none is robbed of its own way home."""
    army = game.one(Army, id)
    if army.came_from and army.came_from in _open_to(game, army):
        _retire(game, army, army.came_from, "goes back")


def fall_back(game: Game, id: str) -> None:
    army = game.one(Army, id)
    if not (choices := _best(game, army)):
        game.say("retreat", f"{title(game, army)} has nowhere to retreat, and is wiped out.", EVERYONE)
        remove(game, army)
        return
    options = [Option(game.label(hex), _described(game, hex)) for hex in choices]
    text = f"{army.name} must leave {place_name(game, army.hex)}. Where does it retreat?"
    hex = game.map.find(game.ask(army.seat, "retreat", army.id, text, options, options[0].value))
    _retire(game, army, hex, "retreats")
    if traits(game, army.seat).relentless:
        take(game, army.seat, hex)


def _described(world: World, hex: Hex) -> str:
    owner = province(world, hex).seat
    return f"{place_name(world, hex)}: {ground(world, hex)}, {f'held by {world.name(owner)}' if owner else 'neutral'}"


def _retire(game: Game, army: Army, hex: Hex, verb: str) -> None:
    leave_track(game, army, (army.hex, hex), "retreat")
    moved = relocate(game, army, hex, arrived=False, came_from=None)
    game.say("retreat", f"{title(game, army)} {verb} to {place_name(game, hex)}.", witnesses(game, moved))


@command("retreat", "Choose a retreat ahead", closed=in_play)
def choose(game: Game, seat: str, army: MyArmy, to: Annotated[Hex, Place("I would rather go to")]) -> None:
    """Name the province that you prefer in this turn. It counts if it is among the army's equal best choices."""
    force = game.one(Army, army)
    order = order_of(game, force)
    fields = (force.hex, *(order.path if order and order.deed != "support" else ()))
    if not any(to in exits(game, hex) for hex in fields):
        raise Refusal(
            f"{force.name} could not retreat to {game.label(to)} from {listed(map(game.label, fields), 'or')}. "
            "Choose a bordering province. If it is to move, give that order first."
        )
    answer_ahead(game, seat, "retreat", army, game.label(to))


COMMANDS = (choose,)
