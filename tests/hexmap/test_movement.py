"""Reach and routes, against a search that tries every walk and knows nothing of the graph."""

from dataclasses import dataclass, replace
from itertools import pairwise, product
from random import Random

import pytest

from hexmap.hexes import Grid, Hex
from hexmap.model import Border, HexMap
from hexmap.movement import Mover, affordable, costs_to, reach, route, step_cost
from hexmap.terrain import STANDARD_TERRAINS

SEEDS = range(300)


@dataclass(frozen=True)
class Case:
    map: HexMap
    start: Hex
    mover: Mover
    blocked: frozenset[Hex]
    halts: frozenset[Hex]
    portals: tuple[tuple[Hex, Hex], ...]

    def land_cost(self, hex):
        terrain = self.map.cells[hex]
        return self.mover.costs.get(terrain, STANDARD_TERRAINS[terrain].cost)

    def steps(self, here):
        """Each hex that one step leads to, with its lowest price."""
        prices = {there: self.prices(here, there) for there in self.map.grid.around(here) if there in self.map.cells}
        for ends in self.portals:
            if here in ends:
                prices[ends[ends[0] == here]] = [1]
        return {there: min(ways) for there, ways in prices.items() if ways and there not in self.blocked}

    def prices(self, here, there):
        mover, cost = self.mover, self.land_cost(there)
        kinds = {kind for a, b, kind in self.map.borders if (a, b) in ((here, there), (there, here))}
        ways = [1 if mover.flying else None, mover.dig_cost]
        if mover.ignores_cliffs or "cliff" not in kinds:
            if cost is None:
                ways.append(mover.water_cost)
            elif "road" in kinds:
                ways += [cost, mover.road_cost]
            else:
                ways.append(cost + (mover.river_cost if "river" in kinds else 0))
        return [way for way in ways if way is not None]

    def every_walk(self):
        steps = {hex: self.steps(hex) for hex in self.map.cells}
        cheapest = {}

        def walk(path, spent):
            if spent >= self.mover.move or (len(path) > 1 and path[-1] in self.halts):
                return
            for there, price in steps[path[-1]].items():
                if there not in path:
                    cheapest[there] = min(spent + price, cheapest.get(there, spent + price))
                    walk([*path, there], spent + price)

        walk([self.start], 0)
        return {hex: cost for hex, cost in cheapest.items() if self.land_cost(hex) is not None}

    def costs_to(self, goals):
        steps = {hex: self.steps(hex) for hex in self.map.cells if hex not in self.blocked}
        costs, before = dict.fromkeys(goals, 0), None
        while costs != before:
            before = dict(costs)
            for hex, onward in steps.items():
                if hex not in goals and (ways := [costs[to] + price for to, price in onward.items() if to in costs]):
                    costs[hex] = min(ways)
        return costs


def random_case(seed):
    dice = Random(seed)
    grid = Grid(dice.choice(["flat", "pointy"]), dice.choice(["even", "odd"]))
    terrains = [*STANDARD_TERRAINS, *["heath"] * 7, "water"]
    columns, rows = dice.randint(4, 12), dice.randint(3, 6)
    places = product(range(1, columns + 1), range(1, rows + 1))
    cells = {Hex(*place): dice.choice(terrains) for place in places if dice.random() < 0.92}
    hexes = list(cells)
    borders = tuple(
        Border(a, b, kind)
        for a in hexes
        for b in grid.around(a)
        for kind in ("cliff", "river", "road")
        if b in cells and dice.random() < 0.08
    )
    mover = Mover(
        move=dice.randint(0, 5),
        costs=dice.choice([{}, {"mountains": 1, "peaks": 1}, {"swamp": 2, "woods": None}, {"water": 3}]),
        flying=dice.random() < 0.2,
        ignores_cliffs=dice.random() < 0.25,
        water_cost=dice.choice([None, None, 1, 2]),
        dig_cost=dice.choice([None, None, None, 2]),
        river_cost=dice.choice([0, 1, 2]),
        road_cost=dice.choice([None, 1, 2]),
    )
    return Case(
        HexMap("Random", grid, columns, rows, cells, borders=borders),
        dice.choice(hexes),
        mover,
        blocked=frozenset(dice.sample(hexes, dice.randint(0, 4))),
        halts=frozenset(dice.sample(hexes, dice.randint(0, 6))),
        portals=tuple(tuple(dice.sample(hexes, 2)) for _ in range(dice.randint(0, 3))),
    )


