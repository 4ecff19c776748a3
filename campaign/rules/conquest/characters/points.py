"""The points of characters and items as they enter, leave and pass between armies, on a list's line for characters."""

from msgspec.structs import replace

from campaign.engine.game import Game
from campaign.rules.conquest.accounts import tally
from campaign.rules.conquest.armies.units import (
    Troops,
    combined,
    is_character,
    joined,
    loose,
    named,
    part,
    worth,
)
from campaign.rules.conquest.choices import is_before
from campaign.rules.conquest.forces import deliver, note_newcomers
from campaign.rules.conquest.records import Army


def add_points(game: Game, army: Army, points: int, cause: str) -> Army:
    tally(game, army.seat, points, cause)
    if not is_before(game, "build"):
        note_newcomers(game, army, points)
    line = (loose(points, "characters"),) * (points > 0)
    return game.put(joined(game.one(Army, army.id), Troops(points, line)))


def remove_points(game: Game, army: Army, points: int, cause: str, name: str = "") -> None:
    """This never ends an army. One that losses have left smaller than the price keeps a point."""
    tally(game, army.seat, -draw_points(game, army, points, name).points, cause)


def move_points(game: Game, giver: Army, taker: Army, points: int, name: str = "") -> None:
    deliver(game, giver, taker, draw_points(game, giver, points, name))


def draw_points(game: Game, army: Army, points: int, name: str = "") -> Troops:
    """From a roster's unit of that name, or else from its untyped characters, and then from anything untyped."""
    army = game.one(Army, army.id)
    points, own = min(points, army.points - 1), named(army, [name])
    if own and worth(own) < army.points:
        troops, rest = part(army, max(0, points - worth(own)), [name])
        game.put(rest)
        return troops
    line = next((unit for unit in army.units if unit.loose and is_character(unit) and not unit.allied), None)
    if line is None:
        troops, rest = part(army, points)
        game.put(rest)
        return troops
    share = min(points, line.points)
    left = (replace(line, points=line.points - share),) * (share < line.points)
    units = (*(unit for unit in army.units if unit != line), *left)
    troops, rest = part(replace(army, points=army.points - share, units=units), points - share)
    game.put(rest)
    return Troops(points, combined(troops.units, (replace(line, points=share),) * (share > 0)))
