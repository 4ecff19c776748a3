"""A run of boards that share their ground, so that the land is drawn once a map and not once a turn."""

import io
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexmap.draw.palette import PAPER
from hexmap.draw.press import typeset
from hexmap.draw.raster import checked_size, fitted
from hexmap.draw.snapshot import WHOLE, Framing, Plate
from hexmap.draw.thrift import BLANK
from hexmap.model import HexMap
from hexmap.scene import Scene

if TYPE_CHECKING:
    from PIL.Image import Image

USUAL_WIDTH = 1200
MOST_FRAME_PIXELS = 8_000_000
MOST_PIXELS_IN_ALL = 150_000_000

_MILLISECONDS = 1100
_LAST_MILLISECONDS = 4000
_COLOURS_OF_LAND = 150
# One of the 256 stays free, to mark the pixels that a frame leaves as they were.
_COLOURS_OF_PIECES = 105


class Run(NamedTuple):
    """Scenes that follow each other on one map, as SVG."""

    ground: str
    pieces: list[str]
    size: tuple[float, float]


def runs(scenes: Sequence[Scene], framing: Framing = WHOLE) -> Iterator[Run]:
    start = 0
    for end in range(1, len(scenes) + 1):
        if end == len(scenes) or not _same_land(scenes[start].map, scenes[end].map):
            plate = Plate(scenes[start:end], framing)
            yield Run(plate.ground_svg(), [plate.pieces_svg(scene) for scene in scenes[start:end]], plate.size)
            start = end


def gif(
    scenes: Sequence[Scene],
    framing: Framing = WHOLE,
    width: int | None = None,
    fonts: Path | None = None,
    *,
    height: int | None = None,
) -> bytes:
    """A frame for each scene. They have the last one's shape, and an earlier map of another shape is centred."""
    across, down = Plate(scenes[-1:], framing).size
    most = min(MOST_FRAME_PIXELS, MOST_PIXELS_IN_ALL // len(scenes))
    if width is not None:
        checked_size(down / across, width, height, most)
    drawn = list(runs(scenes, framing))
    shape = drawn[-1].size[1] / drawn[-1].size[0]
    size = checked_size(shape, width or min(USUAL_WIDTH, int(math.sqrt(most / shape))), height, most)
    pages = []
    for run in drawn:
        pages.append(fitted(run.ground, *size, BLANK if framing.save_ink else PAPER))
        pages += (fitted(svg, *size) for svg in run.pieces)
    rendered = iter(typeset("png", pages, fonts))
    frames = [frame for run in drawn for frame in _frames(next(rendered), [next(rendered) for _ in run.pieces])]
    pauses = [_MILLISECONDS] * (len(frames) - 1) + [_LAST_MILLISECONDS]
    frames[0].save(out := io.BytesIO(), "GIF", save_all=True, append_images=frames[1:], duration=pauses, loop=0)
    return out.getvalue()


def _frames(ground: bytes, layers: Sequence[bytes]) -> Iterator["Image"]:
    """One palette and no dithering, so that the land does not shimmer and each frame stores only what moved."""
    from PIL import Image

    land = Image.open(io.BytesIO(ground)).convert("RGB")

    def frame(layer: bytes) -> Image.Image:
        whole, pieces = land.copy(), Image.open(io.BytesIO(layer)).convert("RGBA")
        whole.paste(pieces, mask=pieces)
        return whole

    # Median cut is true to wide washes, and an octree keeps the few pixels of each seat's own colour.
    sample = land.resize((min(land.width, 300), min(land.height, 300)), Image.Resampling.NEAREST)
    washes = sample.quantize(_COLOURS_OF_LAND, Image.Quantize.MEDIANCUT).getpalette() or []
    details = frame(layers[-1]).quantize(_COLOURS_OF_PIECES, Image.Quantize.FASTOCTREE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in dict.fromkeys(_triples(washes + details)) for part in colour])
    for layer in layers:
        yield frame(layer).quantize(palette=palette, dither=Image.Dither.NONE)


def _triples(parts: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    return zip(parts[0::3], parts[1::3], parts[2::3], strict=True)


def _same_land(a: HexMap, b: HexMap) -> bool:
    """By value, since a rule set with no map of its own lays one out for each scene."""
    fields = ("grid", "columns", "rows", "cells", "terrains", "sites", "borders", "background")
    return a is b or all(getattr(a, field) == getattr(b, field) for field in fields)
