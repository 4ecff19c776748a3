"""A board for a rule set that has no map: loose tiles, laid in clusters under their holders' banners."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hexmap.hexes import Grid, Hex
from hexmap.model import HexMap
from hexmap.scene import Banner, Heading, Scene, Tile

GRID = Grid("pointy", "even")
_LEAST_WIDTH = 3


class Cluster(NamedTuple):
    title: str
    subtitle: str
    banner: Banner | None
    """None for tiles that nobody holds."""
    tiles: Sequence[Tile]
    """Their hexes and banners are filled in when they are laid."""


def clustered(clusters: Sequence[Cluster]) -> Scene:
    """A scene of these clusters, in reading order. Add pins and battles to it by the hexes that its tiles are given."""
    most = max((len(cluster.tiles) for cluster in clusters), default=0)
    wide = max(_LEAST_WIDTH, math.ceil(math.sqrt(most)))
    across = max(1, min(len(clusters), round(math.sqrt(len(clusters) + 1))))
    tiles, headings, top = [], [], 1
    for first in range(0, len(clusters), across):
        band = clusters[first : first + across]
        for place, cluster in enumerate(band):
            left = 1 + place * (wide + 1)
            headings.append(Heading(Hex(left, top), wide, cluster.title, cluster.subtitle, cluster.banner))
            tiles += [
                tile._replace(hex=Hex(left + n % wide, top + 1 + n // wide), banner=cluster.banner)
                for n, tile in enumerate(cluster.tiles)
            ]
        top += 1 + max(1, *(math.ceil(len(cluster.tiles) / wide) for cluster in band))
    table = table_top(across * (wide + 1) - 1, max(top - 1, 1), frozenset(tile.hex for tile in tiles))
    banners = tuple(cluster.banner for cluster in clusters if cluster.banner)
    return Scene(table, banners=banners, loose=True, tiles=tuple(tiles), headings=tuple(headings))


@lru_cache(maxsize=32)
def table_top(columns: int, rows: int, hexes: frozenset[Hex] = frozenset()) -> HexMap:
    """What loose tiles lie on. It gives the board its size, and its land is never drawn."""
    return HexMap("", GRID, columns, rows, dict.fromkeys(sorted(hexes), "plains"))
