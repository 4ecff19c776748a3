import math
from itertools import product

import pytest

from hexmap.hexes import Grid, Hex, parse_hex
from hexmap.refusal import Refusal

GRIDS = [Grid(layout, shifted) for layout in ("flat", "pointy") for shifted in ("even", "odd")]
PATCH = [Hex(column, row) for column, row in product(range(1, 7), repeat=2)]
every_grid = pytest.mark.parametrize("grid", GRIDS, ids=lambda grid: f"{grid.layout}-{grid.shifted}")


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        (Grid("flat", "even"), "0403 0504 0505 0405 0305 0304"),
        (Grid("flat", "odd"), "0403 0503 0504 0405 0304 0303"),
        (Grid("pointy", "even"), "0503 0504 0505 0405 0304 0403"),
        (Grid("pointy", "odd"), "0403 0504 0405 0305 0304 0303"),
    ],
)
def test_neighbours_run_clockwise_from_north(grid, expected):
    assert " ".join(hex.label() for hex in grid.around(Hex(4, 4))) == expected


@every_grid
def test_neighbours_are_the_hexes_whose_centres_touch(grid):
    for a, b in product(PATCH, repeat=2):
        touching = math.isclose(math.dist(grid.centre(a), grid.centre(b)), math.sqrt(3))
        assert (b in grid.around(a)) == touching


@every_grid
def test_each_side_is_named_for_the_way_it_faces(grid):
    for hex in PATCH:
        x, y = grid.centre(hex)
        for side, near in zip(grid.sides, grid.around(hex), strict=True):
            dx, dy = round(grid.centre(near)[0] - x, 6), round(grid.centre(near)[1] - y, 6)
            assert [way in side for way in ("north", "south", "west", "east")] == [dy < 0, dy > 0, dx < 0, dx > 0]


@every_grid
@pytest.mark.parametrize("centre", [Hex(1, 1), Hex(2, 1), Hex(3, 4), Hex(4, 4)])
def test_distance_and_within_agree_with_counting_steps(grid, centre):
    found = ring = {centre}
    for radius in range(6):
        assert {grid.distance(centre, hex) for hex in ring} == {radius}
        assert sorted(grid.within(centre, radius)) == sorted(found)
        ring = {near for hex in ring for near in grid.around(hex)} - found
        found = found | ring


@every_grid
def test_the_grid_touches_the_top_and_left_of_the_page(grid):
    xs, ys = zip(*map(grid.centre, PATCH), strict=True)
    to_corner, to_side = 1, math.sqrt(3) / 2
    assert (min(xs), min(ys)) == pytest.approx((to_corner, to_side) if grid.layout == "flat" else (to_side, to_corner))


@pytest.mark.parametrize("written", ["0304", "03.04", "3,4", " 3, 4 ", "003004"])
def test_every_spelling_of_a_hex_is_the_same_hex(written):
    assert parse_hex(written) == Hex(3, 4)


@pytest.mark.parametrize("written", ["", "304", "03045", "C4", "3,4,5", "-3,4", "٣,٤"])
def test_anything_else_is_refused_with_the_spellings(written):
    with pytest.raises(Refusal, match="column, then the row"):
        parse_hex(written)
