"""Files from list builders come to the totals that those programs show."""

import json
import os
from pathlib import Path

import pytest

from campaign.rosters import open_roster, parse_lines, read_roster, write_lines
from tests.rosters.samples import FEN_UNITS, FILES, as_xml, fen_host, selection


def read(roster):
    return read_roster(as_xml(roster).encode(), "list")


@pytest.mark.parametrize("kind", ["ros", "rosz", "json"])
def test_nested_forces_discounts_and_fractions_add_up_whatever_the_file_is_called(kind):
    roster = read_roster(FILES[kind], "list.csv")
    assert (roster.title, roster.points, roster.units, roster.notes) == ("Fen host", 447.5, FEN_UNITS, ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("kind", ["ros", "json", "owb", "csv"])
def test_a_file_saved_again_by_windows_reads_the_same(kind, encoding):
    again = ("\n" + FILES[kind].decode()).replace("\n", "\r\n").encode(encoding)
    assert read_roster(again, "list") == read_roster(FILES[kind], "list")


@pytest.mark.parametrize("kind", [" Points", "Point(s)", "PTS", "Punkte"])
def test_points_are_found_by_name_beside_a_larger_cost(kind):
    assert read(fen_host(kind)).units == FEN_UNITS


def test_a_game_without_points_is_counted_in_its_largest_cost_and_says_so():
    roster = read({"forces": [{"selections": [selection("Sapper", 60, type="model", kind="Ducats")]}]})
    assert (roster.points, roster.notes) == (60, ('Points are its costs in "ducats", not those in "pl".',))


def test_a_total_that_the_units_do_not_reach_is_kept_and_the_gap_is_named():
    roster = read(fen_host(stated=450))
    assert (roster.points, roster.units[-1]) == (450, ("Other costs", 2.5, ""))
    assert "differs" in roster.notes[0]


def test_an_older_roster_has_its_selections_under_their_categories():
    force = {"categories": [{"name": "Core", "selections": [selection("Pikemen", 80, type="unit")]}]}
    assert read({"forces": [force]}).units == (("Pikemen", 80, "core"),)


def test_a_roster_of_version_1_has_its_points_as_attributes():
    pikes = {"name": "Pikeman", "type": "model", "number": 10, "points": 80.0}
    selections = [{"name": "Pikemen", "type": "unit", "points": 5.0, "selections": [pikes]}]
    force = {"categories": [{"name": "Core", "selections": selections}]}
    roster = read({"points": 85.0, "pointsLimit": 500.0, "forces": [force]})
    assert (roster.units, roster.notes) == ((("Pikemen", 85, "core"),), ())


def test_old_world_builder_s_points_are_a_limit_and_not_the_total():
    roster = read_roster(FILES["owb"], "list")
    assert (roster.points, roster.units) == (325, (("Zoë", 115, "characters"), ("Pikemen", 210, "core")))


ON, EACH = {"points": 2, "active": True}, {"points": 2, "active": True, "perModel": True}
RUNE = {"name_en": "Rune", "points": 5, "perModel": True, "perModelPoints": 1, "amount": 2}


@pytest.mark.parametrize(
    ("section", "entry", "points"),
    [
        ("core", {"options": [{"points": 2, "alwaysActive": True}]}, 102),
        ("core", {"options": [{"points": 2, "alwaysActive": True, "armyComposition": "hills"}]}, 100),
        ("core", {"options": [ON | {"options": [EACH, {"points": 9}]}, {"points": 1, "options": [ON]}]}, 122),
        ("core", {"options": [{"points": 25, "stackable": True, "stackableCount": 3}]}, 175),
        ("core", {"options": [{"points": 25, "stackable": True, "minimum": 2}]}, 150),
        ("core", {"equipment": [EACH | {"points": 0.5}], "mounts": [EACH | {"options": [ON]}]}, 127),
        ("core", {"command": [ON | {"options": [ON]}]}, 104),
        ("core", {"command": [ON], "options": [{"name_en": "Detachment", "points": 0, "active": True}]}, 100),
        ("core", {"mounts": [ON | {"requiredMagicItem": "rune"}]}, 100),
        ("core", {"mounts": [ON | {"requiredMagicItem": "rune"}], "items": [{"selected": [RUNE]}]}, 122),
        ("core", {"items": [{"selected": [{"points": 5, "perUnitPoints": 30}]}]}, 130),
        ("characters", {"items": [{"selected": [RUNE]}]}, 110),
        ("allies", {"items": [{"selected": [RUNE]}], "unitType": "characters"}, 110),
        ("core", {"detachments": [{"points": 6, "strength": 5, "armor": [EACH], "options": [ON]}]}, 142),
        ("core", {"armyComposition": {"fens": {"points": 12}, "hills": {"points": 1}}}, 120),
        ("core", {"strength": None, "minimum": 5}, 50),
        ("lords", {"strength": "3"}, 30),
    ],
)
def test_old_world_builder_s_way_of_pricing_a_unit(section, entry, points):
    army = {"army": "fens", section: [{"name_en": "Pikemen", "points": 10, "strength": 10} | entry]}
    assert read_roster(json.dumps(army).encode(), "list").points == points


def test_real_files_give_their_known_totals_also_as_lines():
    if not (folder := os.environ.get("HEXMARCH_CORPUS")):
        pytest.skip("HEXMARCH_CORPUS does not name a folder of other people's files")
    truth = json.loads((Path(folder) / "truth.json").read_text(encoding="utf-8"))
    known = {name: facts for name, facts in truth.items() if facts["kind"] == "roster"}
    assert known
    for name, facts in known.items():
        roster = open_roster(Path(folder) / name)
        assert (roster.points, len(roster.units)) == (facts["points"], facts.get("units", len(roster.units))), name
        assert parse_lines(write_lines(roster)).units == roster.units
