"""The first layer: everything that a map shows before anyone plays on it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product

from hexmap.draw.backdrop import draw_backdrop
from hexmap.draw.borders import cliff_shapes, road_shapes
from hexmap.draw.lattice import Lattice, Point, extent, polygon, scatter
from hexmap.draw.motifs import VARIANTS, choose_motifs, motif_shapes
from hexmap.draw.palette import PAPER, SAND, SEA_INK, SEPIA, wash
from hexmap.draw.sheet import Element, Shape, Sheet, box
from hexmap.draw.sites import draw_sites
from hexmap.draw.waters import SHORE, coastline, river_banks, river_courses, river_stream
from hexmap.draw.window import Region, cut_background
from hexmap.hexes import Hex
from hexmap.model import BorderKind, HexMap


@lru_cache(maxsize=8)
def terrain_svg(hexmap: HexMap) -> str:
    """The land as a standalone SVG, without hex labels."""
    sheet = Sheet("hxt-")
    draw_land(sheet, sheet.root, hexmap)
    draw_sites(sheet, sheet.root, hexmap)
    return sheet.finish(*extent(hexmap))


def draw_land(
    sheet: Sheet, parent: Element, hexmap: HexMap, region: Region | None = None, *, motifs: bool = True
) -> None:
    """With a region, only that is drawn right, and the caller hides the rest."""
    if hexmap.cells:
        _Land(sheet, parent, hexmap, region).draw(motifs)


@lru_cache(maxsize=1)
def _rivers(hexmap: HexMap) -> list[tuple[str, float]]:
    """A river's width depends on all of its course, so every sheet of a poster takes it from the whole map."""
    lattice, motifs = Lattice(hexmap.grid), choose_motifs(hexmap.terrains)
    water = {lattice.point(hex) for hex, name in hexmap.cells.items() if motifs[name] == "water"}
    sides = (lattice.side(a, b) for a, b, kind in hexmap.borders if kind == "river")
    return river_courses(lattice, filter(None, sides), water)


