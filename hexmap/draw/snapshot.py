"""The whole board as one framed picture, with its heading and legend.

The heading, frame and legend are laid out on a page of modest width, and the map is scaled into it. So lettering
keeps a readable share of the picture, whether the map has fifteen hexes or twenty-five thousand.
"""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

from hexmap.draw.board import draw_board
from hexmap.draw.land import draw_land
from hexmap.draw.lattice import SIZE, centre
from hexmap.draw.legend import draw_legend
from hexmap.draw.lettering import clean
from hexmap.draw.margins import BAND, GAP, MARGIN, draw_frame, draw_heading
from hexmap.draw.palette import PAPER, SEPIA, WHITE, lightness, seat_colours, tone, wash
from hexmap.draw.sheet import Element, Sheet, box, circle, number, place
from hexmap.draw.sites import draw_sites
from hexmap.draw.thrift import bleach, paled
from hexmap.draw.window import Region, with_realms_near, within
from hexmap.hexes import Hex
from hexmap.model import HexMap
from hexmap.scene import Scene

_BEACON = 9
_MOST_LABELLED_A_SIDE = 26
# Beyond this a hex is too small for its motif to be made out, and drawing them all takes a gigabyte.
_MOST_WITH_MOTIFS = 40_000
# In hexes: a region's name may reach into sight from far off, and steps round the sites along its length.
_REACH_OF_NAMES = 16


class Framing(NamedTuple):
    """How a board is shown. The default is all of it, in full colour."""

    region: Region | None = None
    save_ink: bool = False
    labels: bool | None = None
    """Whether each hex is labelled. None labels them where there are few."""


WHOLE = Framing()


def snapshot_svg(scene: Scene, framing: Framing = WHOLE) -> str:
    plate = Plate([scene], framing)
    plate.draw()
    return plate.finish()


class Plate:
    """A picture in the making. It is laid out for some scenes of one map, so that any of them fits the same ground."""

    def __init__(self, scenes: Sequence[Scene], framing: Framing = WHOLE) -> None:
        self.framing, self.scene = framing, paled(_together(scenes)) if framing.save_ink else _together(scenes)
        self.region = framing.region or Region.whole(self.scene.map)
        self.window = window = self.region.window(self.scene.map)
        room = min(max(window.width * 0.8, window.height * 0.5, 680), 1360)
        self.scale = scale = min(room / window.width, 1.6 * room / window.height, 2.8)
        self._width = room + 2 * (MARGIN + BAND + GAP)
        self._key, spare = within(self.scene, framing.region), Sheet("")
        self._top = max(draw_heading(spare, spare.root, each, self._width) for each in scenes) + BAND + GAP
        self._foot = self._top + window.height * scale + GAP + BAND + 16
        self._height = self._foot + draw_legend(spare, spare.root, self._key, self._width - 2 * MARGIN) + MARGIN - 10
        self.size = self._width / scale, self._height / scale
        """In the map's units, so that it says how much detail there is to render."""
        self.upper = self._foot / self._height
        """The share of the height that lies above the legend."""
        self._begin()

    def draw(self) -> None:
        self._draw_ground(self.scene)
        self._draw_pieces(self.scene, covers_names=False)

    def ground_svg(self) -> str:
        """All that the scenes share: paper, land, frame and legend."""
        self._draw_ground(replace(self.scene, settlements=()))
        return self.finish()

    def pieces_svg(self, scene: Scene) -> str:
        """One scene's heading and pieces, see-through, to lie over the ground. A crop's hides the legend."""
        if self.framing.region:
            self._draw_surround()
        self._draw_pieces(scene, covers_names=True)
        return self.finish()

    def finish(self) -> str:
        """The document. The plate is then blank again."""
        if self.framing.save_ink:
            bleach(self.sheet)
        svg = self.sheet.finish(*self.size, self.scale)
        self._begin()
        return svg

    def _begin(self) -> None:
        sheet, (x, y, across, _), scale = Sheet("hxs-"), self.window, self.scale
        self.sheet, self._page = sheet, sheet.group(sheet.root, transform=f"scale({1 / scale:.7g})")
        self._paper = sheet.group(self._page)
        corner = place((self._width - across * scale) / 2, self._top)
        # The board goes under the heading, because the paper round the land reaches well past the frame.
        self.board = sheet.group(self._page, class_="board", transform=f"{corner} scale({scale:.7g}) {place(-x, -y)}")
        self._land, lower, upper = (sheet.group(self.board) for _ in range(3))
        # Pieces at the map's edge overhang the frame, but those at the edge of a crop are cut off by it.
        frame, self._pieces = (upper, lower) if self.framing.region else (lower, upper)
        self._frame = sheet.group(frame, transform=f"{place(x, y)} scale({1 / scale:.7g})")

    def _draw_ground(self, scene: Scene) -> None:
        sheet, page, across, down = self.sheet, self._page, self._width, self._height
        few = max(len(self.region.columns), len(self.region.rows)) <= _MOST_LABELLED_A_SIDE
        labels = few if self.framing.labels is None else self.framing.labels
        sheet.path(self._paper, box(-2, -2, across + 4, down + 4), PAPER)
        draw_country(sheet, self._land, scene, self.framing.region, labels)
        draw_legend(sheet, sheet.group(page, transform=place(MARGIN, self._foot)), self._key, across - 2 * MARGIN)
        self._draw_surround()

    def _draw_surround(self) -> None:
        """A crop is paper with a hole in it. To render a clip, typst would set aside up to 50 times the picture."""
        sheet, across, down = self.sheet, self._width, self._height
        if self.framing.region:
            hole = box(0, 0, self.window.width * self.scale, self.window.height * self.scale)
            sheet.path(self._frame, box(-across, -down, 3 * across, 3 * down) + hole, PAPER, fill_rule="evenodd")
        if not self.scene.loose:
            draw_frame(sheet, self._frame, self.scene.map, self.region, self.scale)
        sheet.path(self._page, box(12, 12, across - 24, down - 24), stroke=SEPIA, stroke_width=0.7)

    def _draw_pieces(self, scene: Scene, covers_names: bool) -> None:
        sheet = self.sheet
        if SIZE * self.scale < _BEACON:
            _draw_beacons(sheet, self._pieces, scene, _BEACON / self.scale)
        draw_board(sheet, self._pieces, with_realms_near(scene, self.framing.region), covers_names)
        draw_heading(sheet, self._page, scene, self._width)
        sheet.svg.set_desc(title=caption(scene))


