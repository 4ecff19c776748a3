"""A whole turn played by stand-ins and stored, on 50 x 50 with ten seats.

Run it as `python -m tests.benchmarks.turns`.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from campaign.club.campaign import Campaign
from campaign.club.founding import Plan, Player, found
from campaign.club.stand_ins import play_turn
from hexmap.generate import generate

TURNS = 20
MOST_SECONDS = 1
FACTIONS = ("dwarves", "wood-elves", "lizardmen", "skaven", "chaos", "night-goblins", "", "", "", "")


def found_ten_seats(path: Path) -> None:
    players = [Player(f"Seat {number}", faction) for number, faction in enumerate(FACTIONS, start=1)]
    found(path, Plan(players, map=generate(50, 50, len(players), 1), seed=1, turns=TURNS + 1, auto_setup=True))


def time_turns(path: Path) -> list[tuple[float, float]]:
    """Each turn's seconds on the clock and on the processor. The first also reads the map and builds its graph."""
    times = []
    with Campaign(path) as campaign:
        for _ in range(TURNS):
            clock, processor = time.perf_counter(), time.process_time()
            play_turn(campaign)
            times.append((time.perf_counter() - clock, time.process_time() - processor))
    return times


def time_status(path: Path) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "campaign.cli", "status", path], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        found_ten_seats(path := Path(folder) / "bench.hexmarch")
        clock, processor = zip(*time_turns(path), strict=True)
        status = statistics.median(time_status(path) for _ in range(5))
        megabytes = path.stat().st_size / 1e6
    print(
        f"A turn by stand-ins, stored, 50 x 50 with ten seats: median {statistics.median(clock):.2f} s and worst "
        f"{max(clock):.2f} s of {TURNS} (processor: {statistics.median(processor):.2f} s and {max(processor):.2f} s)"
    )
    print(f"  target: under {MOST_SECONDS} s")
    print(f"  afterwards the file is {megabytes:.1f} MB, and hexmarch status takes {status:.2f} s")


if __name__ == "__main__":
    main()
