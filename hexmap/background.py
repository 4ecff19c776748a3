"""A picture behind a map's grid: a scan, a photograph or a painting."""

import hashlib
import io
import warnings
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from hexmap.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_UPLOAD = 20 * 1024 * 1024
MOST_PIXELS = 50_000_000
LONGEST_SIDE = 4096
FURTHEST = 10_000
"""In hex sides: how large a picture may be drawn, and how far from the grid's corner."""

# Small enough that the largest map's file, with the picture in base64, is still under the limit for an upload.
_LARGEST_KEPT = 6 * 1024 * 1024
_FORMATS = ("PNG", "JPEG", "WEBP")
_PAPER = "#f6efdc"


@dataclass(frozen=True)
class Picture:
    """Always a plain JPEG, which every browser and the typesetter can show."""

    jpeg: bytes = field(repr=False)

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(self.jpeg).hexdigest()


class Background(NamedTuple):
    """Lengths are in hex sides, from the grid's top left corner."""

    picture: Picture
    left: float
    top: float
    width: float
    height: float
    opacity: float = 1.0


def read_picture(data: bytes, name: str) -> Picture:
    """Check someone's picture, and keep only its pixels. `name` is what messages call it.

    One that is already in the kept form is left as it is, so that saving a map again neither blurs nor renames it.
    """
    from PIL import Image, UnidentifiedImageError

    if len(data) > LARGEST_UPLOAD:
        raise Refusal(f"{name} is over the limit of {LARGEST_UPLOAD >> 20} MB for a picture. Save a smaller copy.")
    too_large = Refusal(f"{name} is over the limit of {MOST_PIXELS // 10**6} million pixels. Save a smaller copy.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            image.load()
            return Picture(data if _is_kept_form(image, data) else _encoded(_flattened(image)))
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Refusal(f"{name} is not a PNG, JPEG or WebP picture. Save it as one of those, and try again.") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise Refusal(f"{name} is damaged or cut short. Save the picture again, and try that copy.") from None


def _is_kept_form(image: "Image", data: bytes) -> bool:
    segments = [(name, len(body)) for name, body in getattr(image, "applist", ())]
    plain = image.format == "JPEG" and image.mode == "RGB" and segments == [("APP0", 14)]
    small = max(image.size) <= LONGEST_SIDE and len(data) <= _LARGEST_KEPT
    return plain and small and data.endswith(b"\xff\xd9") and data.count(b"\xff\xd9") == 1


def _flattened(image: "Image") -> "Image":
    """Upright, no larger than is kept, on paper where it is see-through, and without the camera's notes."""
    from PIL import Image, ImageOps

    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        # A scanner's 16-bit greys would otherwise be clipped to white.
        image = image.point(lambda grey: grey / 256).convert("L")
    if image.mode not in ("RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    flat = Image.new("RGB", image.size, _PAPER)
    flat.paste(image, mask=image if image.mode == "RGBA" else None)
    return flat


def _encoded(image: "Image") -> bytes:
    while True:
        image.save(out := io.BytesIO(), "JPEG", quality=86, subsampling=0)
        if out.tell() <= _LARGEST_KEPT:
            return out.getvalue()
        image.thumbnail((max(image.size) * 3 // 4,) * 2)
