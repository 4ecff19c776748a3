"""Between another program's pixels and our hexes, for the things that it places by position."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from hexmap.formats.limits import too_much
from hexmap.hexes import ROOT3, Grid, Hex
from hexmap.model import Border, BorderKind

Point = tuple[float, float]
Stop = TypeVar("Stop")

_FAR = 1e6
_LONGEST = 200_000
"""All of a map's lines together, in sides of a hex, with one more for each of their segments."""
_FINEST = 1e-6


@dataclass(frozen=True)
class Canvas:
    grid: Grid
    width: float
    height: float
    """Of the box round one hex."""
    pitch: float
    """From one column to the next, or (pointy) from one row to the next."""

    def pixel(self, place: Point) -> Point:
        """Where a point of `Grid.centre`'s plane is drawn."""
        along, across = self._turned(place)
        length, breadth = self._turned((self.width, self.height))
        return self._turned(((along - 1) / 1.5 * self.pitch + length / 2, across / ROOT3 * breadth))

    def hex_at(self, pixel: Point) -> Hex:
        return self._hex(self._place(pixel))

    def traced(self, lines: Sequence[tuple[BorderKind, Sequence[Point]]]) -> list[list[Border]]:
        """Each drawn line's borders. A road goes from hex to hex, and a river or cliff by the nearest corners."""
        courses = [(kind, [self._place(pixel) for pixel in pixels]) for kind, pixels in lines]
        if sum(1 + math.dist(a, b) for _, places in courses for a, b in pairwise(places)) > _LONGEST:
            raise too_much("paths")
        return [list(self._road(places) if kind == "road" else self._sides(places, kind)) for kind, places in courses]

    def _road(self, places: Sequence[Point]) -> Iterator[Border]:
        hexes = _followed(places, self._hex, lambda a, b: self.grid.distance(a, b) <= 1)
        return (Border(min(step), max(step), "road") for step in pairwise(hexes))

    def _sides(self, places: Sequence[Point], kind: BorderKind) -> Iterator[Border]:
        corners = _followed(places, self._corner, lambda a, b: len(a & b) >= 2)
        return (Border(min(a & b), max(a & b), kind) for a, b in pairwise(corners) if len(a & b) == 2)

    def _place(self, pixel: Point) -> Point:
        """The reverse of `pixel`, a hair askew, so that no straight line runs exactly through a centre or a corner."""
        along, across = self._turned(pixel if abs(pixel[0]) + abs(pixel[1]) < _FAR else (-_FAR, -_FAR))
        length, breadth = self._turned((self.width, self.height))
        return self._turned(((along - length / 2) / self.pitch * 1.5 + 1.0013, across / breadth * ROOT3 + 0.0031))

    def _hex(self, place: Point) -> Hex:
        along, across = self._turned(place)
        guess = Hex(*map(round, self._turned(((along + 0.5) / 1.5, across / ROOT3 + 0.25))))
        return min((guess, *self.grid.around(guess)), key=lambda hex: math.dist(place, self.grid.centre(hex)))

    def _corner(self, place: Point) -> frozenset[Hex]:
        """The nearest corner, as the three hexes that meet at it."""
        hex = self._hex(place)
        others = sorted(self.grid.around(hex), key=lambda near: math.dist(place, self.grid.centre(near)))
        return frozenset((hex, *others[:2]))

    def _turned(self, point: Point) -> Point:
        return point if self.grid.layout == "flat" else (point[1], point[0])


def _followed(
    places: Sequence[Point], stop_at: Callable[[Point], Stop], touch: Callable[[Stop, Stop], bool]
) -> list[Stop]:
    """The stops that a line passes, each touching the last. A wobble to a stop and straight back is left out."""
    stops = [stop_at(place) for place in places[:1]]
    for here, end in pairwise(places):
        ahead = [end]
        while ahead:
            (x, y), stop = ahead[-1], stop_at(ahead[-1])
            if not touch(stops[-1], stop) and math.dist(here, (x, y)) > _FINEST:
                ahead.append(((here[0] + x) / 2, (here[1] + y) / 2))
                continue
            here = ahead.pop()
            if [stop] == stops[-2:-1]:
                stops.pop()
            elif stop != stops[-1]:
                stops.append(stop)
    return stops
