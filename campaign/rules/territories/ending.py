"""Standings, and the end of the campaign."""

from campaign.engine.display import Standing
from campaign.engine.game import Game
from campaign.engine.records import EVERYONE
from campaign.engine.state import World
from campaign.rules.territories.land import held
from campaign.rules.territories.records import realm
from hexmap.refusal import listed


def standings(world: World) -> list[Standing]:
    """Most territories, and then most battles won."""
    realms = [realm(world, seat.id) for seat in world.seats]
    keys = {own.seat: (len(held(world, own.seat)), own.won) for own in realms}
    return [
        Standing(
            1 + sum(other > keys[own.seat] for other in keys.values()),
            own.seat,
            keys[own.seat][0],
            (("Fights as", "an ally"),) if own.ally_only else (("Battles won", f"{own.won} of {own.fought}"),),
        )
        for own in sorted(realms, key=lambda own: keys[own.seat], reverse=True)
    ]


def ending(game: Game) -> bool:
    if game.turn < game.settings.turns:
        return False
    first = [row for row in standings(game) if row.rank == 1]
    names, verb = listed((game.name(row.seat) for row in first), most=64), "share the win" if first[1:] else "wins"
    game.say("ending", f"The campaign is over. {names} {verb}, with {first[0].score} territories.", EVERYONE)
    return True
