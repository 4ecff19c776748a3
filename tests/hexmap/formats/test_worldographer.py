import pytest

from hexmap.hexes import Grid
from hexmap.refusal import Refusal
from tests.map_files import draft, rows, wxx, wxx_xml


def feature(kind, x, y, name="", secret="false"):
    place = f'<location viewLevel="WORLD" x="{x}" y="{y}"/>'
    return f'<feature type="{kind}" isGMOnly="{secret}">{place}<label><location x="0" y="0"/>{name}</label></feature>'


@pytest.mark.parametrize(("orientation", "layout"), [("COLUMNS", "flat"), ("ROWS", "pointy")])
def test_a_tilerow_is_a_column_in_both_orientations(orientation, layout):
    found = draft(wxx(wxx_xml(orientation=orientation)))
    assert found.grid == Grid(layout, "even")
    assert rows(found.assigned()) == [["hills", None, "water"], ["water", "hills", "water"]]
    assert (found.sources[3, 1], found.unknown) == ("Classic/Water Sea", {"Blank": 1})


@pytest.mark.parametrize(("orientation", "x", "y"), [("COLUMNS", 375, 740), ("ROWS", 460, 375)])
def test_a_feature_is_a_site_on_the_hex_under_it(orientation, x, y):
    features = f"<features>{feature('Classic/Settlement Village', x, y, 'Oakham')}</features>"
    assert draft(wxx(wxx_xml(orientation=orientation, after=features))).sites == (((2, 2), "village", "Oakham"),)


def test_the_game_masters_secrets_stay_off_the_players_map():
    features = feature("Ruins", 150, 150, "Lich", secret="true") + feature("Circle", 150, 150)
    labels = '<labels><label><location viewLevel="WORLD" x="600" y="450"/>The Deep</label></labels>'
    found = draft(wxx(wxx_xml(after=f"<features>{features}</features>{labels}<shapes><shape/></shapes>")))
    assert found.sites == (((3, 2), "label", "The Deep"),)
    assert [part for part in ('"Circle" (1)', "GM only", "Shapes") if part not in " ".join(found.left_out)] == []


def traced(tags, *points, orientation="COLUMNS", secret="false"):
    marks = "".join(f'<p x="{x}" y="{y}" {"".join(pen)}/>' for x, y, *pen in points)
    shape = f'<shapes><shape type="Path" tags="{tags}" isGMOnly="{secret}">{marks}</shape></shapes>'
    found = draft(wxx(wxx_xml([(0,) * 6] * 6, orientation, shape)))
    return [f"{a.label()}-{b.label()} {kind}" for a, b, kind in found.borders]


def test_a_river_snapped_to_corners_keeps_its_sides_and_a_lifted_pen_leaves_a_gap():
    river = (300, 150, 'type="m"'), (225, 300), (300, 450), (450, 450, 'type="m"'), (525, 600)
    assert traced("river", *river) == ["0101-0201 river", "0102-0201 river", "0202-0302 river"]
    assert traced("river", *river, secret="true") == traced("border", *river) == []


def test_a_trail_is_a_road_through_the_hexes_that_it_crosses():
    assert traced("trail", (150, 150), (160, 700)) == ["0101-0102 road", "0102-0103 road"]
    assert traced("road", (150, 150), (700, 160), orientation="ROWS") == ["0101-0201 road", "0201-0301 road"]


def test_a_river_through_the_middles_of_hexes_is_unbroken():
    banks = (2, 1), (2, 2), (3, 2), (3, 3), (4, 3), (4, 4)
    assert traced("river", (600, 300), (600, 1200))[:6] == [f"030{row}-040{bank} river" for row, bank in banks]


@pytest.mark.parametrize(
    ("xml", "says"),
    [
        (wxx_xml(orientation="SQUARE"), '"square".*needs hexes'),
        (wxx_xml([(0, 0), (0,)]), "2 rows high, and its column 2"),
        (wxx_xml([(0, 7)]), 'Hex 0102 has terrain "7"'),
        (wxx_xml().replace('tilesWide="3"', 'tilesWide="4"'), "4 columns wide, and holds 3"),
    ],
    ids=["square", "short column", "unnamed terrain", "missing column"],
)
def test_a_refusal_names_the_cause(xml, says):
    with pytest.raises(Refusal, match=says):
        draft(wxx(xml))
