"""How much a map file may hold. Each limit is checked before the work that it bounds is done."""

import gzip
import zlib
from collections.abc import Iterator
from io import BytesIO

from hexmap.model import MOST_HEXES_A_SIDE
from hexmap.refusal import Refusal

LARGEST_FILE = 20 * 1024 * 1024
LARGEST_UNPACKED = 200 * 1024 * 1024
DEEPEST = 64
PIECE = 1024 * 1024
_MOST_LINES = 3_000_000

SIZE_LIMIT = f"the limit of {MOST_HEXES_A_SIDE} x {MOST_HEXES_A_SIDE} hexes"
UNPACKS_TOO_FAR = (
    f"This unpacks to more than the limit of {LARGEST_UNPACKED >> 20} MB. Check that it is the right file."
)
NESTS_TOO_DEEP = f"This is nested deeper than the limit of {DEEPEST} levels. Check that it is the right file."
SAVE_AGAIN = "The file is cut short or damaged. Save or download it again."


def check_size(columns: int, rows: int) -> None:
    if max(columns, rows) > MOST_HEXES_A_SIDE:
        raise Refusal(f"This map is {columns} x {rows}, which is over {SIZE_LIMIT}. Trim it.")
    if min(columns, rows) < 1:
        raise Refusal("This map has no hexes. Draw some, and save it again.")


def too_much(what: str) -> Refusal:
    return Refusal(f"This holds more {what} than a roster, or a map within {SIZE_LIMIT}, needs. Trim it.")


def gunzipped(data: bytes) -> Iterator[bytes]:
    """The contents in pieces. A first pass keeps nothing, so that a bomb or a cut file costs no memory."""
    size = lines = 0
    for piece in _pieces(data):
        size += len(piece)
        lines += piece.count(b"\n") if lines <= _MOST_LINES else 0
        if size > LARGEST_UNPACKED:
            raise Refusal(UNPACKS_TOO_FAR)
    if lines > _MOST_LINES:
        raise too_much("lines")
    return _pieces(data)


def _pieces(data: bytes) -> Iterator[bytes]:
    try:
        with gzip.open(BytesIO(data)) as file:
            while piece := file.read(PIECE):
                yield piece
    except (OSError, EOFError, zlib.error):
        raise Refusal(f"This cannot be unpacked. {SAVE_AGAIN}") from None
