"""Drawing a board in a running program, against the plain baseline."""

import gzip
import random
from dataclasses import replace
from functools import partial

from hexmap.draw import SIZE, pins_svg, terrain_svg
from hexmap.generate import generate
from hexmap.heraldry import COLOURS, EMBLEMS
from hexmap.hexes import Hex
from hexmap.model import HexMap
from hexmap.scene import Arrow, Banner, BattleMark, PinMark, Scene, SettlementMark
from tests.benchmarks.plain import Cell, plain
from tests.benchmarks.timing import against, at_least, at_most, in_turn


def busy_scene(hexmap: HexMap) -> Scene:
    """Ten seats in mid-campaign: 40 settlements, 40 pins, 30 arrows and 3 battles."""
    chance = random.Random(1)
    land = [hex for hex in sorted(hexmap.cells) if hexmap.terrain(hex).cost is not None]
    free = iter(chance.sample(land, 80))

    def march(end: Hex) -> tuple[Hex, ...]:
        path = [end]
        for _ in range(3):
            ways = [hex for hex in hexmap.neighbours(path[0]) if hexmap.terrain(hex).cost is not None] or [path[0]]
            path.insert(0, max(chance.sample(ways, len(ways)), key=lambda hex: hexmap.grid.distance(hex, end)))
        return tuple(path)

    def name() -> str:
        start = chance.choice(["Ash", "Bram", "Cold", "Dun", "Elder", "Fen", "Grim", "Harrow", "Iron", "Kings"])
        return start + chance.choice(["ford", "wick", "holm", "stead", "bury", "gate", "mere"])

    banners = [Banner(f"House {name()}", colour, emblem) for colour, emblem in zip(COLOURS, EMBLEMS, strict=False)]
    levels = ("capital", "city", "town", "village")
    settlements = [SettlementMark(next(free), banner, name(), level) for level in levels for banner in banners]
    pins = [PinMark(f"army-{n}", next(free), banners[n % 10], f"Host of {name()}") for n in range(27)]
    arrows = [Arrow(march(pin.hex), pin.banner, faded=n % 2 == 0) for n, pin in enumerate(pins)]
    pins += [PinMark(f"guard-{n}", s.hex, s.banner, "Garrison", "garrison") for n, s in enumerate(settlements[:10])]
    battles = []
    for n, defender in enumerate((pins[0], pins[1], pins[-1])):
        pins.append(PinMark(f"charger-{n}", defender.hex, banners[n + 4], f"Riders of {name()}"))
        arrows.append(Arrow(march(defender.hex), banners[n + 4], "charge"))
        battles.append(BattleMark(f"battle-{n}", defender.hex, f"The battle of {name()}"))
    marks = map(tuple, (banners, settlements, pins, arrows, battles))
    return Scene(hexmap, "The War of Ten Banners", "Turn 7, Combat", "", *marks)


def cells(hexmap: HexMap) -> list[Cell]:
    """What the plain baseline draws."""
    centres = {hex: hexmap.grid.centre(hex) for hex in hexmap.cells}
    return [
        (round(x * SIZE, 1), round(y * SIZE, 1), hexmap.terrain(hex).colour, hexmap.label(hex))
        for hex, (x, y) in centres.items()
    ]


def gzipped(*texts: str) -> float:
    """In kilobytes."""
    return sum(len(gzip.compress(text.encode(), 6)) for text in texts) / 1000


def board(scene: Scene) -> list[str]:
    # Caches are keyed by the map's identity, so a copy of the map finds them cold.
    cold = replace(scene, map=replace(scene.map))
    return [terrain_svg(cold.map), pins_svg(cold)]


def main() -> None:
    scene = busy_scene(generate(50, 50, 10, 1))
    ours, theirs = in_turn(11, partial(board, scene), lambda: plain(cells(scene.map)))
    at_least("drawing a busy board, usual", theirs / ours, 3, "times as fast", against(ours, theirs))
    at_most("that board, gzipped", gzipped(*board(scene)), 40, "KB")
