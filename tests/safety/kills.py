"""Killing a process in the middle of its work. Each job repeats until then, and says what it has finished."""

import os
import random
import shutil
import signal
import sqlite3
import time
from itertools import count
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from campaign.club import battle_files
from campaign.club.backups import restore
from campaign.club.campaign import Campaign
from campaign.club.stand_ins import play_turn
from campaign.club.upkeep import backup, verify
from campaign.engine.commands import ORGANISER, call
from campaign.store import schema
from tests.safety.children import Child

_NOTES = 300
_WRITES = ("insert", "replace", "update", "delete", "create", "drop", "alter", "pragma user_version =", "begin imm")


class Receipt(NamedTuple):
    """What a file must hold from now on."""

    path: Path
    entry: int
    hash: str
    title: str | None
    """One that a command gave it, which shows a command that was never stored at all."""


def commands(path):
    """Opened and closed each time, as on the command line, so that some kills fall in a checkpoint."""
    for number in count():
        with Campaign(path) as campaign:
            campaign.do(ORGANISER, call("settings", title=(title := f"Title {number}")), key=title)
            yield _receipt(campaign, title)


def turns(path):
    with Campaign(path) as campaign:
        for _ in count():
            if campaign.state().clock.finished:
                campaign.do(ORGANISER, call("undo", reason="Once more"))
            play_turn(campaign)
            yield _receipt(campaign)


def migrations(path):
    for number in count():
        shutil.copy(path, draft := path.with_name("draft"))
        with _newer(), Campaign(draft.rename(path.with_name(f"old-{number}.hexmarch"))) as campaign:
            yield _receipt(campaign)


def backups(path):
    with Campaign(path) as campaign:
        for number in count():
            campaign.do(ORGANISER, call("settings", title=(title := f"Title {number}")))
            backup(campaign, copy := path.with_name("copy.hexmarch"), force=True)
            yield _receipt(campaign, title)._replace(path=copy)


def restores(path):
    with Campaign(path) as campaign:
        backup(campaign, copy := path.with_name("copy.hexmarch"))
        receipt = _receipt(campaign)
    while True:
        restore(path, copy, force=True)
        yield receipt


JOBS = (commands, turns, migrations, backups, restores)


def trial(saved, folder, job, seed):
    """An odd seed's kill comes just before one of a step's writes, and an even one's after a part of a step's time."""
    rng, path = random.Random(seed), Path(shutil.copy(saved, folder / "club.hexmarch"))
    if (battles := battle_files.folder_of(saved)).exists():
        shutil.copytree(battles, battle_files.folder_of(path))
    steps, share = rng.randint(2, 3), rng.random()
    with Child(lambda say: _work(job(path), say, steps if seed % 2 else None, share)) as child:
        heard = [child.hear() for _ in range(steps)]
        if seed % 2:
            heard += child.rest()
        else:
            time.sleep(share * (heard[-1][0] - heard[-2][0]))
        assert child.kill() == -signal.SIGKILL, "it had stopped by itself"
        heard += child.rest()
    if job is restores and not path.exists():
        restore(path, folder / "copy.hexmarch")
    assert path.exists()
    _check_folder(folder, [receipt for _, receipt in heard], len(list(battles.glob("*.hexmarch"))))


def _work(job, say, steps, share):
    """After so many steps, the process kills itself at a share of the writes that the last one took."""
    written, left, connect = 0, None, sqlite3.connect

    def before(sql):
        nonlocal written
        if sql.lstrip().lower().startswith(_WRITES):
            written += 1
            if left is not None and written > left:
                os.kill(os.getpid(), signal.SIGKILL)

    def watched(*arguments, **more):
        (connection := connect(*arguments, **more)).set_trace_callback(before)
        return connection

    with patch.object(sqlite3, "connect", watched):
        for step, receipt in enumerate(job, start=1):
            say((time.monotonic(), receipt))
            if left is None:
                written, left = 0, int(share * written) if step == steps else None


def _receipt(campaign, title=None):
    return Receipt(campaign.file.path, last := campaign.journal.last(), campaign.journal.hash_of(last), title)


def _check_folder(folder, receipts, battles):
    assert all(each.path.exists() for each in receipts), "a file that was acknowledged is gone"
    for spare in folder.glob("*.bak"):
        _check(spare, [])
    for each in folder.glob("*.hexmarch"):
        if each.name.startswith("old-"):
            _check_migrated(each, receipts)
        else:
            assert _check(each, receipts).battles == battles


def _check(path, receipts):
    with Campaign(path) as campaign:
        verified = verify(campaign)
        titles = {None, *(given.calls[0].values.get("title") for given in campaign.journal.standing())}
        for _, entry, hash, title in (each for each in receipts if each.path == path):
            assert title in titles, f"{title} is lost"
            assert campaign.journal.last() >= entry and campaign.journal.hash_of(entry) == hash, f"{entry} is lost"
        campaign.do(ORGANISER, call("settings", title="Playing on"))
    return verified


def _check_migrated(path, receipts):
    spare = path.with_name(f"{path.name}.format-{schema.FORMAT}.bak")
    with _newer():
        _check(path, receipts)
        with Campaign(path) as campaign:
            assert campaign.file.db.execute("select count(*), sum(seen) from notes").fetchone() == (_NOTES, _NOTES)
    _check(spare, [])


def _newer():
    """Two formats on. Neither step could be run twice, or left out, unnoticed."""

    def add(db):
        db.table("notes").create({"text": str, "seen": int})
        db.table("notes").insert_all([{"text": "note " * 300, "seen": 0}] * _NOTES, batch_size=_NOTES)

    def alter(db):
        db.table("notes").transform(rename={"text": "words"})
        db.execute("update notes set seen = seen + 1")

    steps = schema.MIGRATIONS | {schema.FORMAT: add, schema.FORMAT + 1: alter}
    return patch.multiple(schema, FORMAT=schema.FORMAT + 2, MIGRATIONS=steps)