class _Land:
    def __init__(self, sheet: Sheet, parent: Element, hexmap: HexMap, region: Region | None) -> None:
        self.sheet, self.map, self.lattice = sheet, hexmap, Lattice(hexmap.grid)
        self.layer = sheet.group(parent, transform=self.lattice.squeeze)
        found: dict[str, list[Point]] = defaultdict(list)
        self.region, self.background = region, hexmap.background
        if region and hexmap.background:
            self.background = cut_background(hexmap.background, region.window(hexmap))
        # Two hexes more, so that the shore which is drawn round the cut stays out of sight.
        near = region and region.grown(2, hexmap)
        self.borders = [each for each in hexmap.borders if near.holds(each.a)] if near else hexmap.borders
        for hex, name in (near.cells(hexmap) if near else hexmap.cells).items():
            found[name].append(self.lattice.point(hex))
        self.centres = {name: sorted(found[name]) for name in sorted(found)}
        self.motifs = choose_motifs(hexmap.terrains)
        self.seas = [name for name in self.centres if self.motifs[name] == "water"]
        self.water = {point for name in self.seas for point in found[name]}
        self.mapped = set[Point]().union(*found.values())

    def draw(self, motifs: bool) -> None:
        sheet, layer = self.sheet, self.layer
        rivers = _rivers(self.map) if self.region else river_courses(self.lattice, self._sides("river"), self.water)
        dry = [name for name in self.centres if name not in self.seas]
        ground = sheet.group(layer, stroke=SEPIA, stroke_opacity=0.24, stroke_width=0.7)
        for name in dry:
            sheet.path(ground, self.lattice.hexagons(self.centres[name]), self._colour(name))
        coast = self._draw_beaches() if self.seas else None
        sheet.shapes(layer, (river_banks(*course) for course in rivers))
        if coast:
            self._draw_seas(*coast)
        sheet.shapes(layer, (river_stream(*course) for course in rivers))
        for index, name in enumerate(self.centres if motifs else ()):
            self._draw_motifs(index, name)
        if self.background:
            draw_backdrop(sheet, layer, self.map, self.background, self.mapped)
            sheet.shapes(layer, (river_stream(*course) for course in rivers))
        self._draw_edge()
        roads = [(self.lattice.point(a), self.lattice.point(b)) for a, b, kind in self.borders if kind == "road"]
        sheet.shapes(layer, road_shapes(roads))
        sheet.shapes(layer, cliff_shapes(self._sides("cliff")))

    def _colour(self, name: str) -> str:
        return wash(self.map.terrains[name].colour)

    def _sides(self, kind: BorderKind) -> list[tuple[Point, Point]]:
        sides = (self.lattice.side(border.a, border.b) for border in self.borders if border.kind == kind)
        return [side for side in sides if side]

    def _draw_beaches(self) -> tuple[str, dict[str, str]]:
        """Lay sand wherever the wandering coast leaves a water hex dry. Returns the coast and each sea's hexes."""
        sheet = self.sheet
        coast = sheet.define("coast", sheet.svg.path(coastline(self.lattice, self.water, self.mapped)))
        hexes = {
            name: sheet.define(f"sea{index}", sheet.svg.path(self.lattice.hexagons(self.centres[name])))
            for index, name in enumerate(self.seas)
        }
        for reference in hexes.values():
            sheet.use(self.layer, reference, fill=SAND)
        sheet.use(self.layer, coast, fill="none", stroke=SAND, stroke_width=7)
        return coast, hexes

    def _draw_seas(self, coast: str, hexes: dict[str, str]) -> None:
        sheet = self.sheet
        clip = sheet.svg.clipPath()
        sheet.use(clip, coast)
        sea = sheet.group(self.layer, clip_path=f"url({sheet.define('wet', clip)})", fill="none")
        largest = max(self.seas, key=lambda name: len(self.centres[name]))
        sheet.use(sea, coast, fill=self._colour(largest))
        for name, reference in hexes.items():
            sheet.use(sea, reference, fill=self._colour(name), stroke=SEA_INK, stroke_opacity=0.16, stroke_width=0.7)
        for colour, width, opacity in SHORE:
            sheet.use(sea, coast, stroke=colour, stroke_width=width, stroke_opacity=opacity)
        sheet.use(self.layer, coast, fill="none", stroke=SEA_INK, stroke_width=1.3)

    def _draw_motifs(self, index: int, name: str) -> None:
        """Motifs are markers on an unseen line through the hexes' centres.

        That costs a few bytes a hex, as a pattern would, but no tree is cut in half and nothing drifts off the grid.
        """
        variants: list[list[Point]] = [[] for _ in range(VARIANTS)]
        for point in self.centres[name]:
            variants[scatter(*point) % VARIANTS].append(point)
        for variant, points in enumerate(variants):
            shapes = motif_shapes(self.motifs[name], variant, self._colour(name))
            if points:
                self._stamp(f"m{index}-{variant}", shapes, points)

    def _stamp(self, name: str, shapes: Sequence[Shape], points: Sequence[Point]) -> None:
        marker = self.sheet.svg.marker(
            markerUnits="userSpaceOnUse", overflow="visible", stroke_linejoin="round", stroke_linecap="round"
        )
        self.sheet.shapes(marker, shapes)
        steps = " ".join(f"{x - a} {y - b}" for (a, b), (x, y) in pairwise([(0, 0), *points]))
        self.sheet.path(self.layer, f"M0 0l{steps} 1 1", marker_mid=f"url({self.sheet.define(name, marker)})")

    def _rim(self) -> list[Point]:
        """The outermost hexes of a whole rectangle. A crop or a map with holes has no such short list."""
        columns, rows = self.map.columns, self.map.rows
        if len(self.mapped) != columns * rows:
            return []
        places = (*product((1, columns), range(1, rows + 1)), *product(range(1, columns + 1), (1, rows)))
        return [self.lattice.point(Hex(*place)) for place in places]

    def _draw_edge(self) -> None:
        """Paper over everything beyond the map and in its holes, and a line round what is left."""
        edge = "".join(polygon(loop) for loop in self.lattice.outlines(self.mapped, self._rim()))
        width, height = extent(self.map)
        surround = box(-70, -70, width * 1.001 + 140, height * 1.001 + 140)
        self.sheet.path(self.layer, surround + edge, PAPER, fill_rule="evenodd")
        self.sheet.path(self.layer, edge, stroke=SEPIA, stroke_width=1.1)
