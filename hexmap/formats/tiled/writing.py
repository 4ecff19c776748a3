"""A map as Tiled saves one, and the picture of its tileset, which Tiled needs beside it to show anything."""

import json
from collections.abc import Iterator, Mapping
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from hexmap.formats.canvas import Canvas, Point
from hexmap.formats.own_terrains import describe
from hexmap.hexes import ROOT3, Hex
from hexmap.model import Border, HexMap

_LENGTH, _BREADTH, _SIDE = 64, 56, 32


class _Object(NamedTuple):
    kind: str
    name: str
    start: Point
    reach: Point | None = None
    """From a line's start to its end. A site has none."""


def tmx(hexmap: HexMap, picture: str) -> str:
    root = Element("map", _text(_map(hexmap) | {"infinite": 0}))
    _add_properties(root, {"name": hexmap.name})
    tileset = SubElement(root, "tileset", _text(_tileset(hexmap)))
    width, height = _picture_size(hexmap)
    SubElement(tileset, "image", source=picture, width=str(width), height=str(height))
    for id, (name, terrain) in enumerate(hexmap.terrains.items()):
        _add_properties(SubElement(tileset, "tile", id=str(id), type=name), describe(name, terrain)._asdict())
    layer = SubElement(root, "layer", _text(_ground(hexmap)))
    rows = ",\n".join(",".join(map(str, row)) for row in _gids(hexmap))
    SubElement(layer, "data", encoding="csv").text = f"\n{rows}\n"
    group = SubElement(root, "objectgroup", id="2", name="Sites and borders")
    for id, (kind, name, (x, y), reach) in enumerate(_objects(hexmap), start=1):
        shape = SubElement(group, "object", _text({"id": id, "name": name, "type": kind, "x": x, "y": y}))
        shape.append(Element("polyline", points=f"0,0 {reach[0]},{reach[1]}") if reach else Element("point"))
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def tmj(hexmap: HexMap, picture: str) -> str:
    width, height = _picture_size(hexmap)
    tiles = [
        {"id": id, "type": name, "properties": _properties(describe(name, terrain)._asdict())}
        for id, (name, terrain) in enumerate(hexmap.terrains.items())
    ]
    objects = [
        {"id": id, "name": name, "type": kind, "x": x, "y": y, "width": 0, "height": 0, "rotation": 0, "visible": True}
        | ({"polyline": [{"x": 0, "y": 0}, {"x": reach[0], "y": reach[1]}]} if reach else {"point": True})
        for id, (kind, name, (x, y), reach) in enumerate(_objects(hexmap), start=1)
    ]
    shown = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    image = {"image": picture, "imagewidth": width, "imageheight": height, "margin": 0, "spacing": 0}
    document = _map(hexmap) | {
        "type": "map",
        "infinite": False,
        "properties": _properties({"name": hexmap.name}),
        "tilesets": [_tileset(hexmap) | image | {"tiles": tiles}],
        "layers": [
            _ground(hexmap) | shown | {"type": "tilelayer", "data": [gid for row in _gids(hexmap) for gid in row]},
            {"id": 2, "name": "Sites and borders", "type": "objectgroup", "objects": objects} | shown,
        ],
    }
    return json.dumps(document, ensure_ascii=False) + "\n"


