"""Step 1: broken groups run one hex towards home. Also where anyone who flees or retreats may go."""

from dataclasses import replace

from campaign.engine.battles import Battle
from campaign.engine.game import Game
from campaign.engine.state import World
from campaign.rules.conquest.combat.records import Muster
from campaign.rules.conquest.forces import destroy, title, travel
from campaign.rules.conquest.land import Larder, board, is_home, settlements_of
from campaign.rules.conquest.movement.marching import beside, mover_for, open_portals
from campaign.rules.conquest.records import Army, Settlement, friends
from campaign.rules.conquest.sight import seen
from campaign.rules.conquest.turn_records import Charge
from hexmap.hexes import Hex
from hexmap.movement import costs_to, step_cost


def contested(game: Game) -> set[Hex]:
    """The hexes of charges and of this week's battles, and their approach hexes."""
    hexes = {hex for charge in game.current(Charge) for hex in (charge.hex, charge.path[-1])}
    for muster in game.all(Muster):
        battle = game.get(Battle, muster.battle)
        if battle and battle.hex and not battle.applied:
            hexes |= {battle.hex, *(force.approach for force in muster.forces if force.approach)}
    return hexes


def hostile(game: Game, seat: str) -> set[Hex]:
    friendly = friends(game, seat)
    held: list[Army | Settlement] = [*game.all(Army), *game.all(Settlement)]
    return {each.hex for each in held if each.seat not in friendly}


def has_room(game: Game, army: Army, hex: Hex) -> bool:
    """An army needs a hex empty or its owner's settlement."""
    empty = not game.at(Settlement, hex) and all(other.broken or other.id == army.id for other in game.at(Army, hex))
    return empty or is_home(game, army.seat, hex)


def refuges(game: Game, army: Army, start: Hex, *, sharing: bool = False) -> list[Hex]:
    """The friendly hexes beside one, best first. A broken group may share one with friends."""
    hexmap, mover, portals = board(game), mover_for(game, army), open_portals(game, army.seat)
    closed, friendly = contested(game), friends(game, army.seat)
    open_ = [
        hex
        for hex in beside(hexmap, start, portals)
        if hex not in closed
        and all(other.seat in friendly for other in game.at(Army, hex))
        and all(home.seat in friendly for home in game.at(Settlement, hex))
        and mover.can_stop(hexmap, hex)
        and step_cost(hexmap, mover, start, hex, portals) is not None
        and (sharing or has_room(game, army, hex))
    ]
    return by_preference(game, army.seat, open_)


def by_preference(world: World, seat: str, hexes: list[Hex]) -> list[Hex]:
    """Nearest an own settlement, then best support, then in the order given, which is clockwise from north."""
    homes, larder = [home.hex for home in settlements_of(world, seat)], Larder(world, seat)
    return sorted(hexes, key=lambda hex: (min((world.distance(hex, home) for home in homes), default=0), -larder[hex]))


def run_home(game: Game, id: str) -> None:
    """Along the shortest open route to an own settlement. With no route the group is lost."""
    group = game.one(Army, id)
    if is_home(game, group.seat, group.hex):
        return
    steps = _steps_home(game, group)
    ahead = [hex for hex in refuges(game, group, group.hex, sharing=True) if hex in steps]
    if not ahead:
        text = f"{title(game, group)} has no way home from {game.label(group.hex)}, and is lost."
        game.say("flee", text, seen(game.state, group.seat, group.hex))
        destroy(game, group, "scattered")
        return
    path = (group.hex, min(ahead, key=steps.__getitem__))
    audience = seen(game.state, group.seat, *path)
    travel(game, group, path, "flee")
    game.say("flee", f"{title(game, group)} flees from {game.label(path[0])} to {game.label(path[1])}.", audience)


def _steps_home(game: Game, group: Army) -> dict[Hex, int]:
    """Hexes to go, from as far out as the group is. A wider search is made only if a near one fails."""
    hexmap, mover = board(game), mover_for(game, group)
    costs = {name: 1 for name, land in hexmap.terrains.items() if mover.costs.get(name, land.cost) is not None}
    walker = replace(mover, costs=costs, river_cost=0)
    homes = [home.hex for home in settlements_of(game, group.seat)]
    direct = min((game.distance(group.hex, home) for home in homes), default=0)
    steps = costs_to(hexmap, homes, walker, blocked=hostile(game, group.seat), limit=direct + 3)
    return steps if group.hex in steps else costs_to(hexmap, homes, walker, blocked=hostile(game, group.seat))
