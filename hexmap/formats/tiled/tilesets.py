"""What a map's tilesets say of each tile, whether they are inside it or in files beside it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from hexmap.formats.json_document import read_json
from hexmap.formats.limits import PIECE
from hexmap.formats.text import read_text, unwrapped
from hexmap.formats.tiled.document import Tile, Tileset, tileset_from_xml
from hexmap.formats.xml_document import read_xml
from hexmap.refusal import Refusal, listed
from hexmap.wording import quoted

Beside = Callable[[str], bytes | None]
"""Gives the bytes of a file that a map names, if it may be read."""

_MOST_OPENED = 20


class Tilesets(NamedTuple):
    sets: list[Tileset]
    tiles: dict[int, Tile]
    """By gid. A tile that has only a picture within a larger one is not listed."""
    left_out: list[str]

    def holding(self, gid: int) -> Tileset | None:
        return max((each for each in self.sets if each.firstgid <= gid), key=lambda each: each.firstgid, default=None)


def gathered(listed_in_map: list[Tileset], beside: Beside | None) -> Tilesets:
    sets, missing, left_out = [each for each in listed_in_map if not each.source], [], []
    for count, named in enumerate(each for each in listed_in_map if each.source):
        name, data = quoted(file_name(named.source)), beside(named.source) if beside and count < _MOST_OPENED else None
        sets.append(named)
        try:
            if data is None:
                missing.append(name)
            else:
                sets[-1] = replace(_read(data), firstgid=named.firstgid)
        except Refusal as refusal:
            left_out.append(f"The tileset {name} cannot be read, so its tiles are known by number. {refusal}")
    if missing:
        why = "are not in the map's folder" if beside else "are in other files"
        left_out.append(f"These tilesets {why}, so their tiles are known by number: {listed(missing)}.")
    tiles = {each.firstgid + id: tile for each in sets for id, tile in _by_id(each).items()}
    return Tilesets(sets, tiles, left_out)


def tile_names(tile: Tile) -> list[str]:
    """All that might say what it is, the surest first."""
    values, picture = tile.values, file_name(tile.image).rpartition(".")[0]
    names = (values.get("terrain"), tile.kind, values.get("type"), values.get("name"), picture)
    return [name.strip() for name in names if name and name.strip()]


def file_name(path: str) -> str:
    return re.split(r"[/\\]", path[-200:])[-1]


def _by_id(tileset: Tileset) -> dict[int, Tile]:
    return tileset.tiles if isinstance(tileset.tiles, dict) else {tile.id: tile for tile in tileset.tiles}


def _read(data: bytes) -> Tileset:
    text = unwrapped(read_text(data)).lstrip()
    if text.startswith("{"):
        return read_json(text, Tileset)
    return tileset_from_xml(
        read_xml((text[start : start + PIECE] for start in range(0, len(text), PIECE)), _check_root)
    )


def _check_root(tag: str, attributes: dict[str, str]) -> None:
    if tag != "tileset":
        raise Refusal(f"It holds {quoted(tag)}, and is not a tileset.")
