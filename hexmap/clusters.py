"""A board for a rule set that has no map: loose tiles, laid in clusters under their holders' banners."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from hexmap.hexes import Grid, Hex
from hexmap.model import HexMap
from hexmap.scene import Cluster as Cluster
from hexmap.scene import Heading, Scene, Tile

GRID = Grid("pointy", "even")
_LEAST_WIDTH = 3


class _Layout(NamedTuple):
    wide: int
    """Tiles in a cluster's row."""
    across: int
    """Clusters in a band."""
    heights: tuple[int, ...]
    """Rows of tiles in each band."""


def clustered(clusters: Sequence[Cluster]) -> Scene:
    """A scene of these clusters, in reading order. Add pins and battles to it by the hexes that its tiles are given."""
    return _laid(clusters, _layout([clusters]))


def steadied(scenes: Sequence[Scene]) -> Sequence[Scene]:
    """The same scenes with room made for the largest, so that in a time-lapse only the tiles move."""
    if not all(scene.clusters and not (scene.pins or scene.battles or scene.arrows) for scene in scenes):
        return scenes
    layout, steady = _layout([scene.clusters for scene in scenes]), []
    relaid = [_laid(scene.clusters, layout) for scene in scenes]
    hexes = frozenset(tile.hex for laid in relaid for tile in laid.tiles)
    for scene, laid in zip(scenes, relaid, strict=True):
        moved = {old.hex: new.hex for old, new in zip(scene.tiles, laid.tiles, strict=True)}
        notes = tuple(note._replace(hex=moved[note.hex], to=note.to and moved[note.to]) for note in scene.notes)
        table = table_top(laid.map.columns, laid.map.rows, hexes)
        steady.append(replace(scene, map=table, tiles=laid.tiles, headings=laid.headings, notes=notes))
    return steady


def _layout(moments: Sequence[Sequence[Cluster]]) -> _Layout:
    most = max((len(cluster.tiles) for clusters in moments for cluster in clusters), default=0)
    wide = max(_LEAST_WIDTH, math.ceil(math.sqrt(most)))
    # Tiles that nobody holds come and go, and must not reshuffle the rest.
    across = max(2, *(round(math.sqrt(sum(each.banner is not None for each in clusters))) for clusters in moments))
    heights: dict[int, int] = {}
    for clusters in moments:
        for place, cluster in enumerate(clusters):
            heights[place // across] = max(heights.get(place // across, 1), math.ceil(len(cluster.tiles) / wide))
    return _Layout(wide, across, tuple(heights.values()))


def _laid(clusters: Sequence[Cluster], layout: _Layout) -> Scene:
    (wide, across, heights), tiles, headings = layout, list[Tile](), []
    for place, cluster in enumerate(clusters):
        band, column = divmod(place, across)
        left, top = 1 + column * (wide + 1), 1 + band + sum(heights[:band])
        headings.append(Heading(Hex(left, top), wide, cluster.title, cluster.subtitle, cluster.banner))
        tiles += [
            tile._replace(hex=Hex(left + n % wide, top + 1 + n // wide), banner=cluster.banner)
            for n, tile in enumerate(cluster.tiles)
        ]
    table = table_top(across * (wide + 1) - 1, len(heights) + sum(heights) or 1, frozenset(tile.hex for tile in tiles))
    banners = tuple(cluster.banner for cluster in clusters if cluster.banner)
    return Scene(
        table, banners=banners, loose=True, tiles=tuple(tiles), headings=tuple(headings), clusters=tuple(clusters)
    )


@lru_cache(maxsize=32)
def table_top(columns: int, rows: int, hexes: frozenset[Hex] = frozenset()) -> HexMap:
    """What loose tiles lie on. It gives the board its size, and its land is never drawn."""
    return HexMap("", GRID, columns, rows, dict.fromkeys(sorted(hexes), "plains"))
