"""Routes over several turns. They are opt-in, avoid temples and chasms, and halt beside an enemy."""

from typing import Annotated

from campaign.engine.commands import command
from campaign.engine.fields import Place
from campaign.engine.game import Game
from campaign.engine.state import View
from campaign.rules.common.timing import at_rest
from campaign.rules.conquest.armies.limits import check_marching
from campaign.rules.conquest.choices import MyArmy, free_army
from campaign.rules.conquest.forces import doings, drop_march, is_engaged
from campaign.rules.conquest.land import place_name
from campaign.rules.conquest.movement.marching import Ways
from campaign.rules.conquest.movement.orders import write_march
from campaign.rules.conquest.records import Army, Journey, Settlement, friends, journey_of
from campaign.rules.conquest.sight import Pin
from campaign.rules.conquest.turn_records import march_of
from hexmap.hexes import Hex
from hexmap.movement import affordable, route
from hexmap.refusal import Refusal


def whole_route(ways: Ways, goal: Hex) -> tuple[Hex, ...]:
    """Empty if there is none. It never takes a settlement on the way, since a default never attacks."""
    world, army = ways.world, ways.army
    foreign = {settlement.hex for settlement in world.all(Settlement) if settlement.seat != army.seat}
    avoided = {*ways.ground.blocked, *foreign, *ways.board.hexes_with("temple"), *ways.board.hexes_with("chasm")}
    found = route(ways.board, army.hex, goal, ways.surface, blocked=avoided - {goal})
    return found.path if found and ways.surface.can_stop(ways.board, goal) else ()


def next_leg(view: View, army: Army, goal: Hex) -> tuple[Hex, ...]:
    """This turn's part of a journey, from what its owner can see. One hex long if the army cannot get on."""
    ways = Ways(view, army)
    leg: tuple[Hex, ...] = (army.hex,)
    for part in affordable(ways.board, ways.surface, whole_route(ways, goal)):
        if best := ways.best(part.path[-1]):
            leg = best.path
            if _enemy_beside(view, army.seat, leg[-1]):
                break
    return leg


def planned_path(view: View, army: Army) -> tuple[Hex, ...]:
    """Where its owner means it to go this turn: by its order, or else on its journey, or else nowhere."""
    if march := march_of(view, army.id):
        return march.path
    return next_leg(view, army, trip.goal) if (trip := journey_of(view, army.id)) else (army.hex,)


def _enemy_beside(view: View, seat: str, hex: Hex) -> bool:
    friendly = friends(view, seat)
    return any(
        pin.seat not in friendly and not pin.broken for near in view.map.neighbours(hex) for pin in view.at(Pin, near)
    )


@command("journey", "Set a route over several turns", closed=at_rest)
def journey(game: Game, seat: str, army: MyArmy, to: Annotated[Hex, Place("To")]) -> None:
    """March towards a hex in every turn that the army has no other order. It halts beside an enemy."""
    view = game.view(seat)
    traveller = free_army(view, army)
    if len(whole_route(Ways(view, traveller), to)) < 2:
        raise Refusal(
            f"{traveller.name} has no open route to {game.label(to)}. Choose another hex that it can walk to."
        )
    game.put(Journey(id=f"journey-{army}", seat=seat, army=army, goal=to))
    drop_march(game, army)
    check_marching(game, army)


def travel_on(game: Game, id: str) -> None:
    """An army with a journey and no order is given the next leg as its order."""
    trip, army = journey_of(game, id), game.one(Army, id)
    if trip and not (march_of(game, id) or is_engaged(game, army) or doings(game, army).hosted):
        write_march(game, army, next_leg(game.view(army.seat), army, trip.goal))


def end_journey(game: Game, id: str) -> None:
    trip, army = journey_of(game, id), game.one(Army, id)
    if trip and (army.hex == trip.goal or _enemy_beside(game.view(army.seat), army.seat, army.hex)):
        game.drop(trip.id)
        why = "has reached" if army.hex == trip.goal else "halts beside an enemy, and no longer heads for"
        game.say("move", f"{army.name} {why} {place_name(game, trip.goal)}.", (army.seat,))
