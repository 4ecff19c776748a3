"""Standings, and the end of the campaign."""

from campaign.engine.display import Standing
from campaign.engine.game import Game
from campaign.engine.state import World
from campaign.rules.common.standings import name_the_winner, ranked
from campaign.rules.territories.land import held
from campaign.rules.territories.records import realm


def standings(world: World) -> list[Standing]:
    """Most territories, and then most battles won."""
    realms = [realm(world, seat.id) for seat in world.seats]
    keys = {own.seat: (len(held(world, own.seat)), own.won) for own in realms}
    facts = {
        own.seat: (("Fights as", "an ally") if own.ally_only else ("Battles won", f"{own.won} of {own.fought}"),)
        for own in realms
    }
    return ranked(keys, facts)


def ending(game: Game) -> bool:
    if game.turn < game.settings.turns:
        return False
    name_the_winner(game, standings(game), score="{} territories")
    return True
