"""A Tiled map as a draft: hexes from its first tile layer, covers from those above, sites from its objects."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import get_args

from hexmap.formats.canvas import Canvas
from hexmap.formats.draft import COVER, Draft
from hexmap.formats.limits import check_size, too_much
from hexmap.formats.own_terrains import Described, recognised, with_own
from hexmap.formats.tiled.document import Layer, Map, Shape, Tile, Tileset
from hexmap.formats.tiled.layers import area, flattened, tiles
from hexmap.formats.toml_document import quoted
from hexmap.formats.vocabulary import site_named
from hexmap.hexes import Grid, Hex
from hexmap.model import Border, BorderKind, Site
from hexmap.refusal import Refusal, listed

# Room for the largest map, with the empty parts of an infinite one's chunks.
_MOST_TILES_A_LAYER = 600_000
_MOST_UPPER_TILES = 2_000_000
_SHAPES = {"orthogonal": "square", "isometric": "diamond-shaped", "staggered": "diamond-shaped"}


def check_outline(orientation: str, width: object, height: object, infinite: object) -> None:
    """Refuse what the map's first line gives away, without reading its layers."""
    sides = [int(side) for side in map(str, (width, height)) if side.isdecimal() and len(side) < 19]
    if orientation.lower() == "hexagonal" and len(sides) == 2 and infinite in (False, None, "0", "false"):
        check_size(*sides)
    if orientation.lower() != "hexagonal":
        raise Refusal(
            f"This Tiled map's tiles are {_SHAPES.get(orientation, 'not hexes')}: its orientation is "
            f"{quoted(orientation)}. Hexmarch needs a hexagonal one, which Tiled calls Hexagonal (Staggered)."
        )


def read(document: Map, file: str, name: str) -> Draft:
    if not document.infinite:
        check_size(document.width, document.height)
    layers = list(flattened(document.layers))
    ground, above = _ground([layer for layer in layers if layer.type == "tilelayer"])
    left, top, columns, rows = _frame(document, ground)
    check_size(columns, rows)
    # Tiled counts the staggered lines from 0 at its own origin, and we count from 1 at the first that is drawn.
    first_is_shifted = (left if document.staggeraxis == "x" else top) % 2 == (document.staggerindex == "odd")
    grid = Grid("flat" if document.staggeraxis == "x" else "pointy", "odd" if first_is_shifted else "even")
    sources = _placed(ground, left, top, columns, rows)
    draft = Draft(file, document.values.get("name") or name, grid, columns, rows, sources, {})
    draft = _with_terrain(_with_covers(draft, above, left, top), document.tilesets)
    draft = _with_objects(draft, document, layers, left, top)
    if pictures := [quoted(layer.name) for layer in layers if layer.type == "imagelayer"]:
        draft = draft.leaving_out(f"Image layers are left out: {listed(pictures)}.")
    return draft


def _ground(layers: list[Layer]) -> tuple[dict[tuple[int, int], int], list[Layer]]:
    """The tiles of the first layer that has any, and the layers above it."""
    searched = 0
    for index, layer in enumerate(layers):
        searched += area(layer)
        if area(layer) > _MOST_TILES_A_LAYER or searched > _MOST_UPPER_TILES:
            raise too_much("tiles")
        if found := tiles(layer):
            return found, layers[index + 1 :]
    raise Refusal("This Tiled map has no tiles, so it has no hexes. Paint some on a tile layer.")


def _frame(document: Map, ground: Iterable[tuple[int, int]]) -> tuple[int, int, int, int]:
    if not document.infinite:
        return 0, 0, document.width, document.height
    xs, ys = {x for x, _ in ground}, {y for _, y in ground}
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def _placed(found: dict[tuple[int, int], int], left: int, top: int, columns: int, rows: int) -> dict[Hex, str]:
    names = {gid: str(gid) for gid in set(found.values())}
    return {
        Hex(x - left + 1, y - top + 1): names[gid]
        for (x, y), gid in found.items()
        if 0 <= x - left < columns and 0 <= y - top < rows
    }


def _with_covers(draft: Draft, layers: list[Layer], left: int, top: int) -> Draft:
    covers: dict[Hex, tuple[str, ...]] = {}
    room, skipped = _MOST_UPPER_TILES, []
    for layer in layers:
        if not layer.visible or area(layer) > min(room, _MOST_TILES_A_LAYER):
            skipped.append(quoted(layer.name))
            continue
        room -= area(layer)
        placed = _placed(tiles(layer), left, top, draft.columns, draft.rows)
        names = {gid: COVER + gid for gid in set(placed.values())}
        for hex, gid in placed.items():
            covers[hex] = (names[gid], *covers.get(hex, ()))
    draft = replace(draft, covers=covers)
    if skipped:
        return draft.leaving_out(f"Tile layers that are hidden, or one too many, are left out: {listed(skipped)}.")
    return draft