def strip(*terrains, borders=()):
    cells = {Hex(1, row): terrain for row, terrain in enumerate(terrains, start=1)}
    return HexMap("Strip", Grid(), 1, len(terrains), cells, borders=borders)


def rows_reached(hexmap, mover, **limits):
    return [hex.row for hex in reach(hexmap, Hex(1, 1), mover, **limits)]


def test_reach_finds_the_hexes_and_costs_that_trying_every_walk_finds():
    for seed in SEEDS:
        case = random_case(seed)
        routes = reach(case.map, case.start, case.mover, blocked=case.blocked, halts=case.halts, portals=case.portals)
        assert {hex: way.cost for hex, way in routes.items()} == case.every_walk(), seed
        for hex, way in routes.items():
            assert (way.path[0], way.path[-1]) == (case.start, hex), seed
            assert sum(case.steps(a)[b] for a, b in pairwise(way.path)) == way.cost, seed
            assert not case.halts.intersection(way.path[1:-1]), seed
            assert affordable(case.map, case.mover, way.path, case.portals)[-1] == way, seed


def test_long_routes_cost_the_least_that_any_way_does():
    for seed in SEEDS[:100]:
        case = replace(random_case(seed), portals=())
        free = [hex for hex in case.map.cells if hex not in case.blocked]
        start, *goals = Random(seed).sample(free, 3)
        expected = case.costs_to(goals)
        assert costs_to(case.map, goals, case.mover, blocked=case.blocked) == expected, seed
        near = costs_to(case.map, goals, case.mover, blocked=case.blocked, limit=4)
        assert near == {hex: cost for hex, cost in expected.items() if cost <= 4}, seed
        way = route(case.map, start, goals[0], case.mover, blocked=case.blocked)
        assert (way and way.cost) == case.costs_to(goals[:1]).get(start), seed


@pytest.mark.parametrize(
    ("terrain", "move", "hexes"),
    [("forest", 2, 1), ("forest", 3, 1), ("forest", 4, 2), ("heath", 4, 4), ("peaks", 1, 1)],
)
def test_any_movement_left_buys_one_more_hex(terrain, move, hexes):
    assert len(rows_reached(strip(*[terrain] * 7), Mover(move))) == hexes


def test_flyers_cross_water_and_cliffs_but_never_stop_on_water():
    hexmap = strip("heath", "water", "peaks", "heath", "heath", borders=(Border(Hex(1, 3), Hex(1, 4), "cliff"),))
    assert rows_reached(hexmap, Mover(3)) == []
    assert rows_reached(hexmap, Mover(3, flying=True)) == [3, 4]


def test_a_portal_is_one_step_and_leaves_the_shared_graph_alone():
    hexmap, portal = strip(*["heath"] * 12), (Hex(1, 10), Hex(1, 2))
    assert rows_reached(hexmap, Mover(3), portals=[portal]) == [2, 3, 4, 9, 10, 11]
    assert step_cost(hexmap, Mover(3), *portal) is None


def test_a_given_path_is_cut_short_where_the_move_runs_out_or_the_way_is_shut():
    hexmap = strip("heath", "woods", "forest", "heath", "water", "heath")
    assert [part.cost for part in affordable(hexmap, Mover(3), hexmap.cells)] == [2, 5]
    assert [part.cost for part in affordable(hexmap, Mover(20), hexmap.cells)] == [2, 5, 6]
