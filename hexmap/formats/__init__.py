"""Map files, one module or folder a format."""

from pathlib import Path

from hexmap.formats.draft import Draft
from hexmap.formats.limits import LARGEST_FILE
from hexmap.formats.reading import read_draft
from hexmap.hexes import Grid
from hexmap.model import HexMap
from hexmap.refusal import Refusal

__all__ = ["LARGEST_FILE", "Draft", "open_draft", "parse_map", "read_draft", "read_map"]


def open_draft(path: Path, grid: Grid | None = None) -> Draft:
    try:
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Name the map file inside it.")
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        raise Refusal(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise Refusal(f"{path} cannot be read ({error.strerror}). Check its name and permissions.") from None
    return read_draft(data, str(path), grid)


def read_map(path: Path) -> HexMap:
    """A map whose every word maps by itself."""
    return open_draft(path).finished()


def parse_map(data: bytes, name: str) -> HexMap:
    return read_draft(data, name).finished()
