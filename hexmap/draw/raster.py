"""SVG to PNG, through typst.

typst keeps about 70 MB of each large picture that it renders, which a server cannot afford. So it runs in a process
of its own, and only one at a time.
"""

import math
import re
import subprocess
import sys
import threading
from pathlib import Path

from hexmap.refusal import Refusal

LEAST_WIDTH = 16
MOST_PIXELS = 100_000_000

_USUAL_PIXELS = 36_000_000
_VIEW_BOX = re.compile(r'<svg\b[^>]*?\bviewBox="0 0 ([\d.]+) ([\d.]+)"')
_TYPESETTER = Path(__file__).with_name("typesetter.py")
_one_at_a_time = threading.Lock()


def png(svg: str, width: int | None = None, fonts: Path | None = None) -> bytes:
    """Render one of this package's pictures, `width` pixels wide. `fonts` is a folder of fonts beyond the system's."""
    match = _VIEW_BOX.search(svg)
    if match is None:
        raise ValueError("The picture has no viewBox that starts at 0 0.")
    across, shape = float(match[1]), float(match[2]) / float(match[1])
    if width is None:
        width = round(min(max(across * 1.25, 1600), math.sqrt(_USUAL_PIXELS / shape)))
    widest = int(math.sqrt(MOST_PIXELS / shape))
    if not LEAST_WIDTH <= width <= widest:
        raise Refusal(f"This picture cannot be {width} pixels wide. Choose a width from {LEAST_WIDTH} to {widest}.")
    height = max(1, round(width * shape))
    command = [sys.executable, "-P", str(_TYPESETTER), str(width), str(height), *([str(fonts)] if fonts else [])]
    with _one_at_a_time:
        done = subprocess.run(command, input=svg.encode(), capture_output=True, check=False)
    if done.returncode != 0:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "it may have run out of memory"
        raise Refusal(f"The PNG could not be made ({reason}). Try a smaller width, or save the picture as SVG.")
    return done.stdout
