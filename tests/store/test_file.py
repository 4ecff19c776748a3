import re
import sqlite3
import subprocess
from contextlib import closing

import pytest

from campaign.club.campaign import Campaign
from campaign.club.upkeep import backup, fold_log, verify
from campaign.store import file, schema
from campaign.store.signature import has_log, is_database
from hexmap.refusal import Refusal
from tests.table import ANN, dump, give, records
from tests.wager import coins


def execute(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def folder(path):
    return {each.name: each.read_bytes() for each in path.parent.iterdir()}


def foreign_database(path):
    path.unlink()
    execute(path, "create table recipes (name text)")


SPOILT = {
    "empty": (lambda path: path.write_bytes(b""), "is not a Hexmarch campaign"),
    "text": (lambda path: path.write_text("format = 1\n" * 50), "is not a Hexmarch campaign"),
    "foreign": (foreign_database, "is not a Hexmarch campaign"),
    "header only": (lambda path: path.write_bytes(path.read_bytes()[:100]), "is damaged"),
    "half": (lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]), "is damaged"),
    "last bytes lost": (lambda path: path.write_bytes(path.read_bytes()[:-700]), "is damaged"),
    "newer": (lambda path: execute(path, f"pragma user_version = {schema.FORMAT + 1}"), "newer Hexmarch"),
    "no format": (lambda path: execute(path, "pragma user_version = 0"), "is not a Hexmarch campaign"),
    "table lost": (lambda path: execute(path, "drop table current"), "is damaged"),
    "state lost": (lambda path: execute(path, "delete from current"), "is damaged"),
    "secret lost": (lambda path: execute(path, "delete from meta where name = 'secret'"), "is damaged"),
    "secret spoilt": (lambda path: execute(path, "update meta set value = 'x' where name = 'secret'"), "is damaged"),
    "unknown rules": (lambda path: execute(path, "update meta set value = 'naval' where name = 'rules'"), "naval"),
    "unknown record": (
        lambda path: execute(path, """insert into current values ('x', '{"record":"Ship"}')"""),
        "Upgrade",
    ),
}


@pytest.mark.parametrize(("spoil", "message"), SPOILT.values(), ids=SPOILT)
def test_a_file_that_cannot_be_played_is_refused_by_name_and_left_untouched(saved, spoil, message):
    spoil(saved)
    before = folder(saved)
    with pytest.raises(Refusal, match=f"{re.escape(str(saved))}.*{message}"), Campaign(saved) as campaign:
        give(campaign, ANN, "spend", amount=1)
    assert folder(saved) == before


def test_a_missing_file_is_not_created(tmp_path):
    with pytest.raises(Refusal, match=r"typo\.hexmarch does not exist"):
        Campaign(tmp_path / "typo.hexmarch")
    with pytest.raises(Refusal, match="is a folder"):
        Campaign(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_closed_campaign_is_one_whole_file_under_any_name(saved):
    assert list(folder(saved)) == [saved.name]
    copy = saved.with_name("季 #1?mode=ro %20.db")
    copy.write_bytes(saved.read_bytes())
    with Campaign(copy) as campaign:
        assert coins(campaign.state(), "s1") == 7


def test_opening_runs_no_rules(saved, monkeypatch):
    monkeypatch.setattr("tests.wager.pay", None)
    with Campaign(saved) as campaign:
        assert coins(campaign.view("s1"), "s1") == 7
        assert coins(campaign.view("s1", turn=0), "s1") == 10
        verify(campaign)


def test_a_file_that_another_program_keeps_locked_is_refused(saved, monkeypatch):
    monkeypatch.setattr(file, "_WAIT_FOR_WRITERS", 0)
    with Campaign(saved) as holder, Campaign(saved) as other, holder.batch(), pytest.raises(Refusal, match="is busy"):
        give(other, ANN, "spend", amount=1)


def test_a_full_disk_is_refused_and_the_command_is_not_half_kept(wager):
    wager.file.db.execute("pragma max_page_count = 1")
    with pytest.raises(Refusal, match="has room"):
        for _ in range(200):
            before = records(wager)
            give(wager, ANN, "plant", at="0101")
    assert records(wager) == before
    verify(wager)


def test_a_backup_of_an_open_campaign_holds_all_that_is_committed(wager, tmp_path):
    give(wager, ANN, "spend", amount=3)
    with Campaign(wager.file.path) as other, wager.batch():
        committed = dump(wager)
        give(wager, ANN, "spend", amount=1)
        backup(other, tmp_path / "copy")
    assert [path.name for path in tmp_path.glob("copy*")] == ["copy"]
    with Campaign(tmp_path / "copy") as copy:
        assert dump(copy) == committed


def test_a_backup_replaces_a_file_only_by_force_and_never_the_campaign(wager, tmp_path):
    (notes := tmp_path / "notes").write_text("mine")
    (alias := tmp_path / "alias").symlink_to(wager.file.path)
    with pytest.raises(Refusal, match="already exists"):
        backup(wager, notes)
    with pytest.raises(Refusal, match="the campaign itself"):
        backup(wager, alias, force=True)
    assert notes.read_text() == "mine"
    backup(wager, notes, force=True)
    assert is_database(notes)


@pytest.mark.parametrize("mishap", ["renamed", "deleted", "replaced"])
def test_a_file_that_goes_while_it_is_open_takes_no_command_and_can_still_be_backed_up(wager, start_wager, mishap):
    give(wager, ANN, "spend", amount=3)
    (other := start_wager()).close()
    path = wager.file.path
    path.rename(path.with_name("moved")) if mishap == "renamed" else path.unlink()
    if mishap == "replaced":
        other.file.path.rename(path)
    with pytest.raises(Refusal, match="moved, replaced or deleted"):
        give(wager, ANN, "spend", amount=1)
    backup(wager, path.with_name("rescued"))
    with Campaign(path.with_name("rescued")) as rescued:
        assert coins(rescued.state(), "s1") == 7


def test_once_its_log_is_folded_back_an_open_file_can_be_copied_by_hand(wager, tmp_path):
    def coins_in_a_copy(name):
        # In another process, since closing a handle on the file would drop this one's locks.
        subprocess.run(["cp", wager.file.path, tmp_path / name], check=True)
        with Campaign(tmp_path / name) as copy:
            return coins(copy.state(), "s1")

    give(wager, ANN, "spend", amount=3)
    assert coins_in_a_copy("early") == 10
    with Campaign(wager.file.path) as other, other.batch():
        fold_log(wager)
    fold_log(wager)
    assert (coins_in_a_copy("late"), has_log(wager.file.path)) == (7, False)


@pytest.fixture
def compacted(saved):
    """SQLite's own way to copy a database, which leaves the copy with a rollback journal."""
    execute(saved, f"vacuum into '{saved.with_name('compacted')}'")
    return saved.with_name("compacted")


def test_a_copy_made_by_sqlites_tools_is_seen_to_be_in_use(compacted):
    with Campaign(compacted):
        assert file.in_use(compacted)


def test_a_reader_of_a_copy_made_by_sqlites_tools_holds_up_no_command(compacted, monkeypatch):
    monkeypatch.setattr(file, "_WAIT_FOR_WRITERS", 0)
    with Campaign(compacted) as reader, Campaign(compacted) as writer, reader.file.reading():
        give(writer, ANN, "spend", amount=1)
        assert coins(writer.state(), "s1") == 6
