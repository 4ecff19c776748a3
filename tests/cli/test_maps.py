import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from campaign.cli.maps import maps
from hexmap.formats import read_map
from hexmap.refusal import Refusal

PASS = '''\
name = "The <Narrow> Pass"
grid = """
e .
m e
m .
~ .
e .
"""
legend = {e = "heath", m = "mountains", "~" = "water"}
'''


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pass.toml").write_text(PASS)


def run(*words):
    result = CliRunner().invoke(maps, " ".join(words).split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_generate_writes_a_map_and_prints_each_start():
    printed = run("generate -o new.toml --size 30x20 --players 3 --seed 4 --name Þule")
    hexmap = read_map(Path("new.toml"))
    assert (hexmap.name, hexmap.columns, hexmap.rows) == ("Þule", 30, 20)
    assert [hexmap.label(start) in printed for start in hexmap.hexes_with("start")] == [True] * 3


def test_the_printed_seed_makes_the_same_map_again():
    seed = run("generate -o one.toml --players 2").split("from seed ")[1].split(".")[0]
    run("generate -o two.toml --players 2 --seed", seed)
    assert Path("one.toml").read_bytes() == Path("two.toml").read_bytes()


def test_generate_replaces_a_file_only_when_forced():
    with pytest.raises(Refusal, match="--force"):
        run("generate -o pass.toml --size 20x20 --seed 1")
    assert Path("pass.toml").read_text() == PASS
    run("generate -o pass.toml --size 20x20 --seed 1 --force")
    assert read_map(Path("pass.toml")).columns == 20


def test_show_gives_each_hex_its_source_and_neighbours():
    shown = json.loads(run("show pass.toml --json"))
    assert [shown[key] for key in ("name", "layout", "columns", "rows")] == ["The <Narrow> Pass", "flat", 2, 5]
    assert len(shown["hexes"]) == 6
    assert shown["hexes"][1] == {
        "column": 1,
        "row": 2,
        "label": "0102",
        "terrain": "mountains",
        "source": "m",
        "neighbours": [[1, 1], [2, 2], [1, 3]],
    }


def test_a_shipped_map_is_found_in_any_letter_case_unless_a_file_has_its_name():
    assert run("show TWIN-Fords").startswith("Twin Fords\n")
    Path("twin-fords").write_text(PASS)
    assert run("show twin-fords").startswith("The <Narrow> Pass\n")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--move 0", []),
        ("--move 4", [(1, 2)]),
        ("--move 4 --faction Dwarves", [(1, 2), (1, 3), (2, 2)]),
        ("--move 4 --flying", [(1, 2), (1, 3), (1, 5), (2, 2)]),
    ],
)
def test_reach_lists_where_an_army_can_end_with_no_die_roll(options, expected):
    hexes = json.loads(run("reach pass.toml --from 1,1 --json", options))["hexes"]
    assert [(hex["column"], hex["row"]) for hex in hexes] == expected


def test_render_draws_by_suffix():
    run("render pass.toml -o pass.svg")
    assert "The <Narrow> Pass" in "".join(ElementTree.parse("pass.svg").getroot().itertext())
    run("render pass.toml -o pass.PNG")
    assert Path("pass.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("generate -o new.toml --size big", "--size 50x50"),
        ("generate -o new.toml --size 12x12 --players 10", "fewer players"),
        ("generate -o new.toml --players -3", "from 2 to 64"),
        ("generate -o new.png", r"\.toml"),
        ("generate -o nowhere/new.toml --players 2", "cannot be written"),
        ("show atlantis", "atlantis.*twin-fords"),
        ("show .", "is a folder"),
        ("reach pass.toml --from 0201 --move 2", "no hex 0201 on this map, which has a gap there"),
        ("reach pass.toml --from 0101 --move -1", "0 or more"),
        ("render pass.toml -o pass.doc", r"\.svg.*\.png"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(command, says):
    with pytest.raises(Refusal, match=says):
        run(command)
    assert [path.name for path in Path().iterdir()] == ["pass.toml"]
