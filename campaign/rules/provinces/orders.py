"""Sealed orders, one an army. Each is checked against its writer's view, and again when the orders are opened."""

from typing import Annotated

from campaign.engine.commands import command
from campaign.engine.decisions import Option
from campaign.engine.fields import Choice, Flag, Place, all_seats
from campaign.engine.game import Game
from campaign.engine.state import View, World
from campaign.rules.provinces.armies import armies_of
from campaign.rules.provinces.choices import MyArmy, To, army_orders_shut, orders_shut
from campaign.rules.provinces.land import allies, place_name, province
from campaign.rules.provinces.legality import CHIVALRY, NO_MARCH, NO_TUNNELS, draft, order_of, order_problem
from campaign.rules.provinces.muster import levies_of
from campaign.rules.provinces.records import Army, Deed, Dispatch, Hire
from campaign.rules.provinces.tables import traits
from hexmap.hexes import Hex
from hexmap.refusal import Refusal


def _write(game: Game, army: str, deed: Deed, *path: Hex, **fields: object) -> None:
    force = game.one(Army, army)
    order, view = draft(game, force, deed, *path, **fields), game.view(force.seat)
    if problem := order_problem(view, force, order):
        raise Refusal(problem)
    if order.invade and not any(province(view, hex).seat in allies(view, force.seat) for hex in path[-1:]):
        raise Refusal(f"{game.label(path[-1])} is not an ally's, so there is nobody to betray. Leave out invade.")
    if order.invade and traits(view, force.seat).chivalrous:
        raise Refusal(CHIVALRY)
    game.put(order)


Invade = Annotated[bool, Flag("Invade my ally, and break the alliance")]


@command("move", "Move", closed=army_orders_shut)
def move(game: Game, seat: str, army: MyArmy, to: To, invade: Invade = False) -> None:
    """Move to a bordering province. An ally's stays theirs unless you invade it."""
    _write(game, army, "move", to, invade=invade)


@command("hold", "Hold", closed=army_orders_shut)
def hold(game: Game, seat: str, army: MyArmy) -> None:
    """Stay where it is. An army with no order does this."""
    _write(game, army, "hold")


def _friends(view: View) -> list[Option]:
    mine = allies(view, view.seat or "")
    return [each for each in all_seats(view) if mine and each.value in (view.seat, *mine)]


@command("support", "Support", closed=army_orders_shut)
def support(
    game: Game,
    seat: str,
    army: MyArmy,
    at: Annotated[Hex, Place("Province")],
    for_: Annotated[str, Choice("For", _friends, help="Only needed where two allies of yours may fight.")] = "",
) -> None:
    """Send a detachment to a friendly force that fights in a bordering province. An attack on you cuts it."""
    _write(game, army, "support", at, for_seat=for_)


@command("fortify", "Fortify", closed=army_orders_shut)
def fortify(
    game: Game, seat: str, army: MyArmy, sacrifice: Annotated[bool, Flag("Sacrifice, for re-rolls")] = False
) -> None:
    """Spend the turn digging in, for extra points until the army moves. It fails if the army is attacked."""
    _write(game, army, "fortify", sacrifice=sacrifice)


@command("raze", "Raze", closed=army_orders_shut)
def raze(game: Game, seat: str, army: MyArmy) -> None:
    """Lay waste to the army's province, so that it pays nothing. Razing an ally's takes it and breaks the alliance."""
    _write(game, army, "raze")


@command("recover", "Recover", closed=army_orders_shut)
def recover(game: Game, seat: str, army: MyArmy) -> None:
    """Restore the razed province in which the army stands. It fails if the army is attacked."""
    _write(game, army, "recover")


def _no_march(view: View) -> str | None:
    return army_orders_shut(view) or (NO_MARCH if traits(view, view.seat or "").forced_march == "none" else None)


@command("march", "Forced march", closed=_no_march)
def march(
    game: Game, seat: str, army: MyArmy, to: To, via: Annotated[Hex, Place("Through")], invade: Invade = False
) -> None:
    """Try to move through two provinces. A die says how far the army gets."""
    _write(game, army, "march", via, to, invade=invade)


def _no_tunnels(view: View) -> str | None:
    return army_orders_shut(view) or (None if traits(view, view.seat or "").tunnels else NO_TUNNELS)


@command("tunnel", "Move underground", closed=_no_tunnels)
def tunnel(game: Game, seat: str, army: MyArmy) -> None:
    """Leave the map for this turn and the next. It may then come up in any razed province."""
    _write(game, army, "tunnel")


def _none_below(view: View) -> str | None:
    below = any(army.underground for army in armies_of(view, view.seat or ""))
    return army_orders_shut(view) or (None if below else "No army of yours is underground.")


@command("emerge", "Come up", closed=_none_below)
def emerge(
    game: Game,
    seat: str,
    army: MyArmy,
    at: Annotated[Hex | None, Place("Razed province")] = None,
    astray: Annotated[
        str, Choice("If it goes astray", {"start": "Back to where it went down", "capital": "To my capital"})
    ] = "start",
) -> None:
    """Say where an underground army comes up, and where it goes if the die is against it."""
    _write(game, army, "emerge", *filter(None, [at]), to_capital=astray == "capital")


@command("disband", "Disband", closed=army_orders_shut)
def disband(game: Game, seat: str, army: MyArmy) -> None:
    """Send an army home for good when the orders are opened. No gold comes back."""
    _write(game, army, "disband")


def in_words(world: World, order: Dispatch) -> str:
    where = place_name(world, order.path[-1]) if order.path else ""
    home = "in the capital" if order.to_capital else "where it went down"
    words = {
        "move": f"move to {where}",
        "march": f"forced march through {world.label(order.path[0]) if order.path else ''} to {where}",
        "support": f"support {f'{world.name(order.for_seat)} at ' if order.for_seat else ''}{where}",
        "fortify": "sacrifice" if order.sacrifice else "fortify",
        "tunnel": "move underground",
        "emerge": f"come up at {where}" if where else f"come up {home}",
    }
    return words.get(order.deed, order.deed) + ", invading" * order.invade


def open_orders(view: View) -> list[Option]:
    if view.seat is None or orders_shut(view):
        return []
    armies = {army.id: army for army in armies_of(view, view.seat)}
    orders = [
        Option(order.id, f"{army.name}: {in_words(view, order)}", (army.name,))
        for army in armies.values()
        if (order := order_of(view, army))
    ]
    for levy in levies_of(view, view.seat):
        what = f"Upgrade {armies[levy.army].name} by" if levy.army in armies else f"Raise {levy.name or 'an army'} of"
        orders.append(Option(levy.id, f"{what} {levy.points} at {place_name(view, levy.hex)}"))
    hires = (hire for hire in view.current(Hire) if hire.seat == view.seat)
    return orders + [Option(hire.id, f"Raid {view.name(hire.target)}") for hire in hires]


def _no_orders(view: View) -> str | None:
    return orders_shut(view) or (None if open_orders(view) else "You have given no order in this turn.")


@command("cancel", "Cancel an order", closed=_no_orders)
def cancel(game: Game, seat: str, order: Annotated[str, Choice("Order", open_orders)]) -> None:
    """Take back an order, a purchase or a raid before the orders are opened."""
    game.drop(order)


COMMANDS = (move, hold, support, fortify, raze, recover, march, tunnel, emerge, disband, cancel)
