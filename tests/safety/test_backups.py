"""A backup is one whole file, wherever it comes from, and restoring it loses nothing else."""

import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from campaign.club import backups, battle_files
from campaign.club.campaign import Campaign
from campaign.club.refereeing import battle_file
from campaign.club.shelf import Shelf
from campaign.engine.battles import Battle
from tests.cli.conftest import Terminal
from tests.referee.battlefield import campaign_at_battle
from tests.safety.children import Child, in_child, room_for
from tests.table import ANN, DESK, end_turn, give
from tests.wager import coins
from tests.web.conftest import Site

hexmarch = Terminal()


def fought(campaign):
    return Campaign(battle_file(campaign, campaign.view().current(Battle)[0], start=True))


def phase_of_battle(home):
    with Campaign(home) as campaign, fought(campaign) as battle:
        return battle.state().clock.phase


def edit(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def summer(tmp_path):
    """A Mighty campaign whose battle is with the referee, at deployment."""
    with Campaign(home := campaign_at_battle(tmp_path / "summer.hexmarch")) as campaign, fought(campaign) as battle:
        give(battle, DESK, "deploy")
    return home


@pytest.fixture
def spring(wager):
    """Ann had 7 coins at the first rolling backup, 6 at the second, and has 5 now."""
    for left in (7, 6):
        end_turn(wager)
        give(wager, ANN, "spend", amount=coins(wager.state(), "s1") - left)
        backups.roll(wager)
    give(wager, ANN, "spend", amount=1)
    wager.close()
    return wager.file.path


def purse(path):
    with Campaign(path) as campaign:
        return coins(campaign.state(), "s1")


@pytest.mark.parametrize("source", ["terminal", "browser"])
def test_a_backup_holds_a_battle_that_is_under_way(summer, tmp_path, source):
    copy = tmp_path / "summer.bak"
    with Shelf([summer]) as shelf, fought(shelf.campaigns()[0]) as battle:
        give(battle, DESK, "begin")
        if source == "browser":
            site = Site(shelf)
            copy.write_bytes(site.client.post(site.links["organiser"] + "/backup").data)
        else:
            hexmarch(f"backup {summer} -o {copy}")
        give(battle, DESK, "yield", side="Ann")
    assert "So is its battle" in hexmarch(f"verify {copy}")
    hexmarch(f"backup {copy} -o {tmp_path}/second")
    assert [phase_of_battle(path) for path in (copy, tmp_path / "second")] == ["move", "move"]


def test_restoring_winds_the_battle_back_too_and_keeps_the_later_one(summer, tmp_path):
    hexmarch(f"backup {summer} -o {tmp_path}/copy")
    with Campaign(summer) as campaign, fought(campaign) as battle:
        give(battle, DESK, "begin")
    hexmarch(f"restore {summer} --from {tmp_path}/copy --force")
    assert phase_of_battle(summer) == "deploy"
    assert phase_of_battle(Path(f"{summer}.replaced-1") / summer.name) == "move"


def test_a_backup_does_not_take_a_name_that_has_battles_of_its_own(summer, tmp_path):
    hexmarch(f"backup {summer} -o {tmp_path}/copy")
    phase_of_battle(tmp_path / "copy")
    assert "copy.battles" in hexmarch.refused(f"backup {summer} -o {tmp_path}/copy --force")


def test_a_backup_is_not_written_over_a_folder(spring):
    assert "is a folder" in hexmarch.refused(f"backup {spring} -o '' --force")


def test_verify_checks_battles_packed_or_not_and_one_that_is_ruined_stops_no_backup(summer, tmp_path):
    (battle,) = battle_files.folder_of(summer).iterdir()
    edit(battle, "update lines set body = replace(body, 'deploys', 'flees')")
    hexmarch(f"backup {summer} -o {tmp_path}/copy")
    for path in (summer, tmp_path / "copy"):
        assert f"The battle {battle.stem} of {path} fails its check" in hexmarch.refused(f"verify {path}")
    battle.write_text("ruined")
    result = hexmarch.result(f"backup {summer} -o {tmp_path}/rest")
    assert result.exit_code == 0 and "A battle was left out" in result.stderr
    hexmarch(f"verify {tmp_path}/rest")


def test_restore_names_the_latest_backup_and_takes_it_only_by_force(spring):
    assert "after-turn-02" in hexmarch.refused(f"restore {spring}")
    assert purse(spring) == 5
    assert f"{spring}.replaced-1" in hexmarch(f"restore {spring} --force")
    assert (purse(spring), purse(Path(f"{spring}.replaced-1") / spring.name)) == (6, 5)
    (first,) = spring.parent.glob("*.backups/after-turn-01-*")
    assert "replaced-2" in hexmarch(f"restore {spring} --force --from {first}")
    assert purse(spring) == 7


@pytest.mark.parametrize("lost", ["deleted", "ruined"])
def test_the_log_of_a_server_that_was_killed_does_not_spoil_the_restored_file(spring, lost):
    def server(say):
        campaign = Campaign(spring)
        give(campaign, ANN, "spend", amount=4)
        say("spent")
        signal.pause()

    with Child(server) as child:
        child.hear()
        assert "is in use" in hexmarch.refused(f"restore {spring} --force")
    spring.unlink() if lost == "deleted" else spring.write_text("ruined" * 999)
    hexmarch(f"restore {spring} {'--force' * (lost == 'ruined')}")
    hexmarch(f"verify {spring}")
    assert purse(spring) == 6


def test_a_restore_that_cannot_be_done_changes_nothing(spring, tmp_path):
    def with_no_room():
        with room_for(50_000):
            return hexmarch.refused(f"restore {spring} --force")

    edit(altered := shutil.copy(spring, tmp_path / "altered"), "update entries set seat = 's3' where seat = 's1'")
    before = set(tmp_path.iterdir()), files(tmp_path)
    assert "fails its check" in hexmarch.refused(f"restore {spring} --force --from {altered}")
    assert "campaign itself" in hexmarch.refused(f"restore {spring} --force --from {spring}")
    assert "does not exist" in hexmarch.refused(f"restore {spring} --force --from {tmp_path}/absent")
    assert "no backup" in hexmarch.refused(f"restore {altered} --force")
    assert "is a folder" in hexmarch.refused(f"restore {tmp_path} --force --from {spring}")
    assert "room" in in_child(with_no_room)
    assert (set(tmp_path.iterdir()), files(tmp_path)) == before
