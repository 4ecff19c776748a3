"""A `.rosz`, which is a zip file of one roster."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import PurePosixPath

from hexmap.formats.limits import LARGEST_UNPACKED, PIECE, SAVE_AGAIN, UNPACKS_TOO_FAR
from hexmap.refusal import Refusal

_MOST_MEMBERS = 2000


def only_member(data: bytes) -> zipfile.ZipInfo | None:
    """None for a workbook, which is a zip file too."""
    if data.count(b"PK\x01\x02") > _MOST_MEMBERS:
        raise Refusal(f"This zip file is over the limit of {_MOST_MEMBERS} files. Unzip it, and give the roster.")
    with _opened(data) as archive:
        members = archive.infolist()
    if sum(member.file_size for member in members) > LARGEST_UNPACKED:
        raise Refusal(UNPACKS_TOO_FAR)
    if any(member.filename.lower().endswith("workbook.xml") for member in members):
        return None
    # A Mac adds a hidden twin of each file.
    files = [each for each in members if each.file_size and not PurePosixPath(each.filename).name.startswith(".")]
    found = [each for each in files if each.filename.lower().endswith(".ros")] or files
    if len(found) != 1:
        raise Refusal(f"This zip file holds {len(found)} files, not one roster. Unzip it, and give the roster.")
    # The other methods cannot be unpacked a piece at a time.
    if found[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or found[0].flag_bits & 1:
        raise Refusal("This zip file has a password or an unusual packing. Unzip it, and give the roster.")
    return found[0]


def unpacked(data: bytes, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """zipfile stops at the size that the member declares."""
    with _opened(data) as archive, archive.open(member) as file:
        while piece := file.read(PIECE):
            yield piece


@contextmanager
def _opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError):
        raise Refusal(f"This cannot be unpacked. {SAVE_AGAIN}") from None
