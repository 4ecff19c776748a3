import pytest

from hexmap.formats.vocabulary import terrain_named
from hexmap.refusal import Refusal
from tests.map_files import TEXT_MAPPER, draft, rows

SHEET = draft("Snow,sea,lava\nsnow,plains,snow\n", "vale.csv")


@pytest.mark.parametrize(
    ("phrase", "terrain"),
    [
        ("GRASSLAND", "plains"),
        ("wooded hills", "hills"),
        ("Light Forest", "woods"),
        ("deep_sea", "water"),
        ("hexMarsh_03", "swamp"),
        ("lava field", None),
        ("not forest", None),
        ("tundra", None),
        ("dark", None),
    ],
)
def test_only_a_phrase_that_is_all_terrain_words_maps_by_itself(phrase, terrain):
    assert terrain_named(phrase) == terrain


def test_finishing_lists_what_is_unknown_with_counts_commonest_first():
    with pytest.raises(Refusal, match=r'^vale.csv: .*"snow" \(2 hexes\), "Snow" \(1 hex\) and "lava" \(1 hex\)'):
        SHEET.finished()


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({"SNOW": "Heath", "lava": "none"}, [["heath", "water", "."], ["heath", "plains", "heath"]]),
        ({"snow": "heath", "lava": "peaks"}, [["heath", "water", "peaks"], ["heath", "plains", "heath"]]),
        ({"snow": "heath", "Snow": "hills", "*": "peaks"}, [["hills", "water", "peaks"], ["heath", "plains", "heath"]]),
        ({"*": "new:Ice", "sea": "swamp", "lava": "lava"}, [["ice", "swamp", "lava"], ["ice", "plains", "ice"]]),
    ],
)
def test_choices_give_terrains(choices, expected):
    hexmap = SHEET.finished(choices)
    assert rows(hexmap.cells) == expected
    assert set(hexmap.cells.values()) <= hexmap.terrains.keys()


def test_a_legends_keys_that_differ_only_by_case_are_chosen_apart():
    found = draft('grid = "f F"\nlegend = {f = "woods", F = "forest"}\n')
    assert rows(found.finished({"f": "swamp"}).cells) == [["swamp", "forest"]]


def test_a_misspelt_terrain_is_refused_rather_than_made():
    with pytest.raises(Refusal, match='Did you mean "mountains"'):
        SHEET.finished({"*": "montains"})


def test_sites_and_borders_go_with_a_hex_that_is_taken_away():
    found = draft(TEXT_MAPPER)
    hexmap = found.finished({"soil village": "none", "snow": "heath"})
    assert ("village" in {site.kind for site in found.sites}, hexmap.hexes_with("village")) == (True, frozenset())
    assert len(hexmap.graph) == 8


def test_a_preview_tells_unknown_sources_apart_by_colour():
    preview = SHEET.preview({"lava": "peaks", "snow": ""})
    assert rows(preview.cells)[0] == ["Snow?", "water", "peaks"]
    assert len({preview.terrains[name].colour for name in set(preview.cells.values())}) == 5


def test_remarks_name_each_guess_and_each_choice_that_did_nothing():
    assert SHEET.remarks({"lavva": "peaks"}) == [
        'Read as water: "sea".',
        'A terrain was chosen for "lavva", which no hex has.',
    ]
