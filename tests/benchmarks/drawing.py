"""Drawing a board, against the plain way of a polygon and a label for each hex.

Run it as `python -m tests.benchmarks.drawing`. The two are timed in turn, so trust the ratio and not the seconds.
"""

import gc
import gzip
import random
import statistics
import time
from collections.abc import Callable
from dataclasses import replace

import svgwrite

from hexmap.draw import SIZE, extent, pins_svg, terrain_svg
from hexmap.generate import generate
from hexmap.heraldry import COLOURS, EMBLEMS
from hexmap.hexes import Hex
from hexmap.model import HexMap
from hexmap.scene import Arrow, Banner, BattleMark, PinMark, Scene, SettlementMark

LEAST_RATIO = 3
MOST_KILOBYTES = 40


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


def plain(scene: Scene) -> list[str]:
    hexmap = scene.map
    drawing = svgwrite.Drawing(size=extent(hexmap), debug=False)
    corners = [(30, 0), (15, 26), (-15, 26), (-30, 0), (-15, -26), (15, -26)]
    for hex in hexmap.cells:
        x, y = (round(value * SIZE, 1) for value in hexmap.grid.centre(hex))
        points = [(round(x + dx, 1), round(y + dy, 1)) for dx, dy in corners]
        drawing.add(drawing.polygon(points, fill=hexmap.terrain(hex).colour, stroke="grey"))
        drawing.add(drawing.text(hexmap.label(hex), insert=(x, y), font_size=8, text_anchor="middle"))
    return [drawing.tostring()]


def board(scene: Scene) -> list[str]:
    # Caches are keyed by the map's identity, so a copy of the map finds them cold.
    cold = replace(scene, map=replace(scene.map))
    return [terrain_svg(cold.map), pins_svg(cold)]


def measure(scene: Scene, rounds: int) -> list[tuple[float, float]]:
    """Median seconds and gzipped kilobytes, for the plain way and then for the board."""
    ways: list[Callable[[Scene], list[str]]] = [plain, board]
    seconds: list[list[float]] = [[], []]
    for _ in range(rounds):
        for way, times in zip(ways, seconds, strict=True):
            gc.collect()
            start = time.process_time()
            way(scene)
            times.append(time.process_time() - start)
    sizes = [sum(len(gzip.compress(layer.encode(), 6)) for layer in way(scene)) / 1000 for way in ways]
    return list(zip(map(statistics.median, seconds), sizes, strict=True))


def main() -> None:
    for side, rounds in ((50, 11), (160, 3)):
        (plain_time, plain_size), (time_taken, size) = measure(busy_scene(generate(side, side, 10, 1)), rounds)
        print(
            f"Drawing {side} x {side}: {plain_time / time_taken:.1f} times as fast as the plain baseline "
            f"({time_taken * 1000:.0f} ms against {plain_time * 1000:.0f}), "
            f"{size:.1f} KB gzipped against {plain_size:.1f}"
        )
        if side == 50:
            print(f"  targets: at least {LEAST_RATIO} times as fast, and under {MOST_KILOBYTES} KB")


if __name__ == "__main__":
    main()
