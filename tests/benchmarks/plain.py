"""The plain baseline: svgwrite, with a polygon and a label for each hex. It imports nothing of Hexmarch.

As a program, it draws a JSON file of each hex's x, y, colour and label: `python plain.py HEXES.json OUT.svg`.
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

import svgwrite

Cell = tuple[float, float, str, str]

_CORNERS = ((30, 0), (15, 26), (-15, 26), (-30, 0), (-15, -26), (15, -26))


def plain(cells: Sequence[Cell]) -> str:
    size = max(cell[0] for cell in cells) + 30, max(cell[1] for cell in cells) + 26
    drawing = svgwrite.Drawing(size=size, debug=False)
    for x, y, colour, label in cells:
        points = [(round(x + dx, 1), round(y + dy, 1)) for dx, dy in _CORNERS]
        drawing.add(drawing.polygon(points, fill=colour, stroke="grey"))
        drawing.add(drawing.text(label, insert=(x, y), font_size=8, text_anchor="middle"))
    return drawing.tostring()


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(plain(json.loads(Path(sys.argv[1]).read_text())))
