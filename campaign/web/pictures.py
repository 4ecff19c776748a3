"""A still board for a page to inline: the cached terrain under the pieces, framed on what matters."""

from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from campaign.engine.state import View
from campaign.web.visit import current
from hexmap import draw
from hexmap.hexes import Hex
from hexmap.scene import Scene

_MARGIN = 2.6 * draw.SIZE
_LEAST_OF_PLAY = 20 * draw.SIZE
_CLOSE_UP = 6 * draw.SIZE


@dataclass(frozen=True)
class Picture:
    view: View
    scene: Scene

    @property
    def terrain(self) -> str:
        return f"{current().link}/terrain/{self.view.settings.map}.svg"

    @property
    def extent(self) -> tuple[float, float]:
        return draw.extent(self.scene.map)

    @property
    def pieces(self) -> Markup:
        return Markup(draw.pins_svg(self.scene))

    @property
    def in_play(self) -> str:
        """A `viewBox` round everything that is on the board, since on a large map the rest is empty land."""
        scene = self.scene
        hexes = {mark.hex for marks in (scene.pins, scene.settlements, scene.battles, scene.notes) for mark in marks}
        hexes |= {hex for arrow in scene.arrows for hex in arrow.path} | {note.to for note in scene.notes if note.to}
        return self._frame(hexes, _LEAST_OF_PLAY) if hexes else "0 0 {:g} {:g}".format(*self.extent)

    def close_up(self, hex: Hex) -> str:
        return self._frame([hex], _CLOSE_UP)

    def _frame(self, hexes: Iterable[Hex], least: float) -> str:
        starts, lengths = [], []
        for axis, whole in zip(zip(*map(self.scene.map.grid.centre, hexes), strict=True), self.extent, strict=True):
            low, high = min(axis) * draw.SIZE, max(axis) * draw.SIZE
            lengths.append(length := min(max(high - low + 2 * _MARGIN, least), whole))
            starts.append(min(max((low + high - length) / 2, 0), whole - length))
        return " ".join(f"{each:.0f}" for each in (*starts, *lengths))