def tileset_png(hexmap: HexMap) -> bytes:
    """A strip of plain hexes, one in each terrain's colour."""
    from PIL import Image, ImageColor, ImageDraw

    canvas, strip = _canvas(hexmap), Image.new("RGBA", _picture_size(hexmap))
    end, tip, middle = _LENGTH - 1, (_LENGTH - _SIDE) // 2, _BREADTH // 2
    flat = [(0, middle), (tip, 0), (end - tip, 0), (end, middle), (end - tip, _BREADTH - 1), (tip, _BREADTH - 1)]
    corners = flat if hexmap.grid.layout == "flat" else [(y, x) for x, y in flat]
    for place, terrain in enumerate(hexmap.terrains.values()):
        edge = tuple(part * 3 // 4 for part in ImageColor.getrgb(terrain.colour))
        ImageDraw.Draw(strip).polygon([(x + place * canvas.width, y) for x, y in corners], terrain.colour, edge)
    strip.save(out := BytesIO(), "PNG")
    return out.getvalue()


def _canvas(hexmap: HexMap) -> Canvas:
    size = (_LENGTH, _BREADTH) if hexmap.grid.layout == "flat" else (_BREADTH, _LENGTH)
    return Canvas(hexmap.grid, *size, (_LENGTH + _SIDE) // 2)


def _picture_size(hexmap: HexMap) -> tuple[int, int]:
    canvas = _canvas(hexmap)
    return int(canvas.width) * len(hexmap.terrains), int(canvas.height)


def _tile_size(hexmap: HexMap) -> dict[str, object]:
    return {"tilewidth": _canvas(hexmap).width, "tileheight": _canvas(hexmap).height}


def _map(hexmap: HexMap) -> dict[str, object]:
    return {
        "version": "1.8",
        "tiledversion": "1.8.2",
        "orientation": "hexagonal",
        "renderorder": "right-down",
        "width": hexmap.columns,
        "height": hexmap.rows,
        **_tile_size(hexmap),
        "hexsidelength": _SIDE,
        "staggeraxis": "x" if hexmap.grid.layout == "flat" else "y",
        # Tiled counts from 0.
        "staggerindex": "odd" if hexmap.grid.shifted == "even" else "even",
        "nextlayerid": 3,
        "nextobjectid": len(hexmap.sites) + len(hexmap.borders) + 1,
    }


def _tileset(hexmap: HexMap) -> dict[str, object]:
    count = len(hexmap.terrains)
    return {"firstgid": 1, "name": "Terrain", **_tile_size(hexmap), "tilecount": count, "columns": count}


def _ground(hexmap: HexMap) -> dict[str, object]:
    return {"id": 1, "name": "Terrain", "width": hexmap.columns, "height": hexmap.rows}


def _gids(hexmap: HexMap) -> Iterator[list[int]]:
    gids: dict[str | None, int] = {name: gid for gid, name in enumerate(hexmap.terrains, start=1)}
    for row in range(1, hexmap.rows + 1):
        yield [gids.get(hexmap.cells.get(Hex(column, row)), 0) for column in range(1, hexmap.columns + 1)]


def _objects(hexmap: HexMap) -> Iterator[_Object]:
    canvas = _canvas(hexmap)

    def pixel(place: Point) -> Point:
        x, y = canvas.pixel(place)
        return round(x), round(y)

    for site in hexmap.sites:
        yield _Object(site.kind, site.name, pixel(hexmap.grid.centre(site.hex)))
    for border in hexmap.borders:
        start, end = map(pixel, _ends(hexmap, border))
        yield _Object(border.kind, "", start, (end[0] - start[0], end[1] - start[1]))


def _ends(hexmap: HexMap, border: Border) -> tuple[Point, Point]:
    (ax, ay), (bx, by) = hexmap.grid.centre(border.a), hexmap.grid.centre(border.b)
    if border.kind == "road":
        return (ax, ay), (bx, by)
    x, y, dx, dy = (ax + bx) / 2, (ay + by) / 2, (ay - by) / ROOT3 / 2, (bx - ax) / ROOT3 / 2
    return (x - dx, y - dy), (x + dx, y + dy)


def _text(attributes: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in attributes.items()}


def _properties(values: Mapping[str, str]) -> list[dict[str, str]]:
    return [{"name": name, "type": "string", "value": value} for name, value in values.items()]


def _add_properties(parent: Element, values: Mapping[str, str]) -> None:
    properties = SubElement(parent, "properties")
    for name, value in values.items():
        SubElement(properties, "property", name=name, value=value)
