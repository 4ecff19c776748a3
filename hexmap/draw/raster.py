"""Pictures in pixels."""

import math
import re
from pathlib import Path

from hexmap.draw.palette import PAPER
from hexmap.draw.press import Page, Placed, typeset
from hexmap.refusal import Refusal

LEAST_WIDTH = 16
MOST_PIXELS = 100_000_000
USUAL_PIXELS = 36_000_000
LONGEST_SIDE = 30_000

_VIEW_BOX = re.compile(r'<svg\b[^>]*?\bviewBox="0 0 ([\d.]+) ([\d.]+)"')


def png(
    svg: str,
    width: int | None = None,
    fonts: Path | None = None,
    *,
    height: int | None = None,
    most: int = MOST_PIXELS,
    paper: str = PAPER,
) -> bytes:
    """Render one of this package's pictures, `width` pixels wide. Given a height too, it is centred on `paper`."""
    across, down = view_box(svg)
    if width is None:
        width = int(min(max(across * 1.25, 1600), _widest(down / across, min(most, USUAL_PIXELS))))
    size = checked_size(down / across, width, height, most)
    return typeset("png", [fitted(svg, *size, paper if height else "")], fonts)[0]


def view_box(svg: str) -> tuple[float, float]:
    match = _VIEW_BOX.search(svg)
    if match is None:
        raise ValueError("The picture has no viewBox that starts at 0 0.")
    return float(match[1]), float(match[2])


def checked_size(shape: float, width: int, height: int | None, most: int) -> tuple[int, int]:
    """`shape` is the picture's height over its width, which decides a height that is not given."""
    limit = f"The limit is {most / 1e6:.3g} million pixels."
    if height is None:
        widest = _widest(shape, most)
        if not LEAST_WIDTH <= width <= widest:
            raise Refusal(
                f"This picture cannot be {width} pixels wide. {limit} Choose a width from {LEAST_WIDTH} to {widest}."
            )
        return width, max(1, round(width * shape))
    if min(width, height) < LEAST_WIDTH or max(width, height) > LONGEST_SIDE or width * height > most:
        raise Refusal(
            f"This picture cannot be {width} x {height} pixels. {limit} "
            f"Choose a size within that, with sides from {LEAST_WIDTH} to {LONGEST_SIDE}."
        )
    return width, height


def fitted(svg: str, width: int, height: int, paper: str = "") -> Page:
    """A page with a picture as large as fits. One that is within a pixel of filling it does, to leave no seam."""
    across, down = view_box(svg)
    scale = min(width / across, height / down)
    if abs(width * down / across - height) <= 1:
        return Page(width, height, [Placed(svg, 0, 0, width, height)], paper)
    across, down = across * scale, down * scale
    return Page(width, height, [Placed(svg, (width - across) / 2, (height - down) / 2, across, down)], paper)


def _widest(shape: float, most: int) -> int:
    return int(min(math.sqrt(most / shape), LONGEST_SIDE, LONGEST_SIDE / shape))
