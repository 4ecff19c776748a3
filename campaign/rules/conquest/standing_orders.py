"""What happens when nobody answers, and taking an order back."""

from typing import Annotated

from campaign.engine.commands import command
from campaign.engine.decisions import Answer, Option
from campaign.engine.fields import Choice, Flag, Number
from campaign.engine.game import Game
from campaign.engine.records import Order
from campaign.engine.state import View
from campaign.rules.common.proposals import Proposal
from campaign.rules.common.timing import at_rest
from campaign.rules.conquest.characters.records import Character, Promotion, Recruit, commissions
from campaign.rules.conquest.choices import MyForce, in_setup_or_at_rest, is_before, my_forces
from campaign.rules.conquest.diplomacy.offers import offer_in_words
from campaign.rules.conquest.fortifications import counted
from campaign.rules.conquest.items.records import Forging
from campaign.rules.conquest.land import place_name
from campaign.rules.conquest.records import Army, Journey, Settlement, StandingOrders
from campaign.rules.conquest.turn_records import Build, Cast, Fortify, March, Offer, Purchase, Rally

CHARGED = {"stand": "Stand", "outnumbered": "Flee from two or more chargers", "flee": "Flee"}


@command("standing-orders", "Set standing orders", closed=in_setup_or_at_rest)
def set_standing_orders(
    game: Game,
    seat: str,
    army: Annotated[str, Choice("For", my_forces, help="Leave it out to set them for all your armies.")] = "",
    charged: Annotated[str | None, Choice("When charged", CHARGED)] = None,
    flee_under: Annotated[int | None, Number("Also flee when under this many points")] = None,
    pursue: Annotated[bool | None, Flag("Take the hex that a fleeing target leaves")] = None,
    rally: Annotated[bool | None, Flag("Rally at the first chance")] = None,
    scroll: Annotated[bool | None, Flag("Spend a dispel scroll on an army spell")] = None,
    adventure: Annotated[bool | None, Flag("Roll for a find after a win")] = None,
) -> None:
    """Say what your armies do when you are not asked, or do not answer."""
    id = f"standing-{army or seat}"
    old = game.get(StandingOrders, id) or game.get(StandingOrders, f"standing-{seat}")
    stated = {
        "charged": charged, "flee_under": flee_under, "pursue": pursue, "rally": rally, "scroll": scroll,
        "adventure": adventure,
    }  # fmt: skip
    kept = {name: getattr(old, name) for name in stated} if old else {}
    game.change(game.put(StandingOrders(id=id, seat=seat)), **kept | {k: v for k, v in stated.items() if v is not None})


@command("usual-orders", "Follow my usual standing orders", closed=in_setup_or_at_rest)
def usual_orders(game: Game, seat: str, army: MyForce) -> None:
    """Drop an army's own standing orders, so that it follows your seat's."""
    game.drop(f"standing-{army}")


def open_orders(view: View) -> list[Option]:
    """The viewer's orders that have not been carried out, in words."""
    mine: list[Order | Journey | Promotion] = [*view.all(Journey), *view.current(Proposal), *view.current(Offer)]
    mine += [*view.current(Rally)] if is_before(view, "rally") else []
    mine += [*view.current(Purchase), *view.current(Build), *view.current(Fortify)] if is_before(view, "build") else []
    mine += [*view.current(March), *view.current(Answer)] if is_before(view, "movement") else []
    mine += [*view.all(Promotion), *(commissions(view, view.seat or "") if is_before(view, "build") else [])]
    mine += [cast for cast in view.current(Cast) if not cast.done]
    return [Option(order.id, words) for order in mine if order.seat == view.seat and (words := _in_words(view, order))]


def _in_words(view: View, order: Order | Journey | Promotion) -> str:
    """Empty for an order whose subject has gone."""
    army = view.get(Army, getattr(order, "army", "") or "army" + order.id.partition("-army")[2])
    match order:
        case Purchase() if home := view.get(Settlement, order.settlement):
            return f"Buy {order.points} points of {order.name or order.category} in {home.name}"
        case Recruit():
            return f"Buy {order.character.name} for {order.points}"
        case Forging():
            return f"Forge {order.design.name} for {order.points}"
        case Promotion() if character := view.get(Character, order.character):
            return f"Advance {character.name} for {order.price}"
        case Build():
            return f"Build a {order.level} at {place_name(view, order.hex)}"
        case Fortify() if home := view.get(Settlement, order.settlement):
            return f"Build {counted({order.kind: order.number})} in {home.name}"
        case Offer():
            return offer_in_words(view, order)
        case Proposal():
            return f"Offer {view.name(order.to)} an alliance"
        case March() if army:
            verb = "charges" if order.target else "moves to" if len(order.path) > 1 else "holds at"
            return f"{army.name} {verb} {place_name(view, order.path[-1])}"
        case Journey() if army:
            return f"{army.name} heads for {place_name(view, order.goal)}"
        case Cast() if army:
            at = f" at {place_name(view, order.place)}" if order.place else ""
            return f"{army.name} casts {order.spell.replace('-', ' ').title()}{at}"
        case Rally() if army:
            return f"{army.name} {'rallies as ordered' if order.host else 'keeps fleeing'}"
        case Answer() if army:
            return f"If charged, {army.name} will {order.value}"
    return ""


def _no_orders(view: View) -> str | None:
    return at_rest(view) or (None if open_orders(view) else "You have no order that can still be cancelled.")


@command("cancel", "Cancel an order", closed=_no_orders)
def cancel(game: Game, seat: str, order: Annotated[str, Choice("Order", open_orders)]) -> None:
    """Take back an order that has not been carried out."""
    if march := game.get(March, order):
        game.drop(game.key("intent", march.army))
    game.drop(order)


COMMANDS = (set_standing_orders, usual_orders, cancel)
