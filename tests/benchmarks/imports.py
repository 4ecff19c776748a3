"""Importing each format at 50 x 50 and at 160 x 160, to show that time and memory grow in step with the hexes.

Run it as `python -m tests.benchmarks.imports`. The sizes are timed in turn, so trust the ratio and not the seconds.
"""

import gc
import random
import statistics
import time
import tracemalloc

from hexmap.formats import read_draft
from hexmap.formats.writing import write_map
from hexmap.hexes import Grid, Hex
from hexmap.model import HexMap
from hexmap.terrain import STANDARD_TERRAINS
from tests.map_files import rows, sheet_xml, wxx, wxx_xml, xlsx

SMALL, LARGE = 50, 160
MOST_GROWTH = 1.6
"""In the cost of one hex. Work that grew with the square of the hexes would give 10."""
_RUNS = 7


def files(side: int) -> dict[str, bytes]:
    dice, lines = random.Random(1), range(1, side + 1)
    cells = {Hex(column, row): dice.choice(list(STANDARD_TERRAINS)) for column in lines for row in lines}
    hexmap = HexMap("Patchwork", Grid(), side, side, cells)
    codes = [[dice.choice(("Gg", "Hh", "Ww", "Gs^Fp")) for _ in range(side + 2)] for _ in range(side + 2)]
    return {kind: write_map(hexmap, f"a{kind}").data for kind in (".tmx", ".tmj", ".txt", ".hexjson", ".csv")} | {
        ".wxx": wxx(wxx_xml([[dice.choice((0, 2)) for _ in lines] for _ in lines])),
        ".map": "\n".join(map(", ".join, codes)).encode(),
        ".xlsx": xlsx(Map=sheet_xml(rows(cells))),
    }


def seconds(data: bytes, kind: str) -> float:
    gc.collect()
    start = time.process_time()
    read_draft(data, f"a{kind}").finished()
    return time.process_time() - start


def megabytes(data: bytes, kind: str) -> float:
    """Python's own peak, which leaves out what calamine holds of a workbook."""
    tracemalloc.start()
    read_draft(data, f"a{kind}").finished()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def main() -> None:
    small, large, more_hexes = files(SMALL), files(LARGE), (LARGE / SMALL) ** 2
    print(f"Import at {SMALL} x {SMALL} and {LARGE} x {LARGE}. Growth is in the cost of one hex; 1 is in step.")
    print(f"{'format':<10}{'ms':>7}{'ms':>7}{'growth':>8}{'MB':>8}{'MB':>7}{'growth':>8}")
    over = []
    for kind in small:
        runs = [(seconds(small[kind], kind), seconds(large[kind], kind)) for _ in range(_RUNS)]
        quick, slow = (1000 * statistics.median(times) for times in zip(*runs, strict=True))
        light, heavy = megabytes(small[kind], kind), megabytes(large[kind], kind)
        growth = slow / quick / more_hexes, heavy / light / more_hexes
        print(f"{kind:<10}{quick:>7.0f}{slow:>7.0f}{growth[0]:>8.2f}{light:>8.1f}{heavy:>7.1f}{growth[1]:>8.2f}")
        if max(growth) > MOST_GROWTH:
            over.append(kind)
    if over:
        raise SystemExit(f"The cost of a hex grew more than {MOST_GROWTH} times for {', '.join(over)}.")


if __name__ == "__main__":
    main()
