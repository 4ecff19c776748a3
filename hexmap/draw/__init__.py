"""Pictures of maps and boards. The only package that imports svgwrite."""

from hexmap.draw.board import pins_svg
from hexmap.draw.chart import chart_svg, sparkline_svg
from hexmap.draw.diagrams import diagram_svg
from hexmap.draw.land import terrain_svg
from hexmap.draw.lattice import SIZE, extent
from hexmap.draw.legend import legend_svg
from hexmap.draw.pieces import badge_svg
from hexmap.draw.raster import png, snapshot_png
from hexmap.draw.sheet import Memory
from hexmap.draw.snapshot import snapshot_svg

__all__ = [
    "SIZE",
    "Memory",
    "badge_svg",
    "chart_svg",
    "diagram_svg",
    "extent",
    "legend_svg",
    "pins_svg",
    "png",
    "snapshot_png",
    "snapshot_svg",
    "sparkline_svg",
    "terrain_svg",
]
