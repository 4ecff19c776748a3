"""Kinds of land, and the twelve that every map knows."""

from typing import NamedTuple


class Terrain(NamedTuple):
    cost: int | None
    """Movement spent to enter. None is closed: water, which nobody can stop on."""
    support: int
    """Thousands of points that the land feeds."""
    colour: str


CLOSED = "closed"
"""How files and people write a cost of None."""
NEW_TERRAIN = Terrain(cost=1, support=2, colour="#d8d2c0")
"""What a terrain is until it is described."""

STANDARD_TERRAINS: dict[str, Terrain] = {
    "valley": Terrain(1, 4, "#b9d38a"),
    "plains": Terrain(1, 3, "#e4e2b0"),
    "heath": Terrain(1, 2, "#cfc6a4"),
    "woods": Terrain(2, 2, "#9cba7c"),
    "forest": Terrain(3, 2, "#6c9668"),
    "hills": Terrain(2, 2, "#d3b984"),
    "canyon": Terrain(3, 1, "#cf9670"),
    "swamp": Terrain(3, 1, "#93aa98"),
    "desert": Terrain(2, 0, "#f3e0ac"),
    "mountains": Terrain(4, 1, "#a99c8e"),
    "peaks": Terrain(10, 0, "#eceae6"),
    "water": Terrain(None, 0, "#a5c8d8"),
}