def _with_terrain(draft: Draft, tilesets: list[Tileset]) -> Draft:
    described = {tileset.firstgid + id: tile for tileset in tilesets for id, tile in _tiles(tileset)}
    terrains = with_own(
        Described(*(values[key] for key in Described._fields))
        for values in (tile.values for tile in described.values())
        if values.keys() >= set(Described._fields)
    )
    mapped, hints = {}, {}
    for source in dict.fromkeys((*draft.sources.values(), *(one for each in draft.covers.values() for one in each))):
        tile = described.get(int(source))
        if names := [] if tile is None else _names(tile):
            # A tile that says what its terrain is must not be overruled by its picture's name.
            known = recognised(names[:1] if tile and "terrain" in tile.values else names, terrains)
            hints[source] = next(iter(known), names[0])
            if known:
                mapped[source] = known[hints[source]]
    draft = replace(draft, terrains=terrains, mapped=mapped, hints=hints)
    if apart := [quoted(_file_name(tileset.source)) for tileset in tilesets if tileset.source]:
        return draft.leaving_out(
            f"Tilesets in other files are not opened, so their tiles are known by number: {listed(apart)}."
        )
    return draft


def _tiles(tileset: Tileset) -> Iterable[tuple[int, Tile]]:
    return tileset.tiles.items() if isinstance(tileset.tiles, dict) else ((tile.id, tile) for tile in tileset.tiles)


def _names(tile: Tile) -> list[str]:
    values, picture = tile.values, _file_name(tile.image).rpartition(".")[0]
    names = (values.get("terrain"), tile.type, tile.class_, values.get("type"), values.get("name"), picture)
    return [name.strip() for name in names if name and name.strip()]


def _file_name(path: str) -> str:
    return re.split(r"[/\\]", path[-200:])[-1]


def _with_objects(draft: Draft, document: Map, layers: list[Layer], left: int, top: int) -> Draft:
    width, height, is_flat = max(document.tilewidth, 2), max(document.tileheight, 2), draft.grid.layout == "flat"
    pitch = max(((width if is_flat else height) // 2 * 2 + document.hexsidelength) // 2, 1)
    canvas = Canvas(draft.grid, width // 2 * 2, height // 2 * 2, pitch)
    corner = (left * pitch, top * canvas.height) if is_flat else (left * canvas.width, top * pitch)
    sites, borders, dropped = [], [], Counter[str]()
    for layer in layers:
        for shape in layer.objects:
            x, y = shape.x + layer.offsetx - corner[0], shape.y + layer.offsety - corner[1]
            if not (layer.visible and shape.visible):
                dropped[layer.name] += 1
            elif found := _borders(shape, x, y, canvas):
                borders += found
            elif (site := _site(shape, x, y, canvas)) and site.hex in draft.sources:
                sites.append(site)
            else:
                dropped[layer.name] += 1
    draft = replace(draft, sites=tuple(sites), borders=tuple(borders))
    if dropped:
        counts = listed(f"{count} on {quoted(layer)}" for layer, count in dropped.items())
        return draft.leaving_out(f"Objects that are hidden, off the map, or no site or border are left out: {counts}.")
    return draft


def _borders(shape: Shape, x: float, y: float, canvas: Canvas) -> list[Border]:
    """A road from centre to centre and a river along a side both have that side's middle as their own."""
    kinds = [kind for kind in get_args(BorderKind) if kind == (shape.type or shape.class_).strip().lower()]
    middles = ((x + (a.x + b.x) / 2, y + (a.y + b.y) / 2) for a, b in pairwise(shape.polyline))
    return [Border(*side, kind) for kind in kinds for middle in middles if (side := canvas.side_at(middle))]


def _site(shape: Shape, x: float, y: float, canvas: Canvas) -> Site | None:
    kind, text = site_named(shape.type or shape.class_), shape.text.get("text")
    name = text if isinstance(text, str) and text.strip() else shape.name
    if shape.polyline or not (kind or name):
        return None
    # A tile object hangs from its bottom left corner, and every other from its top left.
    middle = (x + shape.width / 2, y + shape.height / 2 * (-1 if shape.gid else 1))
    return Site(canvas.hex_at(middle), kind or "label", name)
