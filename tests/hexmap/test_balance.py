from dataclasses import replace

from hexmap.balance import balance, settlement_places
from hexmap.hexes import Grid, Hex
from hexmap.model import Border, HexMap, Site


def strip(terrains, starts):
    cells = {Hex(1, row): terrain for row, terrain in enumerate(terrains, start=1)}
    return HexMap("Strip", Grid(), 1, len(cells), cells, sites=tuple(Site(Hex(1, row), "start") for row in starts))


def test_food_is_the_support_within_four_steps():
    figures = balance(strip(["valley"] * 5 + ["desert"] * 5 + ["heath"] * 5, starts=[1, 15]))
    assert [(start.food, start.rival, start.reachable) for start in figures.starts] == [(20, 14, True), (10, 14, True)]
    assert "50% of the food of the best" in figures.summary()


def test_a_start_behind_water_or_a_cliff_is_cut_off_and_cannot_eat_what_lies_beyond():
    flooded = strip(["heath", "water", *["heath"] * 13], starts=[1, 8, 15])
    walled = replace(strip(["heath"] * 15, starts=[1, 8, 15]), borders=(Border(Hex(1, 2), Hex(1, 1), "cliff"),))
    for hexmap in (flooded, walled):
        assert [(start.food, start.reachable) for start in balance(hexmap).starts] == [
            (2, False),
            (18, True),
            (10, True),
        ]


def test_room_keeps_three_from_its_own_five_from_rivals_and_off_obstacles():
    hexmap = strip(["heath"] * 17, starts=[1, 17])
    hexmap = replace(hexmap, sites=(*hexmap.sites, Site(Hex(1, 4), "ruin")))
    assert [[hex.row for hex in places] for places in settlement_places(hexmap).values()] == [[1, 5, 8], [17, 14]]


def test_a_map_with_no_starts_or_one_on_water_still_has_a_summary():
    assert balance(strip(["heath"], starts=[])).summary() == "This map has no starts."
    alone = balance(strip(["water"], starts=[1]))
    assert alone.starts[0][2:] == (0, 0, None, False)
    assert "0101" in alone.summary()
