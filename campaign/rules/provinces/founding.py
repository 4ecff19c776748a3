"""Set-up: each seat places a capital, and has the provinces round it, an army and some gold."""

from typing import Annotated

from campaign.engine.commands import command, while_playing
from campaign.engine.fields import Place, Text
from campaign.engine.game import Game
from campaign.engine.records import EVERYONE
from campaign.engine.state import View, World
from campaign.rules.common.naming import free_place_name
from campaign.rules.provinces.armies import enlist, pay
from campaign.rules.provinces.land import alter, exits, ground, kingdom, place_name, province
from campaign.rules.provinces.records import Contest, Kingdom, Pin, Province, Purse
from campaign.rules.provinces.tables import tables
from hexmap.hexes import Hex
from hexmap.refusal import Refusal, listed

_FAR_ENOUGH = 6
"""Past this distance from every rival, more room is worth less than a full ring of provinces."""
_NO_ROOM = "No legal hex is left. Use a bigger map, or lower kingdoms.spacing in the tables."
_CapitalName = Annotated[str, Text("Capital's name", help="Leave it empty to be given one.")]


def join(game: Game, seat: str) -> None:
    game.put(Kingdom(id=f"kingdom-{seat}", seat=seat))
    game.put(Purse(id=f"purse-{seat}", seat=seat, gold=0))


def unfounded(world: World) -> list[str]:
    realms = (kingdom(world, seat.id) for seat in world.seats)
    return [realm.seat for realm in realms if not realm.founded and realm.standing == "kingdom"]


def all_founded(world: World) -> bool:
    return not unfounded(world)


def skip_setup(game: Game) -> None:
    for realm in game.all(Kingdom):
        game.change(realm, founded=True)


def _capitals(world: World) -> list[Hex]:
    return [land.hex for land in world.all(Province) if land.level == "capital"]


def site_problem(world: World, hex: Hex, capitals: list[Hex] | None = None) -> str:
    label, land, spacing = world.label(hex), province(world, hex), tables(world).kingdoms.spacing
    if ground(world, hex) == "closed" or not exits(world, hex):
        return f"No army could march out of {label}."
    if land.seat or land.cursed or world.at(Pin, hex):
        return f"{label} is {'cursed' if land.cursed else 'taken'}."
    if land.haunted:
        return f"{label} holds ruins, where nobody can build."
    if any(world.distance(hex, other) < spacing for other in (_capitals(world) if capitals is None else capitals)):
        return f"{label} is too near another capital: they must be {spacing} or more hexes apart."
    return ""


def legal_sites(world: World) -> list[Hex]:
    capitals = _capitals(world)
    return [hex for hex in sorted(world.map.cells) if not site_problem(world, hex, capitals)]


def not_placing(view: View) -> str | None:
    if view.clock.running:
        return "The turn is waiting for an answer. Place your capital after it."
    return while_playing(view) or (None if view.seat in unfounded(view) else "Your capital is placed.")


@command("place", "Place my capital", closed=not_placing)
def place(game: Game, seat: str, hex: Annotated[Hex, Place("Hex")], name: _CapitalName = "") -> None:
    """Found your kingdom: a capital, the provinces round it, an army and a treasury."""
    view = game.view(seat)
    if problem := site_problem(view, hex) or site_problem(game, hex):
        nearest = sorted(set(legal_sites(view)) - {hex}, key=lambda site: (game.distance(site, hex), site))[:3]
        way_out = f"The nearest legal hexes are {listed(map(game.label, nearest))}." if nearest else _NO_ROOM
        raise Refusal(f"{problem} {way_out}")
    _found(game, seat, hex, name)


@command("place-rest", "Place it for me", closed=not_placing)
def place_for_me(game: Game, seat: str) -> None:
    """Have your capital placed on a start of the map, or else as far from the others as it can be."""
    if (hex := _best_site(game)) is None:
        raise Refusal(_NO_ROOM)
    _found(game, seat, hex, "")


def place_by_default(game: Game, seat: str) -> None:
    """A newcomer with no room waits, so that play goes on."""
    if (hex := _best_site(game)) is not None:
        _found(game, seat, hex, "")
    elif game.turn:
        game.say("warning", f"There is no legal hex for {game.name(seat)}'s capital.", EVERYONE)
    else:
        raise Refusal(f"The map has no room for {game.name(seat)}'s capital. {_NO_ROOM}")


def _best_site(game: Game) -> Hex | None:
    capitals = _capitals(game)

    def merit(hex: Hex) -> tuple[int, int]:
        room = min([_FAR_ENOUGH, *(game.distance(hex, other) for other in capitals)])
        return room + len(_ring(game, hex)), room

    starts = sorted(game.map.hexes_with("start") | game.map.hexes_with("capital"))
    free = [hex for hex in starts if not site_problem(game, hex, capitals)]
    return max(free or legal_sites(game), key=merit, default=None)


def _ring(game: Game, hex: Hex) -> list[Hex]:
    around = (near for near in game.map.neighbours(hex) if ground(game, near) != "closed")
    return [near for near in around if not province(game, near).seat and not game.at(Contest, near)]


def _found(game: Game, seat: str, hex: Hex, name: str) -> None:
    rules, sites = tables(game).kingdoms, game.map.sites_at(hex)
    name = name or next((site.name for site in sites if site.kind == "start"), "")
    name = name or free_place_name(game, hex, {land.name for land in game.all(Province)})
    alter(game, hex, seat=seat, level="capital", name=name, razed=False, sacked=False)
    for near in _ring(game, hex):
        alter(game, near, seat=seat, haunted=False)
    game.change(kingdom(game, seat), founded=True, capital=hex)
    pay(game, seat, rules.gold, "Starting treasury")
    enlist(game, seat, hex, rules.army)
    game.say("setup", f"{game.name(seat)} founds a kingdom at {place_name(game, hex)}.", EVERYONE)


COMMANDS = (place, place_for_me)
