from itertools import pairwise, product
from xml.etree import ElementTree

import pytest

from hexmap import draw
from hexmap.heraldry import COLOURS, EMBLEMS
from hexmap.scene import Banner, Series

SVG = "{http://www.w3.org/2000/svg}"


def tied(seats, scores):
    pairs = list(product(COLOURS, EMBLEMS))[:seats]
    return [Series(Banner(f"<Seat {n}> 曹操\x00" * 9, *pair), scores) for n, pair in enumerate(pairs)]


@pytest.mark.parametrize("seats", [2, 10, 64])
@pytest.mark.parametrize("scores", [(0,), (11, 11, 11), (None, -3, 40_000), tuple(range(1000))], ids=len)
def test_tied_seats_have_lines_and_labels_of_their_own_inside_the_picture(seats, scores):
    chart = ElementTree.fromstring(draw.chart_svg(tied(seats, scores)))
    named = [group for group in chart.iter(f"{SVG}g") if group.get("class") == "series"]
    heights = sorted(float(group.find(f"{SVG}text").get("y")) for group in named)
    lines = {
        (line.get("d"), line.get("stroke-dasharray")) for group in named for line in group.findall(f"{SVG}path")[:1]
    }
    assert len(named) == min(seats, 10)
    assert len(lines) == len(named)
    assert all(below - above > 20 for above, below in pairwise(heights))
    assert 10 < heights[0] <= heights[-1] < float(chart.get("height"))
    assert len(list(chart.iter(f"{SVG}text"))) < 32


def test_a_higher_score_is_drawn_higher():
    ann, bo = Series(Banner("Ann", "blue", "star"), (1, 2)), Series(Banner("Bo", "white", "moon"), (1, 9))
    texts = ElementTree.fromstring(draw.chart_svg([bo, ann])).iter(f"{SVG}text")
    heights = {text.text: float(text.get("y")) for text in texts}
    assert heights["Bo"] + 100 < heights["Ann"]
