"""The desk's ways into a seat's secrets. Each leaves a public line."""

from typing import Annotated

from campaign.club.sitting import ActedFor, Sitting, note_acting_for
from campaign.engine.commands import always, command
from campaign.engine.fields import Choice, all_seats
from campaign.engine.records import EVERYONE
from campaign.engine.state import View
from campaign.store import links

WhichSeat = Annotated[str, Choice("Seat", all_seats)]


def may_act_for(view: View, seat: str) -> bool:
    """Whether the desk may see this seat's pages now without a new line in the chronicle."""
    opened = view.get(ActedFor, view.key("acted-for", seat)) is not None
    return opened or view.revealed or seat == view.settings.organiser


@command("act-for", "Act for a seat", by="organiser", closed=always)
def act_for(game: Sitting, seat: WhichSeat) -> None:
    """Open a seat's pages at the desk for this turn. The chronicle says so, once a seat and turn."""
    note_acting_for(game, seat)


@command("show-link", "Show a seat's link again", by="organiser", closed=always)
def show_link(game: Sitting, seat: WhichSeat) -> None:
    """Put a link that has been used back on the desk, until its next use. The chronicle says so."""
    links.mark_used(game.campaign.file, seat, used=False)
    game.say("desk", f"The organiser looked up {game.name(seat)}'s link.", EVERYONE)


@command("replace-link", "Replace a seat's link", by="organiser", closed=always)
def replace_link(game: Sitting, seat: WhichSeat) -> None:
    """Give a seat a new link, as when a phone is lost. The old one stops working, and undo does not revive it."""
    links.issue(game.campaign.file, seat)
    game.say("desk", f"The organiser replaced {game.name(seat)}'s link.", EVERYONE)


COMMANDS = (act_for, show_link, replace_link)
