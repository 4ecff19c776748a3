"""Text Mapper's paths, which run through the middles of hexes, as borders between them."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from hexmap.hexes import Grid, Hex
from hexmap.model import Border, BorderKind

# Text Mapper tries the sides from north-west, clockwise, and keeps the first of equals.
_TRIED = (5, 0, 1, 2, 3, 4)


def walked(grid: Grid, stops: list[Hex]) -> list[Hex]:
    """Every hex on the way. Text Mapper measures by coordinates, not by steps, and so must we to take its route."""
    path = stops[:1]
    for stop in stops[1:]:
        while path[-1] != stop:
            around = grid.around(path[-1])
            gaps = [(near.column - stop.column) ** 2 + (near.row - stop.row) ** 2 for near in around]
            path.append(around[min(_TRIED, key=gaps.__getitem__)])
    return path


def borders_of(grid: Grid, path: list[Hex], kind: BorderKind, hexes: Collection[Hex]) -> list[Border]:
    """A road crosses from hex to hex. A river or cliff keeps to one bank of its path, so that it is still unbroken."""

    def on_map(sides: Iterator[tuple[Hex, Hex]]) -> list[Border]:
        return [Border(a, b, kind) for a, b in sides if a in hexes and b in hexes]

    if kind == "road":
        return on_map(pairwise(path))
    return max(on_map(_bank(grid, path, 1)), on_map(_bank(grid, path, -1)), key=len) or on_map(pairwise(path))


def _bank(grid: Grid, path: list[Hex], turn: int) -> Iterator[tuple[Hex, Hex]]:
    headings = [grid.around(a).index(b) for a, b in pairwise(path)]
    courses = zip(path, headings[:1] + headings, headings + headings[-1:], strict=False)
    for index, (hex, arriving, leaving) in enumerate(courses):
        around, side = grid.around(hex), (arriving + 3 + turn) % 6
        while side != leaving:
            # Inside a hairpin the bank would double back, and leave a spur.
            if around[side] not in path[max(index - 2, 0) : index + 3]:
                yield hex, around[side]
            side = (side + turn) % 6
