"""Land as a repeating block of hexes, for pictures whose size in pixels is known.

A rasteriser takes 70 microseconds over each hex's outline and motif, but copies a pattern almost for nothing. It
rounds the pattern to whole pixels, which would drift off the hexes. So the picture is stretched, by too little to see,
until a block is a whole number of pixels each way.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple, Self

from hexmap.draw.lattice import Lattice, Point, pitch, scatter
from hexmap.draw.motifs import VARIANTS
from hexmap.draw.sheet import Element, Sheet, box
from hexmap.hexes import Grid, Hex

_MOST_STRETCH = 0.002
# In hexes. Even, since every other line of hexes is shifted, and enough that the eye finds no repeat.
_SIDES = range(4, 25, 2)


class Weave(NamedTuple):
    columns: int
    rows: int
    stretch: tuple[float, float]
    """What the picture's width and height must be multiplied by."""

    @classmethod
    def at(cls, grid: Grid, across: float, down: float) -> Self | None:
        """For a picture with so many pixels to one of the map's units. None if its hexes are mere specks."""
        wide, high = _fit(pitch(grid)[0] * across), _fit(pitch(grid)[1] * down)
        return cls(wide[0], high[0], (wide[1], high[1])) if wide and high else None

    def pays(self, hexes: int) -> bool:
        return hexes > (self.columns + 2) * (self.rows + 2)

    def pattern(
        self, sheet: Sheet, lattice: Lattice, colour: str, draw: Callable[[Element, Sequence[Point], list[int]], None]
    ) -> Element:
        """`draw` is given the centres of the hexes in and round the block, and the variant of each one's motif."""
        (left, top), (right, bottom) = (lattice.point(Hex(*each)) for each in ((0, 0), (self.columns, self.rows)))
        width, height = right - left, bottom - top
        pattern = sheet.svg.pattern(size=(width, height), patternUnits="userSpaceOnUse")
        sheet.path(pattern, box(-60, -60, width + 120, height + 120), colour)
        centres = [lattice.point(Hex(*each)) for each in product(range(self.columns + 2), range(self.rows + 2))]
        draw(pattern, centres, [scatter(x % width, y % height) % VARIANTS for x, y in centres])
        return pattern


def _fit(pixels: float) -> tuple[int, float] | None:
    """The fewest hexes of this pitch that are nearly a whole number of pixels, and the stretch that makes them one."""
    stretches = ((hexes, round(hexes * pixels) / (hexes * pixels)) for hexes in _SIDES)
    return next((each for each in stretches if abs(each[1] - 1) <= _MOST_STRETCH), None)
