"""A roster's file reaches an army from the command line and from the Forces page."""

import json
from io import BytesIO

import pytest
from click.testing import CliRunner

from campaign.cli import main
from campaign.club.shelf import Shelf
from campaign.rules.conquest.records import Army
from tests.rosters.samples import FEN_UNITS, FILES
from tests.web import border_war
from tests.web.conftest import Site


@pytest.fixture
def war(tmp_path):
    border_war.start(path := tmp_path / "war.hexmarch")
    with Shelf([path]) as shelf:
        yield Site(shelf)


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def listed(site):
    armies = site.campaign.view("s1").all(Army)
    return [(unit.name, unit.points, unit.category) for army in armies for unit in army.units]


def upload(site, data):
    return site.open("s1", "/page/forces").send("Or choose a file", {"file.0.units": (BytesIO(data), "mine.ros")})


def test_roster_prints_the_total_and_the_units(tmp_path):
    (file := tmp_path / "mine").write_bytes(FILES["rosz"])
    units = [dict(zip(("name", "points", "category"), unit, strict=True)) for unit in FEN_UNITS]
    assert json.loads(run("roster", file, "--json").stdout) == {"points": 447.5, "units": units}
    assert run("roster", file).stdout.startswith("Fen host: 7 units, 447.5 points\nZoë the Reeve")
    assert "No such file" in run("roster", tmp_path / "gone").stderr


def test_do_takes_a_file_and_says_what_was_assumed(war, tmp_path):
    (file := tmp_path / "mine").write_bytes(FILES["rosz"])
    view = war.campaign.view("s1")
    said = run("do", war.campaign.file.path, "--as", view.name("s1"), "roster", f"army={view.all(Army)[0].id}",
               f"units=@{file}").stdout  # fmt: skip
    assert sum(points for _, points, _ in listed(war)) == 448
    assert listed(war)[0] == ("Zoë the Reeve", 107, "characters")
    for words in ("hq as characters", 'such a category: "pets"', "Old debts (-20)", "Fractions are rounded"):
        assert words in said


def test_the_forces_page_takes_a_file_without_scripts(war):
    assert war.open("s1", "/page/forces").form("Or choose a file").attributes["enctype"] == "multipart/form-data"
    assert "Counted core as regiments" in upload(war, FILES["owb"]).text
    assert listed(war) == [("Zoë", 115, "characters"), ("Pikemen", 210, "regiments")]


def test_a_refused_file_changes_nothing_and_one_too_large_for_the_army_comes_back_as_lines(war):
    assert "mine.ros, line 2: This is not whole XML" in upload(war, FILES["ros"][:300]).text
    page = upload(war, b"Dragon;9000;Monster")
    assert (page.status, listed(war)) == (422, [])
    assert "Dragon, 9000, monster</textarea>" in page.html
