"""How fair a map's starts are: what each can eat, build on and walk to."""

from typing import NamedTuple

from hexmap.hexes import Hex
from hexmap.model import HexMap, SiteKind

FOOD_RADIUS = 4
ROOM_RADIUS = 8
OWN_SPACING = 3
RIVAL_SPACING = 5
OBSTACLES: tuple[SiteKind, ...] = ("gate", "ruin", "temple", "chasm")


class StartBalance(NamedTuple):
    hex: Hex
    name: str
    food: int
    """The support of all the land within `FOOD_RADIUS` steps on foot."""
    room: int
    """The settlements that fit within `ROOM_RADIUS` steps, the start's own included, when all seats build in turn."""
    rival: int | None
    """Hexes to the nearest other start, ignoring terrain."""
    reachable: bool
    """Whether an army can walk here from most starts."""


class Balance(NamedTuple):
    map: HexMap
    starts: tuple[StartBalance, ...]

    @property
    def food_gap(self) -> float:
        """How far the worst-fed start falls short of the best fed, as a share of the best."""
        most = max((start.food for start in self.starts), default=0)
        return 1 - min(start.food for start in self.starts) / most if most else 0.0

    def summary(self) -> str:
        if not self.starts:
            return "This map has no starts."
        lines = [f"{'start':<8}{'food':>5}{'room':>6}{'rival':>7}  on foot  name"]
        for start in self.starts:
            figures = f"{self.map.label(start.hex):<8}{start.food:>5}{start.room:>6}{start.rival or '-':>7}"
            lines.append(f"{figures}  {'yes' if start.reachable else 'no':<7}  {start.name}".rstrip())
        return "\n".join(
            [
                *lines,
                f"food: support within {FOOD_RADIUS} hexes. room: settlements that fit nearby. "
                "rival: hexes to the nearest start.",
                f"The worst-fed start has {1 - self.food_gap:.0%} of the food of the best.",
            ]
        )


def balance(hexmap: HexMap) -> Balance:
    names = {site.hex: site.name for site in hexmap.sites if site.kind == "start"}
    joined = _most_joined(hexmap, list(names))
    places = settlement_places(hexmap)
    starts = (
        StartBalance(
            hex=start,
            name=name,
            food=sum(hexmap.terrain(hex).support for hex in _walk(hexmap, start, FOOD_RADIUS)),
            room=len(places[start]),
            rival=min((hexmap.grid.distance(start, other) for other in names if other != start), default=None),
            reachable=start in joined,
        )
        for start, name in names.items()
    )
    return Balance(hexmap, tuple(starts))


def settlement_places(hexmap: HexMap) -> dict[Hex, list[Hex]]:
    """Where each start's settlements could go, all legal at once, if seats take turns to build close to home."""
    starts = sorted(hexmap.hexes_with("start"))
    obstacles = {hex for kind in OBSTACLES for hex in hexmap.hexes_with(kind)}
    wishes = {start: iter(_best_first(hexmap, start, starts)) for start in starts}
    barred = {start: set(obstacles) for start in starts}
    places: dict[Hex, list[Hex]] = {start: [] for start in starts}
    while wishes:
        for start in list(wishes):
            place = next((hex for hex in wishes[start] if hex not in barred[start]), None)
            if place is None:
                del wishes[start]
                continue
            places[start].append(place)
            barred[start].update(hexmap.grid.within(place, OWN_SPACING - 1))
            too_close = set(hexmap.grid.within(place, RIVAL_SPACING - 1))
            for other in wishes:
                if other != start and hexmap.grid.distance(place, other) < ROOM_RADIUS + RIVAL_SPACING:
                    barred[other] |= too_close
    return places


def regions(hexmap: HexMap) -> list[set[Hex]]:
    """The stretches of land that can each be walked from end to end, in the order of their first hexes."""
    found, seen = [], set[Hex]()
    for hex in sorted(hexmap.cells):
        if hex not in seen and hexmap.terrain(hex).cost is not None:
            found.append(region := _walk(hexmap, hex, len(hexmap.cells)))
            seen |= region
    return found


def _best_first(hexmap: HexMap, start: Hex, starts: list[Hex]) -> list[Hex]:
    """The land around a start: nearest first, and among equals the furthest from any rival."""
    distance = hexmap.grid.distance
    rivals = [other for other in starts if 0 < distance(start, other) <= 2 * ROOM_RADIUS]
    return sorted(
        _walk(hexmap, start, ROOM_RADIUS),
        key=lambda hex: (distance(start, hex), -min((distance(hex, rival) for rival in rivals), default=0), hex),
    )


def _most_joined(hexmap: HexMap, starts: list[Hex]) -> set[Hex]:
    """The largest group of starts that can all walk to each other."""
    groups: list[set[Hex]] = []
    for start in starts:
        if not any(start in group for group in groups):
            groups.append(_walk(hexmap, start, len(hexmap.cells)).intersection(starts))
    return max(groups, key=len, default=set())


def _walk(hexmap: HexMap, start: Hex, steps: int) -> set[Hex]:
    """The land within so many steps on foot.

    This does without the map's graph, which the generator would have to build afresh for every draft that it checks.
    """
    open_land = {name for name, terrain in hexmap.terrains.items() if terrain.cost is not None}
    front = {start} if hexmap.cells[start] in open_land else set()
    found, cliffs = set(front), hexmap.cliffs
    while front and steps:
        front = {
            near
            for hex in front
            for near in hexmap.grid.around(hex)
            if near not in found and hexmap.cells.get(near) in open_land and (hex, near) not in cliffs
        }
        found |= front
        steps -= 1
    return found