def caption(scene: Scene) -> str:
    return clean(" · ".join(filter(None, (scene.title or scene.map.name, scene.subtitle))))


def draw_country(sheet: Sheet, parent: Element, scene: Scene, region: Region | None, labels: bool) -> None:
    """The land and the names on it, of a region or of the whole map."""
    if scene.loose:
        return
    hexmap = scene.map
    shown = region or Region.whole(hexmap)
    draw_land(sheet, parent, hexmap, region, motifs=len(shown.columns) * len(shown.rows) <= _MOST_WITH_MOTIFS)
    if labels:
        _draw_hex_labels(sheet, parent, hexmap, shown.grown(1, hexmap))
    if region:
        near = region.grown(_REACH_OF_NAMES, hexmap)
        hexmap = replace(hexmap, sites=tuple(site for site in hexmap.sites if near.holds(site.hex)))
    draw_sites(sheet, parent, hexmap, {settlement.hex for settlement in scene.settlements})


def _together(scenes: Sequence[Scene]) -> Scene:
    """The last scene with every kind of thing that the others show, for one legend to explain them all."""
    if len(scenes) == 1:
        return scenes[0]
    banners = {banner[1:]: banner for scene in scenes for banner in scene.banners}
    # Every field that is a tuple lists marks, so a kind that is added to scenes needs nothing here.
    lists = (field.name for field in fields(Scene) if isinstance(getattr(scenes[-1], field.name), tuple))
    merged: dict[str, Any] = {name: tuple(each for scene in scenes for each in getattr(scene, name)) for name in lists}
    merged |= {"banners": tuple(banners.values()), "shaded": frozenset[Hex]().union(*(each.shaded for each in scenes))}
    return replace(scenes[-1], **merged)


def _draw_hex_labels(sheet: Sheet, board: Element, hexmap: HexMap, region: Region) -> None:
    labels = sheet.group(board, class_="hex-labels", text_anchor="middle", stroke_width=2, paint_order="stroke")
    grounds = {name: wash(terrain.colour) for name, terrain in hexmap.terrains.items()}
    inks = {name: tone(ground, 0.8 if lightness(ground) < 0.14 else -0.68) for name, ground in grounds.items()}
    rise = 18.5
    for hex, name in region.cells(hexmap).items():
        x, y = centre(hexmap.grid, hex)
        sheet.text(labels, hexmap.label(hex), x, y - rise, 7, inks[name], stroke=grounds[name])


def _draw_beacons(sheet: Sheet, board: Element, scene: Scene, radius: float) -> None:
    """On a very large map a pin is a speck, so a disc of its colour shows where to look."""
    beacons = sheet.group(board, class_="beacons", fill_opacity=0.6, stroke=WHITE, stroke_width=number(radius / 7))
    places = {(mark.hex, mark.banner.colour) for marks in (scene.settlements, scene.pins) for mark in marks}
    for hex, colour in sorted(places):
        sheet.path(beacons, circle(*centre(scene.map.grid, hex), radius), seat_colours(colour)[0])
