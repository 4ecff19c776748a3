"""Killing a process in the middle of its work. Each job repeats until then, and says what it has finished."""

import random
import shutil
import signal
import time
from contextlib import closing
from itertools import count
from unittest.mock import patch

from campaign.club.campaign import Campaign
from campaign.club.stand_ins import play_turn
from campaign.club.upkeep import backup, verify
from campaign.engine.commands import ORGANISER, call
from campaign.store import schema
from campaign.store.file import CampaignFile
from tests.safety.children import Child

_NOTES = 2000


def commands(path):
    """Opened and closed each time, as on the command line, so that some kills fall in a checkpoint."""
    for number in count():
        with Campaign(path) as campaign:
            campaign.do(ORGANISER, call("settings", title=f"Title {number}"))
            yield _receipt(campaign)


def turns(path):
    with Campaign(path) as campaign:
        for _ in count():
            if campaign.state().clock.finished:
                campaign.do(ORGANISER, call("undo", reason="Once more"))
            play_turn(campaign)
            yield _receipt(campaign)


def backups(path):
    with Campaign(path) as campaign:
        for number in count():
            campaign.do(ORGANISER, call("settings", title=f"Title {number}"))
            backup(campaign, copy := path.with_name("copy.hexmarch"), force=True)
            yield copy, *_receipt(campaign)[1:]


def migrations(path):
    for number in count():
        shutil.copy(path, draft := path.with_name("draft"))
        with _newer(), Campaign(draft.rename(path.with_name(f"old-{number}.hexmarch"))) as campaign:
            yield _receipt(campaign)


JOBS = (commands, turns, migrations, backups)


def trial(saved, folder, job, seed):
    """The seed chooses how many steps finish, and how far through the next one the kill comes."""
    rng, path = random.Random(seed), shutil.copy(saved, folder / "club.hexmarch")
    with Child(lambda say: [say((time.monotonic(), each)) for each in job(path)]) as child:
        heard = [child.hear() for _ in range(rng.randint(2, 3))]
        time.sleep(rng.random() * (heard[-1][0] - heard[-2][0]))
        assert child.kill() == -signal.SIGKILL, "it had stopped by itself"
        heard += child.rest()
    receipts = [receipt for _, receipt in heard]
    for spare in folder.glob("*.bak"):
        _check(spare, [])
    for each in folder.glob("*.hexmarch"):
        _check_migrated(each, receipts) if each.name.startswith("old-") else _check(each, receipts)


def _receipt(campaign):
    return campaign.file.path, (last := campaign.journal.last()), campaign.journal.hash_of(last)


def _check(path, receipts):
    with Campaign(path) as campaign:
        verify(campaign)
        for _, entry, hash in (receipt for receipt in receipts if receipt[0] == path):
            assert campaign.journal.last() >= entry and campaign.journal.hash_of(entry) == hash, f"{entry} is lost"
        campaign.do(ORGANISER, call("settings", title="Playing on"))


def _check_migrated(path, receipts):
    spare = path.with_name(f"{path.name}.format-{schema.FORMAT}.bak")
    with _newer():
        _check(path, receipts)
        with closing(CampaignFile(path)) as file:
            assert file.db.execute("select count(*), sum(seen) from notes").fetchone() == (_NOTES, _NOTES)
    _check(spare, [])


def _newer():
    """Two formats on. Neither step could be run twice, or left out, unnoticed."""

    def add(db):
        db.table("notes").create({"text": str, "seen": int})
        db.conn.executemany("insert into notes values (?, 0)", [("note " * 40,)] * _NOTES)

    def alter(db):
        db.table("notes").transform(rename={"text": "words"})
        db.execute("update notes set seen = seen + 1")

    steps = schema.MIGRATIONS | {schema.FORMAT: add, schema.FORMAT + 1: alter}
    return patch.multiple(schema, FORMAT=schema.FORMAT + 2, MIGRATIONS=steps)
