"""Each settlement pays its owner at the turn's end, and heals the troops in it."""

from campaign.engine.game import Game
from campaign.engine.state import World
from campaign.rules.conquest.accounts import account, credit
from campaign.rules.conquest.characters.service import heal
from campaign.rules.conquest.forces import standing_at
from campaign.rules.conquest.land import settlements_of
from campaign.rules.conquest.realm.settlements import level_below
from campaign.rules.conquest.records import Settlement
from campaign.rules.conquest.tables import tables


def earnings(world: World, settlement: Settlement) -> int:
    """A level that was built this turn earns from the next."""
    level = level_below(settlement.level) if 0 < settlement.built == world.turn else settlement.level
    return tables(world).settlements[level].income if level else 0


def gather(game: Game, seat: str) -> None:
    homes = settlements_of(game, seat)
    if income := sum(earnings(game, home) for home in homes):
        credit(game, seat, income, "Income")
        game.say("income", f"{game.name(seat)} gathers {income}, and has {account(game, seat).treasury}.", (seat,))
    for home in homes:
        for army in standing_at(game, home.hex):
            if heal(game, army):
                game.say("income", f"{army.name}'s wounds heal in {home.name}.", (seat,))
