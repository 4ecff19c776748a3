import json
import math
from itertools import product

import pytest

from hexmap.refusal import Refusal
from tests.map_files import draft, hexjson, rows


@pytest.mark.parametrize("layout", ["odd-r", "even-r", "odd-q", "even-q"])
@pytest.mark.parametrize("origin", [(0, 0), (-3, -2), (2, -5)])
def test_neighbours_follow_the_parity_of_the_files_own_numbers(layout, origin):
    def drawn(hex):
        """The named rows move right and the named columns up, which is the way that `q` and `r` grow."""
        q, r = map(int, hexmap.sources[hex].split("/"))
        line, step = (r, q) if layout.endswith("r") else (q, r)
        return line * math.sqrt(3) / 2, step + (line % 2 == layout.startswith("odd")) / 2

    places = product(*(range(start, start + 4) for start in origin))
    hexmap = draft(hexjson(layout, places)).finished({"*": "plains"})
    assert (len(hexmap.cells), hexmap.grid.layout) == (16, "pointy" if layout.endswith("r") else "flat")
    for hex in hexmap.cells:
        assert set(hexmap.neighbours(hex)) == {o for o in hexmap.cells if 0 < math.dist(drawn(hex), drawn(o)) < 1.1}


def test_the_source_is_the_key_and_r_grows_upward():
    found = draft(hexjson(type="ward"))
    assert rows(found.sources) == [["0/1", "."], ["0/0", "1/0"]]
    assert found.unknown == {"0/0": 1, "1/0": 1, "0/1": 1}


def test_a_terrain_property_is_asked_about_once_and_a_key_overrules_it():
    found = draft(hexjson(terrain="snow"))
    assert found.unknown == {"snow": 3}
    assert rows(found.finished({"snow": "heath", "1/0": "peaks"}).cells)[1] == ["heath", "peaks"]
    assert set(draft(hexjson(type="Forest")).finished().cells.values()) == {"forest"}


def test_a_name_is_a_label_and_a_second_hex_in_one_place_is_reported():
    found = draft(
        json.dumps({"layout": "odd-r", "hexes": {"A": {"q": "0", "r": 0, "n": "Ayr"}, "B": {"q": 0, "r": 0}}})
    )
    assert (found.sources, found.sites) == ({(1, 1): "A"}, (((1, 1), "label", "Ayr"),))
    assert '"B"' in found.left_out[0]


def test_boundaries_are_reported_as_left_out():
    text = json.dumps(json.loads(hexjson()) | {"boundaries": {"Shire": {"edges": [{"q": 0, "r": 0, "e": 1}]}}})
    assert draft(text).left_out == ('Boundaries are left out: "Shire".',)


@pytest.mark.parametrize(
    ("text", "says"),
    [(hexjson("odd-z"), '"odd-z".*odd-r'), (hexjson(places=()), "no hexes"), (hexjson(q="west"), r"hexes.*\.q")],
    ids=["layout", "empty", "not a number"],
)
def test_a_refusal_names_the_cause(text, says):
    with pytest.raises(Refusal, match=says):
        draft(text)
