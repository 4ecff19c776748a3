"""Between another program's pixels and our hexes, for the things that it places by position."""

import math
from dataclasses import dataclass

from hexmap.hexes import ROOT3, Grid, Hex

Point = tuple[float, float]
_FAR = 1e6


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
        return self._nearest(pixel)[0][1]

    def side_at(self, pixel: Point) -> tuple[Hex, Hex] | None:
        """The two hexes whose shared side has its middle here."""
        (near, a), (far, b) = self._nearest(pixel)[:2]
        return (min(a, b), max(a, b)) if far - near < 0.3 and far < 0.97 else None

    def _nearest(self, pixel: Point) -> list[tuple[float, Hex]]:
        along, across = self._turned((pixel[0], pixel[1]) if abs(pixel[0]) + abs(pixel[1]) < _FAR else (-_FAR, -_FAR))
        length, breadth = self._turned((self.width, self.height))
        line, step = (along - length / 2) / self.pitch, across / breadth
        place = self._turned((line * 1.5 + 1, step * ROOT3))
        guess = Hex(*map(round, self._turned((line + 1, step + 0.25))))
        return sorted((math.dist(place, self.grid.centre(hex)), hex) for hex in (guess, *self.grid.around(guess)))

    def _turned(self, point: Point) -> Point:
        return point if self.grid.layout == "flat" else (point[1], point[0])
