"""A 20-turn time-lapse, against single PNGs of the same size.

Run it as `python -m tests.benchmarks.time_lapse`. The two are timed in turn, so trust the ratio and not the seconds.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from campaign.club import stand_ins
from campaign.club.campaign import Campaign
from campaign.club.exports import Moment, Wishes, export
from tests.conquest import campaigns

TURNS, WIDTH, ROUNDS, MOST_PNGS = 20, 1200, 3, 5


def by_command(campaign: Campaign, out: Path) -> None:
    command = [sys.executable, "-m", "campaign.cli", "export", campaign.file.path, "-o", out, "--size", str(WIDTH)]
    subprocess.run(command, check=True, capture_output=True)


def in_a_server(campaign: Campaign, out: Path) -> None:
    out.write_bytes(export(Moment(campaign), out.suffix, Wishes(size=str(WIDTH))).data)


def cost(way: Callable[[Campaign, Path], None], campaign: Campaign, out: Path) -> float:
    """Processor seconds, the typesetter's included."""
    before = sum(os.times()[:4])
    way(campaign, out)
    return sum(os.times()[:4]) - before


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, campaigns.start(Path(folder), 3, 10, 50, turns=TURNS) as campaign:
        list(stand_ins.simulate(campaign, TURNS))
        outs = [Path(folder) / name for name in ("board.png", "time-lapse.gif")]
        for words, way in (("as a command", by_command), ("in a running server", in_a_server)):
            rounds = [[cost(way, campaign, out) for out in outs] for _ in range(ROUNDS)]
            single, lapse = map(statistics.median, zip(*rounds, strict=True))
            with Image.open(outs[0]) as png, Image.open(outs[1]) as gif:
                assert (gif.width, gif.n_frames) == (png.width, TURNS + 1)
                print(
                    f"Time-lapse of {TURNS} turns, 50 x 50, {gif.width} x {gif.height}, {words}: "
                    f"{lapse / single:.1f} single PNGs ({lapse:.1f} s against {single:.1f}), "
                    f"{outs[1].stat().st_size / 1e6:.1f} MB"
                )
    print(f"  target: under {MOST_PNGS} single PNGs")


if __name__ == "__main__":
    main()
