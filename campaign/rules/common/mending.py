"""What the organiser's corrections have in common: a public reason, and a turn that is at rest."""

from typing import Annotated

from campaign.engine.commands import while_playing
from campaign.engine.fields import Choice, Text, all_seats
from campaign.engine.game import Game
from campaign.engine.records import EVERYONE
from campaign.engine.state import View

Reason = Annotated[str, Text("Reason", 500, help="Everyone will see it.")]
WhichSeat = Annotated[str, Choice("Seat", all_seats)]


def mid_phase(view: View) -> str | None:
    busy = "The turn is waiting for an answer. Finish the phase or undo it, and then correct the board."
    return while_playing(view) or (busy if view.clock.running else None)


def announce(game: Game, what: str, reason: str, *seats: str) -> None:
    game.concerned.update(seats)
    game.say("correction", f"The organiser {what}. Reason: {reason}", EVERYONE)
