"""The fields that commands share, and when each kind of command is open."""

from typing import Annotated

from campaign.engine.decisions import Option
from campaign.engine.fields import Choice, Place, Text, other_seats
from campaign.engine.state import View
from campaign.rules.common.timing import in_play
from campaign.rules.provinces.armies import armies_of
from campaign.rules.provinces.land import kingdom
from hexmap.hexes import Hex


def my_armies(view: View) -> list[Option]:
    return [Option(army.id, army.name, (army.name, view.label(army.hex))) for army in armies_of(view, view.seat or "")]


def rivals(view: View) -> list[Option]:
    return other_seats(view, {seat.id for seat in view.seats if kingdom(view, seat.id).standing == "kingdom"})


MyArmy = Annotated[str, Choice("Army", my_armies)]
To = Annotated[Hex, Place("To")]
Name = Annotated[str, Text("Name")]


def orders_shut(view: View) -> str | None:
    writing = view.clock.phase == "orders" and not view.clock.running
    return in_play(view) or (None if writing else "This turn's orders have been opened. Write more next turn.")


def pirates_cannot(view: View) -> str | None:
    if view.seat and kingdom(view, view.seat).standing == "pirates":
        return "Pirates have no land, armies or allies. You can hire raids."
    return None


def army_orders_shut(view: View) -> str | None:
    return orders_shut(view) or pirates_cannot(view)
