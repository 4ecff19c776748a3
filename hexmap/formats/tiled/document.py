"""What we read of a Tiled map. The records have the JSON form's shape, and the XML form is turned into them."""

from typing import Annotated, Literal, TypeVar
from xml.etree.ElementTree import Element

import msgspec
from msgspec import Meta, Struct, field

from hexmap.formats.json_document import wrong_value
from hexmap.formats.limits import too_much

Record = TypeVar("Record")

_Count = Annotated[int, Meta(ge=0, le=2**32)]
_Index = Annotated[int, Meta(ge=-(2**31), le=2**31)]
_MOST_PARTS = 80_000
_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


class Property(Struct):
    name: str = ""
    value: object = ""


class Tagged(Struct):
    properties: list[Property] | dict[str, object] = []
    """A table before Tiled 1.2."""
    type: str = ""
    class_: str = field(name="class", default="")
    """What Tiled 1.9 alone called `type`."""

    @property
    def kind(self) -> str:
        return self.type or self.class_

    @property
    def values(self) -> dict[str, str]:
        table = self.properties
        pairs = table.items() if isinstance(table, dict) else ((each.name, each.value) for each in table)
        return {name.lower(): str(value) for name, value in pairs if isinstance(value, str | int)}


class Tile(Tagged):
    id: _Count = 0
    image: str = ""


class Tileset(Struct):
    firstgid: _Count = 1
    name: str = ""
    source: str = ""
    objectalignment: str = ""
    tiles: list[Tile] | dict[int, Tile] = []


class Vertex(Struct):
    x: float = 0
    y: float = 0


class Shape(Tagged):
    name: str = ""
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    rotation: float = 0
    gid: int = 0
    visible: bool = True
    polyline: list[Vertex] = []
    polygon: list[Vertex] = []
    text: dict[str, object] = {}


class Chunk(Struct):
    x: _Index = 0
    y: _Index = 0
    width: _Count = 0
    height: _Count = 0
    data: list[int] | str = ""


class Layer(Chunk):
    type: str = ""
    name: str = ""
    visible: bool = True
    offsetx: float = 0
    offsety: float = 0
    encoding: str = "csv"
    compression: str = ""
    chunks: list[Chunk] = []
    objects: list[Shape] = []
    layers: list["Layer"] = []


class Map(Tagged):
    width: _Count = 0
    height: _Count = 0
    tilewidth: _Count = 0
    tileheight: _Count = 0
    hexsidelength: _Index = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    infinite: bool = False
    tilesets: list[Tileset] = []
    layers: list[Layer] = []


def from_xml(root: Element) -> Map:
    if sum(1 for each in root.iter() if each.tag != "tile" or "id" in each.attrib) > _MOST_PARTS:
        raise too_much("objects, layers and properties")
    tilesets = [*map(_tileset, root.findall("tileset"))]
    return _converted(_tagged(root) | {"tilesets": tilesets, "layers": _layers(root)}, Map)


def tileset_from_xml(root: Element) -> Tileset:
    return _converted(_tileset(root), Tileset)


def _converted(values: dict[str, object], record: type[Record]) -> Record:
    try:
        return msgspec.convert(values, record, strict=False)
    except msgspec.ValidationError as error:
        raise wrong_value(error) from None


def _tileset(element: Element) -> dict[str, object]:
    return {**element.attrib, "tiles": [*map(_tile, element.findall("tile"))]}


def _tagged(element: Element) -> dict[str, object]:
    properties = element.findall("properties/property")
    return {**element.attrib, "properties": {each.get("name", ""): each.get("value", each.text) for each in properties}}


def _tile(tile: Element) -> dict[str, object]:
    image = tile.find("image")
    return _tagged(tile) | {"image": "" if image is None else image.get("source", "")}


def _layers(parent: Element) -> list[dict[str, object]]:
    return [_layer(each) for each in parent if each.tag in _LAYER_TYPES]


def _layer(element: Element) -> dict[str, object]:
    layer: dict[str, object] = {**element.attrib, "type": _LAYER_TYPES[element.tag], "layers": _layers(element)}
    layer["objects"] = [_shape(each) for each in element.findall("object")]
    if (data := element.find("data")) is not None:
        chunks = [{**chunk.attrib, "data": _data(chunk)} for chunk in data.findall("chunk")]
        layer |= {**data.attrib, "data": _data(data), "chunks": chunks}
    return layer


def _data(element: Element) -> str:
    return ",".join(tile.get("gid", "0") for tile in element.findall("tile")) or element.text or ""


def _shape(element: Element) -> dict[str, object]:
    lines = {tag: _points(line) for tag in ("polyline", "polygon") if (line := element.find(tag)) is not None}
    return _tagged(element) | lines | {"text": {"text": element.findtext("text", "")}}


def _points(line: Element) -> list[dict[str, str]]:
    points = line.get("points", "").split(maxsplit=10_000)[:10_000]
    return [dict(zip("xy", point.split(","), strict=False)) for point in points]
