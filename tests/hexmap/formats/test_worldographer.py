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
