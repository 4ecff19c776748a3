import json
from pathlib import Path

import pytest

from tests.map_files import CSV, WESNOTH

TAKING_A_MAP = [
    "new club --rules wager --player Ann --player Bo --map vale.csv",
    "map reach vale.csv --from 0101 --move 3",
    "map render vale.csv -o vale.svg",
    "map convert vale.csv -o vale.toml",
]


@pytest.fixture(autouse=True)
def files(hexmarch):
    Path("vale.csv").write_text(CSV)
    Path("pass.map").write_text(WESNOTH)


def test_show_lists_unmapped_terrain_and_keeps_remarks_off_its_output(hexmarch):
    result = hexmarch.result("map show vale.csv --json")
    shown = json.loads(result.stdout)
    assert [(hex["label"], hex["source"]) for hex in shown["hexes"] if hex["terrain"] is None] == [("0202", "snow")]
    assert (shown["unknown"], len(shown["terrains"])) == ({"snow": 1}, 12)
    assert 'Read as water: "sea".' in result.stderr
    assert '1  "snow"' in hexmarch("map show vale.csv")


@pytest.mark.parametrize("line", TAKING_A_MAP)
def test_every_other_command_asks_and_takes_the_answer(hexmarch, line):
    before = set(Path().iterdir())
    refusal = hexmarch.refused(line)
    assert '"snow" (1 hex)' in refusal
    assert "--terrain snow=plains" in refusal
    assert set(Path().iterdir()) == before
    hexmarch(f"{line} --terrain SNOW=heath --layout pointy")


def test_a_spreadsheets_layout_is_an_option_and_no_other_files_is(hexmarch):
    shown = hexmarch.json("map show vale.csv --layout pointy --shifted odd")
    assert (shown["layout"], shown["hexes"][0]["neighbours"]) == ("pointy", [[2, 1], [2, 2], [1, 2]])
    assert "for spreadsheets" in hexmarch.refused("map show pass.map --layout pointy")


def test_convert_replaces_a_file_only_when_forced(hexmarch):
    line = "map convert pass.map -o vale.csv --terrain '*=peaks'"
    assert "--force" in hexmarch.refused(line)
    assert Path("vale.csv").read_text() == CSV
    assert "Sites left out: 4" in hexmarch.result(f"{line} --force").stderr
    assert Path("vale.csv").read_text().splitlines()[1:] == ["hills,plains,.", "water,peaks,plains"]


def test_convert_puts_tileds_picture_beside_the_map(hexmarch):
    Path("maps").mkdir()
    hexmarch("map convert meadow.toml -o maps/meadow.tmj")
    assert Path("maps", json.loads(Path("maps/meadow.tmj").read_text())["tilesets"][0]["image"]).is_file()


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("map convert meadow.toml -o meadow.wxx", ".hexjson or .csv"),
        ("map convert vale.csv -o vale.txt --terrain snow=heath --layout pointy", "flat-topped"),
        ("map show vale.csv --terrain snow", "SOURCE=TERRAIN"),
        ("map show vale.csv --terrain snow=heeth", 'Did you mean "heath"'),
        ("new club --player Ann --player Bo --terrain snow=heath", "--map"),
    ],
)
def test_bad_input_is_refused(hexmarch, line, says):
    assert says in hexmarch.refused(line)
