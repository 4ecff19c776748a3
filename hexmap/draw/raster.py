"""SVG to PNG, through typst."""

import math
import re
import tempfile
from pathlib import Path

from hexmap.refusal import Refusal

LEAST_WIDTH = 16
MOST_PIXELS = 100_000_000

_USUAL_PIXELS = 36_000_000
_VIEW_BOX = re.compile(r'<svg\b[^>]*?\bviewBox="0 0 ([\d.]+) ([\d.]+)"')
# The picture arrives as data, so nothing that a user wrote is read as markup. With no imports, nothing is fetched.
_PAGE = b"""
#let (width, height) = (sys.inputs.width, sys.inputs.height).map(pixels => int(pixels) * 1pt)
#set page(width: width, height: height, margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg), format: "svg", width: width, height: height, fit: "stretch")
"""


def png(svg: str, width: int | None = None, fonts: Path | None = None) -> bytes:
    """Render one of this package's pictures, `width` pixels wide. `fonts` is a folder of fonts beyond the system's."""
    import typst

    match = _VIEW_BOX.search(svg)
    if match is None:
        raise ValueError("The picture has no viewBox that starts at 0 0.")
    across, shape = float(match[1]), float(match[2]) / float(match[1])
    if width is None:
        width = round(min(max(across * 1.25, 1600), math.sqrt(_USUAL_PIXELS / shape)))
    widest = int(math.sqrt(MOST_PIXELS / shape))
    if not LEAST_WIDTH <= width <= widest:
        raise Refusal(f"This picture cannot be {width} pixels wide. Choose a width from {LEAST_WIDTH} to {widest}.")
    # typst may read any file under its root, so the root is an empty folder.
    with tempfile.TemporaryDirectory() as empty:
        compiler = typst.Compiler(
            _PAGE,
            root=empty,
            font_paths=[str(fonts)] if fonts else [],
            sys_inputs={"svg": svg, "width": str(width), "height": str(max(1, round(width * shape)))},
        )
        picture = compiler.compile(format="png", ppi=72)
    assert isinstance(picture, bytes)
    return picture
