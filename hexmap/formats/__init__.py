"""Map files, one module a format."""

from pathlib import Path

from hexmap.formats import toml_map
from hexmap.formats.draft import Draft
from hexmap.formats.text import read_text
from hexmap.hexes import Grid
from hexmap.model import HexMap
from hexmap.refusal import Refusal

__all__ = ["LARGEST_FILE", "Draft", "parse_map", "read_draft", "read_map"]

LARGEST_FILE = 20 * 1024 * 1024


def read_map(path: Path) -> HexMap:
    try:
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Name the map file inside it.")
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        raise Refusal(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise Refusal(f"{path} cannot be read ({error.strerror}). Check its name and permissions.") from None
    return parse_map(data, str(path))


def parse_map(data: bytes, name: str) -> HexMap:
    """A map whose every word maps by itself."""
    return read_draft(data, name).finished()


def read_draft(data: bytes, name: str, grid: Grid | None = None) -> Draft:
    """Read a map file's bytes. `name` is what messages call the file, and `grid` is how a spreadsheet's hexes lie."""
    if len(data) > LARGEST_FILE:
        raise Refusal(f"{name} is over the limit of {LARGEST_FILE >> 20} MB for a map. Check that it is the map file.")
    try:
        text = read_text(data)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None
    return Draft.of(toml_map.loads(text, name), name)
