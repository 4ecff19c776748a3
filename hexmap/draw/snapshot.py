"""The whole board as one framed picture, with its heading and legend.

The heading, frame and legend are laid out on a page of modest width, and the map is scaled into it. So lettering
keeps a readable share of the picture, whether the map has fifteen hexes or twenty-five thousand.
"""

from hexmap.draw.board import draw_board
from hexmap.draw.land import draw_land
from hexmap.draw.lattice import SIZE, centre, extent
from hexmap.draw.legend import draw_legend
from hexmap.draw.lettering import clean, width, wrap
from hexmap.draw.palette import BLOOD, INK, PAPER, SEPIA, WHITE, lightness, seat_colours, tone, wash
from hexmap.draw.sheet import Element, Sheet, box, circle, number, place
from hexmap.draw.sites import draw_sites
from hexmap.hexes import ROOT3, Hex
from hexmap.model import HexMap
from hexmap.scene import Scene

_MARGIN = 34
_BAND = 22
_GAP = 6
_BEACON = 9
_MOST_LABELLED_A_SIDE = 26


def snapshot_svg(scene: Scene) -> str:
    sheet, hexmap = Sheet("hxs-"), scene.map
    map_width, map_height = extent(hexmap)
    room = min(max(map_width * 0.8, map_height * 0.5, 680), 1360)
    scale = min(room / map_width, 1.6 * room / map_height, 2.8)
    page_width = room + 2 * (_MARGIN + _BAND + _GAP)

    # The document's units are the map's, so that its size says how much detail there is to render.
    page = sheet.group(sheet.root, transform=f"scale({1 / scale:.7g})")
    paper = sheet.group(page)
    # The board goes under the heading, because the paper round the land reaches well past the frame.
    board = sheet.group(page, class_="board")
    top = _draw_heading(sheet, page, scene, page_width) + _BAND + _GAP
    board["transform"] = f"{place((page_width - map_width * scale) / 2, top)} scale({scale:.7g})"
    draw_land(sheet, board, hexmap)
    if max(hexmap.columns, hexmap.rows) <= _MOST_LABELLED_A_SIDE:
        _draw_hex_labels(sheet, board, hexmap)
    draw_sites(sheet, board, hexmap, {settlement.hex for settlement in scene.settlements})
    _draw_frame(sheet, sheet.group(board, transform=f"scale({1 / scale:.7g})"), hexmap, scale)
    if SIZE * scale < _BEACON:
        _draw_beacons(sheet, board, scene, _BEACON / scale)
    draw_board(sheet, board, scene)

    bottom = top + map_height * scale + _GAP + _BAND + 16
    bottom += draw_legend(sheet, sheet.group(page, transform=place(_MARGIN, bottom)), scene, page_width - 2 * _MARGIN)
    page_height = bottom + _MARGIN - 10
    sheet.path(paper, box(-2, -2, page_width + 4, page_height + 4), PAPER)
    sheet.path(page, box(12, 12, page_width - 24, page_height - 24), stroke=SEPIA, stroke_width=0.7)
    sheet.svg.set_desc(title=clean(" · ".join(filter(None, (scene.title or hexmap.name, scene.subtitle)))))
    return sheet.finish(page_width / scale, page_height / scale, scale)


def _draw_heading(sheet: Sheet, page: Element, scene: Scene, page_width: float) -> float:
    """Returns where the heading ends."""
    heading = sheet.group(page, text_anchor="middle")
    middle, room, y = page_width / 2, page_width - 2 * _MARGIN - 20, 24.0
    title, grand = scene.title or scene.map.name, 24 + page_width / 55
    size = max(min(grand, room / (width(title, 1) or 1) * 0.99), grand * 0.55)
    lines = wrap(title, size, room, 3)
    for line in lines:
        y += size * 1.12
        sheet.text(heading, line, middle, y, size)
    if len(lines) == 1:
        _draw_rules(sheet, heading, middle, y - size * 0.28, width(lines[0], size) / 2 + 18, room / 2)
    y += size * 0.2
    for line in wrap(scene.subtitle, grand * 0.48, room, 2):
        y += grand * 0.6
        sheet.text(heading, line, middle, y, grand * 0.48, SEPIA, font_style="italic")
    if stamp := wrap(scene.stamp, 18, room * 0.88, 3):
        sheet.path(heading, box(_MARGIN, y + 14, page_width - 2 * _MARGIN, 22 * len(stamp) + 8), BLOOD)
        for index, line in enumerate(stamp):
            sheet.text(heading, line, middle, y + 35 + 22 * index, 18, WHITE, font_weight="bold")
        y += 22 * len(stamp) + 16
    return y + 18


