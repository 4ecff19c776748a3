"""Importing each format at 50 x 50 and at 160 x 160, to show that its cost grows in step with the hexes."""

import random
import tracemalloc
from functools import partial

from hexmap.formats import read_draft
from hexmap.formats.writing import write_map
from hexmap.hexes import Grid, Hex
from hexmap.model import HexMap
from hexmap.terrain import STANDARD_TERRAINS
from tests.benchmarks.timing import at_most, in_turn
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


def read(data: bytes, kind: str) -> None:
    read_draft(data, f"a{kind}").finished()


def megabytes(data: bytes, kind: str) -> float:
    """Python's own peak, which leaves out what calamine holds of a workbook."""
    tracemalloc.start()
    read(data, kind)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def main() -> None:
    small, large, more_hexes = files(SMALL), files(LARGE), (LARGE / SMALL) ** 2
    for kind in small:
        quick, slow = in_turn(_RUNS, partial(read, small[kind], kind), partial(read, large[kind], kind))
        light, heavy = megabytes(small[kind], kind), megabytes(large[kind], kind)
        growth = max(slow / quick, heavy / light) / more_hexes
        detail = f"{quick * 1000:.0f} and {slow * 1000:.0f} ms, {light:.1f} and {heavy:.1f} MB"
        at_most(f"importing {kind}, a hex's cost at large against usual", growth, MOST_GROWTH, "times", detail)
