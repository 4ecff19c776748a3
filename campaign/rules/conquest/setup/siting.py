"""Choosing a good legal hex for a seat that leaves it to us."""

from math import sqrt

from campaign.engine.state import World
from campaign.rules.conquest.land import board, settlements_of
from campaign.rules.conquest.realm.settlements import legal_sites
from campaign.rules.conquest.records import Settlement
from campaign.rules.conquest.tables import LEVELS, tables
from hexmap.hexes import Hex
from hexmap.movement import Mover, costs_to

_CANDIDATES = 600


def best_site(world: World, seat: str) -> Hex | None:
    legal, own = legal_sites(world, seat), settlements_of(world, seat)
    rivals = [settlement.hex for settlement in world.all(Settlement) if settlement.seat != seat]
    if not legal:
        return None
    if not own:
        return _first_site(world, legal, rivals)
    capital = max(own, key=lambda settlement: LEVELS.index(settlement.level)).hex
    hexmap, rules = board(world), tables(world).building
    walk = costs_to(hexmap, [capital], Mover(1), limit=6 * rules.near)
    near = [rival for rival in rivals if world.distance(rival, capital) < 6 * rules.near + 2 * rules.far]

    def merit(hex: Hex) -> float:
        """Close to the capital, well fed, and leaving the neighbours room."""
        elbow_room = min((world.distance(hex, rival) for rival in near), default=99)
        return (
            min(elbow_room, rules.far + 2 * rules.near)
            - 2 * world.distance(hex, capital)
            - walk.get(hex, 99) / 4
            + hexmap.terrain(hex).support / 2
        )

    return max(sorted(legal & walk.keys() or legal), key=merit)


def _first_site(world: World, legal: set[Hex], rivals: list[Hex]) -> Hex:
    """A start site if one is free. Otherwise open country, about a fair share of the map from everyone else."""

    def apart(hex: Hex) -> float:
        return min((world.distance(hex, rival) for rival in rivals), default=0)

    hexmap = board(world)
    if starts := sorted(legal & hexmap.hexes_with("start")):
        return max(starts, key=apart)
    share = 1.2 * sqrt(len(hexmap.cells) / len(world.seats))
    reachable = legal & costs_to(hexmap, rivals, Mover(1)).keys() if rivals else _mainland(world, legal)
    hexes = sorted(reachable or legal)
    middle = Hex(hexmap.columns // 2 + 1, hexmap.rows // 2 + 1)

    def merit(hex: Hex) -> float:
        room = sum(near in legal for near in hexmap.grid.within(hex, 3)) / 12
        return min(apart(hex), share) + room + (0.02 if rivals else 0.6) * world.distance(hex, middle)

    return max(hexes[:: len(hexes) // _CANDIDATES + 1], key=merit)


def _mainland(world: World, legal: set[Hex]) -> set[Hex]:
    """The largest part of the legal land that can be walked from end to end."""
    left, largest = set(legal), set[Hex]()
    while len(left) > len(largest):
        island = left & costs_to(board(world), [min(left)], Mover(1)).keys()
        left -= island
        largest = max(largest, island, key=len)
    return largest
