"""What a framed picture has round its map: the heading, and the frame with its numbers."""

from hexmap.draw.lattice import SIZE, centre
from hexmap.draw.lettering import width, wrap
from hexmap.draw.palette import BLOOD, INK, SEPIA, WHITE
from hexmap.draw.sheet import Element, Sheet, box, number, place
from hexmap.draw.window import Region
from hexmap.hexes import ROOT3, Hex
from hexmap.model import HexMap
from hexmap.scene import Scene

MARGIN = 34
BAND = 22
GAP = 6


def draw_heading(sheet: Sheet, page: Element, scene: Scene, page_width: float) -> float:
    """Returns where the heading ends."""
    heading = sheet.group(page, text_anchor="middle")
    middle, room, y = page_width / 2, page_width - 2 * MARGIN - 20, 24.0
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
        sheet.path(heading, box(MARGIN, y + 14, page_width - 2 * MARGIN, 22 * len(stamp) + 8), BLOOD)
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


def draw_frame(sheet: Sheet, frame: Element, hexmap: HexMap, region: Region, scale: float) -> None:
    """A double rule round the map, with column and row numbers between the two."""
    left, top, right, bottom = (length * scale for length in region.window(hexmap))
    for gap, weight in ((GAP, 0.7), (GAP + BAND, 2.2)):
        rule = box(-gap, -gap, right + 2 * gap, bottom + 2 * gap)
        sheet.path(frame, rule, stroke=INK, stroke_width=weight, stroke_linejoin="miter")
    out, grid, digits = GAP + BAND / 2, hexmap.grid, hexmap.digits
    for x in (-out, right + out):
        for y in (-out, bottom + out):
            sheet.path(frame, f"M{number(x - 5)} {number(y)}l5-5l5 5l-5 5z", SEPIA)
    numbers = sheet.group(frame, text_anchor="middle")
    flat = grid.layout == "flat"
    # Staggered lines zigzag, so their number goes halfway between the two positions.
    for column in _numbered(region.columns, SIZE * scale * (1.5 if flat else ROOT3), 7 * digits + 4):
        x = (centre(grid, Hex(column, 1))[0] + centre(grid, Hex(column, 2))[0]) / 2 * scale - left
        for y in (-out, bottom + out):
            sheet.text(numbers, f"{column:0{digits}}", x, y + 3.6, 11, SEPIA)
    for row in _numbered(region.rows, SIZE * scale * (ROOT3 if flat else 1.5), 14):
        y = (centre(grid, Hex(1, row))[1] + centre(grid, Hex(2, row))[1]) / 2 * scale - top
        for x in (-out, right + out):
            sheet.text(numbers, f"{row:0{digits}}", x, y + 3.6, 11, SEPIA)


def _numbered(lines: range, pitch: float, needed: float) -> list[int]:
    step = next((step for step in (1, 2, 5, 10, 20) if step * pitch >= needed), 50)
    return [line for line in lines if line % step == 0] or [lines[-1]]
