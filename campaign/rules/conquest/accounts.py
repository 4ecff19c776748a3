"""Every point that enters or leaves a treasury, or a seat's armies, is written down here."""

import msgspec

from campaign.engine.display import Books
from campaign.engine.game import Game
from campaign.engine.records import Private
from campaign.engine.state import View, World

_LEDGER_LINES = 24


class Payment(msgspec.Struct, frozen=True):
    turn: int
    what: str
    points: int


class Account(Private, frozen=True, kw_only=True):
    treasury: int = 0
    to_muster: int = 0
    """Starting troops that are not yet in an army."""
    ledger: tuple[Payment, ...] = ()
    """The latest payments in and out."""
    troops: dict[str, int] = msgspec.field(default_factory=dict)
    """Points gained and lost so far, by cause. They add up to the seat's armies."""


def account(world: World, seat: str) -> Account:
    return world.one(Account, f"account-{seat}")


def books(view: View) -> list[Books]:
    accounts = filter(None, (view.get(Account, f"account-{seat.id}") for seat in view.seats))
    return [
        Books(each.seat, each.treasury, [(paid.what, paid.points) for paid in each.ledger if paid.turn == view.turn])
        for each in accounts
    ]


def credit(game: Game, seat: str, points: int, what: str) -> None:
    """Pay into a treasury, or with negative points out of it."""
    if points:
        old = account(game, seat)
        # All of this turn's payments stay, so that the turns' ends hold the whole ledger between them.
        kept = max(_LEDGER_LINES - 1, sum(payment.turn == game.turn for payment in old.ledger))
        ledger = (*old.ledger[-kept:], Payment(game.turn, what, points))
        game.change(old, treasury=old.treasury + points, ledger=ledger)


def tally(game: Game, seat: str, points: int, cause: str) -> None:
    """Count troops gained, or with negative points lost."""
    if points:
        old = account(game, seat)
        game.change(old, troops=old.troops | {cause: old.troops.get(cause, 0) + points})


def tally_gift(game: Game, giver: str, taker: str, points: int) -> None:
    """Troops that pass between two armies count only if they change seats."""
    if giver != taker:
        tally(game, giver, -points, "given")
        tally(game, taker, points, "received")