def _draw_rules(sheet: Sheet, parent: Element, middle: float, y: float, start: float, end: float) -> None:
    """A tapering rule with a lozenge, on each side of the title."""
    length = min(end - start - 14, 220)
    if length > 30:
        d = f"M0 0l5-4l5 4l-5 4zM14-1.1l{number(length)} 1.1l{number(-length)} 1.1z"
        sheet.path(parent, d, SEPIA, transform=place(middle + start, y))
        sheet.path(parent, d, SEPIA, transform=place(middle - start, y, turn=180))


def _draw_frame(sheet: Sheet, frame: Element, hexmap: HexMap, scale: float) -> None:
    """A double rule round the map, with column and row numbers between the two."""
    right, bottom = (length * scale for length in extent(hexmap))
    for gap, weight in ((_GAP, 0.7), (_GAP + _BAND, 2.2)):
        rule = box(-gap, -gap, right + 2 * gap, bottom + 2 * gap)
        sheet.path(frame, rule, stroke=INK, stroke_width=weight, stroke_linejoin="miter")
    out, grid, digits = _GAP + _BAND / 2, hexmap.grid, hexmap.digits
    for x in (-out, right + out):
        for y in (-out, bottom + out):
            sheet.path(frame, f"M{number(x - 5)} {number(y)}l5-5l5 5l-5 5z", SEPIA)
    numbers = sheet.group(frame, text_anchor="middle")
    flat = grid.layout == "flat"
    # Staggered lines zigzag, so their number goes halfway between the two positions.
    for column in _numbered(hexmap.columns, SIZE * scale * (1.5 if flat else ROOT3), 7 * digits + 4):
        x = (centre(grid, Hex(column, 1))[0] + centre(grid, Hex(column, 2))[0]) / 2 * scale
        for y in (-out, bottom + out):
            sheet.text(numbers, f"{column:0{digits}}", x, y + 3.6, 11, SEPIA)
    for row in _numbered(hexmap.rows, SIZE * scale * (ROOT3 if flat else 1.5), 14):
        y = (centre(grid, Hex(1, row))[1] + centre(grid, Hex(2, row))[1]) / 2 * scale
        for x in (-out, right + out):
            sheet.text(numbers, f"{row:0{digits}}", x, y + 3.6, 11, SEPIA)


def _numbered(count: int, pitch: float, needed: float) -> range:
    step = next((step for step in (1, 2, 5, 10, 20) if step * pitch >= needed), 50)
    return range(min(step, count), count + 1, step)


def _draw_hex_labels(sheet: Sheet, board: Element, hexmap: HexMap) -> None:
    labels = sheet.group(board, class_="hex-labels", text_anchor="middle", stroke_width=2, paint_order="stroke")
    grounds = {name: wash(terrain.colour) for name, terrain in hexmap.terrains.items()}
    inks = {name: tone(ground, 0.8 if lightness(ground) < 0.14 else -0.68) for name, ground in grounds.items()}
    rise = 18.5
    for hex, name in sorted(hexmap.cells.items()):
        x, y = centre(hexmap.grid, hex)
        sheet.text(labels, hexmap.label(hex), x, y - rise, 7, inks[name], stroke=grounds[name])


def _draw_beacons(sheet: Sheet, board: Element, scene: Scene, radius: float) -> None:
    """On a very large map a pin is a speck, so a disc of its colour shows where to look."""
    beacons = sheet.group(board, class_="beacons", fill_opacity=0.6, stroke=WHITE, stroke_width=number(radius / 7))
    places = {(mark.hex, mark.banner.colour) for marks in (scene.settlements, scene.pins) for mark in marks}
    for hex, colour in sorted(places):
        sheet.path(beacons, circle(*centre(scene.map.grid, hex), radius), seat_colours(colour)[0])
