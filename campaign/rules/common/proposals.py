"""An alliance is made when two seats propose it to each other in one turn."""

from campaign.engine.game import Game
from campaign.engine.records import EVERYONE, Audience, Order, only
from campaign.engine.state import State, World


class Proposal(Order, frozen=True, kw_only=True):
    to: str

    def audience(self, state: State) -> Audience:
        return only(self.seat, self.to)


def proposal(world: World, seat: str, to: str) -> Proposal | None:
    return world.get(Proposal, world.key("proposal", f"{seat}-{to}"))


def propose(game: Game, seat: str, to: str) -> bool:
    """True if the other seat had proposed it already. The alliance is then announced, and the caller records it."""
    if theirs := proposal(game, to, seat):
        game.drop(theirs.id)
        game.say("alliance", f"{game.name(to)} and {game.name(seat)} are now allies.", EVERYONE)
    elif proposal(game, seat, to) is None:
        game.put(Proposal(id=game.key("proposal", f"{seat}-{to}"), turn=game.turn, seat=seat, to=to))
        game.say("proposal", f"{game.name(seat)} offers {game.name(to)} an alliance.", only(seat, to))
    return theirs is not None
