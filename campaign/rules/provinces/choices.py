"""The fields that commands share, and when each kind of command is open."""

from typing import Annotated

from campaign.engine.commands import while_playing
from campaign.engine.decisions import Option
from campaign.engine.fields import Choice, Place, Text
from campaign.engine.records import Seat
from campaign.engine.state import View
from campaign.rules.provinces.armies import armies_of
from campaign.rules.provinces.land import kingdom
from hexmap.hexes import Hex


def my_armies(view: View) -> list[Option]:
    return [Option(army.id, army.name, (army.name, view.label(army.hex))) for army in armies_of(view, view.seat or "")]


def rivals(view: View) -> list[Option]:
    others = (seat for seat in view.seats if seat.id != view.seat and kingdom(view, seat.id).standing == "kingdom")
    return [Option(seat.id, seat.name, (seat.name,)) for seat in others]


MyArmy = Annotated[str, Choice("Army", my_armies)]
To = Annotated[Hex, Place("To")]
Name = Annotated[str, Text("Name")]


def in_play(view: View) -> str | None:
    if reason := while_playing(view):
        return reason
    if view.seat and not view.one(Seat, view.seat).playing:
        return "This seat is not playing. The organiser can hand it to a player."
    return None if view.turn else "Set-up is not over. This opens in turn 1."


def at_rest(view: View) -> str | None:
    return in_play(view) or ("The turn is waiting for an answer. Try again after it." if view.clock.running else None)


def orders_shut(view: View) -> str | None:
    writing = view.clock.phase == "orders" and not view.clock.running
    return in_play(view) or (None if writing else "This turn's orders have been opened. Write more next turn.")


def pirates_cannot(view: View) -> str | None:
    if view.seat and kingdom(view, view.seat).standing == "pirates":
        return "Pirates have no land, armies or allies. You can hire raids."
    return None


def army_orders_shut(view: View) -> str | None:
    return orders_shut(view) or pirates_cannot(view)
