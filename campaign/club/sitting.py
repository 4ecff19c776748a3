"""One command in a stored campaign: a game that can also reach the file."""

from typing import TYPE_CHECKING

from campaign.engine.game import Game
from campaign.engine.records import EVERYONE, Audience, Passing
from campaign.engine.state import State

if TYPE_CHECKING:
    from campaign.club.campaign import Campaign


class Sitting(Game):
    """Only the club's own commands take this. A rule sees a plain `Game`."""

    def __init__(self, campaign: "Campaign", state: State) -> None:
        super().__init__(state, campaign.dice)
        self.campaign = campaign
        self.undoes: int | None = None
        self.also_undoes: list[int] = []
        """Later private commands that an undo left nothing of."""


class ActedFor(Passing, frozen=True, kw_only=True):
    """The desk has opened this seat in this turn, and the chronicle has said so."""

    seat: str

    def audience(self, state: State) -> Audience:
        return EVERYONE


def note_acting_for(game: Game, seat: str) -> None:
    """One public line a seat and turn. The organiser's own seat needs none."""
    id = game.key("acted-for", seat)
    if seat != game.settings.organiser and game.get(ActedFor, id) is None:
        game.put(ActedFor(id=id, turn=game.turn, seat=seat))
        game.say("desk", f"The organiser's desk acted for {game.name(seat)}.", EVERYONE)
