"""A 20-turn time-lapse, against single PNGs of the same size.

Run it as `python -m tests.benchmarks.time_lapse`. The two are timed in turn, so trust the ratio and not the seconds.
"""

import io
import os
import statistics
import tempfile
from pathlib import Path

from PIL import Image

from campaign.club import stand_ins
from campaign.club.exports import Moment, Wishes, export
from tests.conquest import campaigns

TURNS, MOST_PNGS, ROUNDS = 20, 5, 3


def cost(moment: Moment, suffix: str, width: int) -> tuple[float, bytes]:
    """Processor seconds, the typesetter's included, from reading the campaign to the file's bytes."""
    before = sum(os.times()[:4])
    data = export(moment, suffix, Wishes(size=str(width))).data
    return sum(os.times()[:4]) - before, data


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, campaigns.start(Path(folder), 3, 10, 50, turns=TURNS) as campaign:
        list(stand_ins.simulate(campaign, TURNS))
        for width in (1200, 2000):
            rounds = [[cost(Moment(campaign), kind, width) for kind in (".png", ".gif")] for _ in range(ROUNDS)]
            single, lapse = (statistics.median(seconds for seconds, _ in each) for each in zip(*rounds, strict=True))
            png, gif = (Image.open(io.BytesIO(data)) for _, data in rounds[-1])
            assert (gif.size, gif.n_frames) == (png.size, TURNS + 1)
            print(
                f"Time-lapse of {TURNS} turns, 50 x 50, {gif.width} x {gif.height}: {lapse / single:.1f} single PNGs "
                f"({lapse:.1f} s against {single:.1f}), {len(rounds[-1][1][1]) / 1e6:.1f} MB"
            )
    print(f"  target: under {MOST_PNGS} single PNGs")


if __name__ == "__main__":
    main()
