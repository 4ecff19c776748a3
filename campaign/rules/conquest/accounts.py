"""Every point that enters or leaves a treasury, or a seat's armies, is written down here."""

from campaign.engine.game import Game
from campaign.engine.state import World
from campaign.rules.conquest.records import Account, Payment

_LEDGER_LINES = 24


def account(world: World, seat: str) -> Account:
    return world.one(Account, f"account-{seat}")


def credit(game: Game, seat: str, points: int, what: str) -> None:
    """Pay into a treasury, or with negative points out of it."""
    if points:
        old = account(game, seat)
        ledger = (*old.ledger[1 - _LEDGER_LINES :], Payment(game.turn, what, points))
        game.change(old, treasury=old.treasury + points, ledger=ledger)


def tally(game: Game, seat: str, points: int, cause: str) -> None:
    """Count troops gained, or with negative points lost."""
    if points:
        old = account(game, seat)
        game.change(old, troops=old.troops | {cause: old.troops.get(cause, 0) + points})
