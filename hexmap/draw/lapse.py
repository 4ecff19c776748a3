"""A run of boards that share their ground, so that the land is drawn once a map and not once a turn."""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexmap.clusters import steadied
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

# In pixels to one of the map's units. Below this a pin's caption is a smudge.
_LEAST_FOR_CAPTIONS = 0.65
_MILLISECONDS = 1100
_LAST_MILLISECONDS = 4000
_COLOURS_OF_LAND = 150
# One of the 256 stays free, to mark the pixels that a frame leaves as they were.
_COLOURS_OF_PIECES = 105


class Run(NamedTuple):
    """Scenes that follow each other on one map, as SVG."""

    ground: str
    pieces: list[str]
    upper: float
    """The share of the height that the pieces can reach."""


def runs(scenes: Sequence[Scene], framing: Framing = WHOLE) -> Iterator[Run]:
    for run in _by_map(scenes):
        plate = Plate(run, framing)
        yield Run(plate.ground_svg(), [plate.pieces_svg(scene) for scene in run], plate.upper)


def gif(
    scenes: Sequence[Scene],
    framing: Framing = WHOLE,
    width: int | None = None,
    fonts: Path | None = None,
    *,
    height: int | None = None,
) -> bytes:
    """A frame for each scene. They have the last one's shape, and an earlier map of another shape is centred."""
    scenes = steadied(scenes)
    scenes = [_uncluttered(scene) for scene in scenes]
    across, down = Plate(_by_map(scenes)[-1], framing).size
    most = min(MOST_FRAME_PIXELS, MOST_PIXELS_IN_ALL // len(scenes))
    usual = min(USUAL_WIDTH, int(math.sqrt(most * across / down)))
    size = checked_size(down / across, usual if width is None else width, height, most)
    if min(size[0] / across, size[1] / down) < _LEAST_FOR_CAPTIONS:
        scenes = [replace(scene, pins=tuple(pin._replace(caption="") for pin in scene.pins)) for scene in scenes]
    drawn = list(runs(scenes, framing))
    pages = []
    for run in drawn:
        pages.append(fitted(run.ground, *size, BLANK if framing.save_ink else PAPER))
        for page in (fitted(svg, *size) for svg in run.pieces):
            pages.append(page._replace(height=math.ceil(page.pictures[0].y + page.pictures[0].height * run.upper)))
    rendered = iter(typeset("png", pages, fonts))
    frames = [frame for run in drawn for frame in _frames(next(rendered), [next(rendered) for _ in run.pieces])]
    pauses = [_MILLISECONDS] * (len(frames) - 1) + [_LAST_MILLISECONDS]
    frames[0].save(out := io.BytesIO(), "GIF", save_all=True, append_images=frames[1:], duration=pauses, loop=0)
    return out.getvalue()


def _uncluttered(scene: Scene) -> Scene:
    """Last turn's arrows were in the frame before."""
    return replace(scene, arrows=tuple(arrow for arrow in scene.arrows if not arrow.faded))


def _frames(ground: bytes, layers: Sequence[bytes]) -> Iterator["Image"]:
    """One palette and no dithering, so that the land does not shimmer and each frame stores only what moved."""
    from PIL import Image

    land = Image.open(io.BytesIO(ground)).convert("RGB")

    def frame(layer: bytes) -> Image.Image:
        whole, pieces = land.copy(), Image.open(io.BytesIO(layer))
        whole.paste(pieces, (0, 0), pieces)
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


def _by_map(scenes: Sequence[Scene]) -> list[list[Scene]]:
    found: list[list[Scene]] = []
    for scene in scenes:
        if not found or not _same_land(found[-1][0].map, scene.map):
            found.append([])
        found[-1].append(scene)
    return found


def _same_land(a: HexMap, b: HexMap) -> bool:
    """By value, since a rule set with no map of its own lays one out for each scene."""
    fields = ("grid", "columns", "rows", "cells", "terrains", "sites", "borders", "background")
    return a is b or all(getattr(a, field) == getattr(b, field) for field in fields)
