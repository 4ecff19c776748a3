"""The shape of the country: its sea, lakes and mountain ranges, and the height of every hex."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from hexmap.generate.lattice import Lattice, Point
from hexmap.generate.noise import noise

_LAND_A_RANGE = 260
_LAND_A_LAKE = 650


@dataclass(frozen=True)
class Relief:
    land: list[int]
    to_water: list[int]
    ruggedness: list[float]
    """Greatest on the crest of a range."""
    height: list[float]


def shape(lattice: Lattice, dice: Random, sea_share: float) -> Relief:
    water = _sea(lattice, dice, sea_share)
    to_sea = lattice.steps_from(water)
    to_crest = lattice.steps_from(_crests(lattice, dice, to_sea))
    water |= _lakes(lattice, dice, to_sea, to_crest)
    to_water = lattice.steps_from(water)
    crags, downs = noise(lattice, dice, 4, finest=2), noise(lattice, dice, 7)
    ruggedness = [max(0.95 * crags[i] - to_crest[i], 1.7 * downs[i] - 3.6) for i in lattice.all]
    # Land climbs all the way from the water to the crests, which leaves rivers no basin to be trapped in.
    height = [
        to_water[i] * (0.25 + 9 / (to_water[i] + to_crest[i] + 1)) + 0.5 * (downs[i] + crags[i]) for i in lattice.all
    ]
    return Relief([i for i in lattice.all if i not in water], to_water, ruggedness, height)


def _sea(lattice: Lattice, dice: Random, share: float) -> set[int]:
    """The sea comes in from two to four edges, and the land runs off the others."""
    span = math.sqrt(lattice.width * lattice.height)
    edges = dice.sample(range(4), dice.choice((2, 3, 3, 4)))
    rise = noise(lattice, dice, span / 3.5, roughness=0.62)
    for i, (x, y) in enumerate(lattice.points):
        inland = (x, y, lattice.width - x, lattice.height - y)
        for edge in edges:
            shelf = max(0.0, 1 - inland[edge] / (0.3 * span))
            rise[i] -= 2.1 * shelf * shelf
    low = sorted(lattice.all, key=rise.__getitem__)[: max(3, round(share * len(rise)))]
    pools = sorted(lattice.patches(low), key=len, reverse=True)
    return {i for pool in pools if len(pool) > 2 or pool is pools[0] for i in pool}


def _crests(lattice: Lattice, dice: Random, to_sea: list[int]) -> list[int]:
    """The spines of the ranges. They share a grain, and keep apart so that there are ways between them."""
    inland = [i for i in lattice.all if to_sea[i] > 3] or [max(lattice.all, key=to_sea.__getitem__)]
    wanted = max(1, sum(steps > 0 for steps in to_sea) / _LAND_A_RANGE) * 15
    longest = min(22, math.sqrt(len(to_sea)) / 3)
    grain = _turned((1, 0), dice.uniform(-4, 4))
    crests: list[int] = []
    crowded: set[int] = set()
    for origin in dice.sample(inland, min(len(inland), round(wanted))):
        heading = _turned(grain, dice.uniform(-0.9, 0.9))
        spine: list[int] = []
        for way in (heading, (-heading[0], -heading[1])):
            for i in _wander(lattice, dice, origin, way, round(longest * dice.uniform(0.5, 1))):
                if i in crowded or to_sea[i] < 2:
                    break
                spine.append(i)
        if len(spine) >= longest * 0.7:
            crests += spine
            crowded.update(near for i in spine for near in lattice.within(i, 7))
        if len(crests) >= wanted:
            break
    return crests or inland[:1]


def _wander(lattice: Lattice, dice: Random, origin: int, heading: Point, steps: int) -> Iterator[int]:
    x, y = lattice.points[origin]
    bend = 0.0
    for _ in range(steps):
        if (here := lattice.at(x, y)) is None:
            return
        yield here
        bend = 0.7 * bend + dice.uniform(-0.2, 0.2)
        heading = _turned(heading, bend)
        x, y = x + 0.9 * heading[0], y + 0.9 * heading[1]


def _turned(heading: Point, lean: float) -> Point:
    x, y = heading[0] - lean * heading[1], heading[1] + lean * heading[0]
    length = math.sqrt(x * x + y * y)
    return x / length, y / length


def _lakes(lattice: Lattice, dice: Random, to_sea: list[int], to_crest: list[int]) -> set[int]:
    """Lakes lie in the low ground between ranges, far from the sea."""
    basins = [i for i in lattice.all if to_sea[i] > 8 and to_crest[i] > 3]
    dice.shuffle(basins)
    water: set[int] = set()
    for deepest in lattice.spaced(basins, 16, round(len(to_sea) / _LAND_A_LAKE / 1.6)):
        lake = [deepest]
        for _ in range(dice.randint(5, 16)):
            shore = dice.choice(lattice.near[dice.choice(lake[-3:])])
            if to_crest[shore] > 2:
                lake.append(shore)
        water.update(lake)
    return water
