"""Rolling backups, a copy after each turn's end of which the latest few are kept, and putting a backup back."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from campaign.club import battle_files
from campaign.club.campaign import Campaign
from campaign.club.founding import SUFFIX
from campaign.club.upkeep import backup, verify
from campaign.store.file import in_use
from hexmap.refusal import Refusal

KEPT = 10
_OURS = f"after-turn-*-{'[0-9a-f]' * 6}{SUFFIX}"


class Restored(NamedTuple):
    source: Path
    set_aside: Path | None
    """The folder that now holds what was replaced."""


def folder_of(campaign: Campaign) -> Path:
    return _folder(campaign.file.path)


def roll(campaign: Campaign) -> Path | None:
    """Copy the campaign, unless there is a copy from since the last turn ended."""
    with campaign.file.reading():
        clock = campaign.state().clock
        turn = clock.turn if clock.finished else clock.turn - 1
        if turn < 1 or (entry := campaign.journal.moment(turn, "end")) is None:
            return None
        # The hash tells a turn from the same turn played again, after an undo or from a restored copy.
        target = folder_of(campaign) / f"after-turn-{turn:02}-{campaign.journal.hash_of(entry)[:6]}{SUFFIX}"
    try:
        if target.exists():
            return None
        target.parent.mkdir(mode=0o700, exist_ok=True)
        backup(campaign, target)
        for old in [path for path in _latest_first(campaign.file.path) if path != target][KEPT - 1 :]:
            old.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"No backup could be kept in {target.parent}: {error.strerror}. Check that folder.") from error
    return target


def restore(home: Path, source: Path | None = None, *, force: bool = False) -> Restored:
    """Put a backup, or the latest rolling one, in a campaign's place. What was there is set aside, not deleted."""
    if home.is_dir():
        raise Refusal(f"{home} is a folder. Name the campaign's file.")
    if (source := source or next(iter(_latest_first(home)), None)) is None:
        raise Refusal(f"There is no backup in {_folder(home)}. Name one with --from.")
    with Campaign(source) as copy:
        if home.exists() and home.samefile(source):
            raise Refusal(f"{source} is the campaign itself. Name a backup of it with --from.")
        verify(copy)
        if in_use(home):
            raise Refusal(f"{home} is in use. Stop the server that has it open, and try again.")
        # A log that stayed behind would be applied to the restored file, and spoil it.
        parts = home, Path(f"{home}-wal"), Path(f"{home}-shm"), battle_files.folder_of(home)
        if not (old := [part for part in parts if part.exists()]):
            backup(copy, home)
            return Restored(source, None)
        if home.exists() and not force:
            raise Refusal(
                f"{home} already exists. Give --force to set it aside, and put {source} "
                f"({copy.view().when()}) in its place."
            )
        return Restored(source, _replace(home, old, copy))


def _replace(home: Path, old: list[Path], copy: Campaign) -> Path:
    """Nothing is moved until the new file is whole."""
    aside = next(path for number in count(1) if not (path := Path(f"{home}.replaced-{number}")).exists())
    aside.mkdir(mode=0o700)
    try:
        backup(copy, new := aside / f"{home.name}.new")
    except Refusal:
        aside.rmdir()
        raise
    for part in old:
        part.rename(aside / part.name)
    new.rename(home)
    return aside


def _folder(home: Path) -> Path:
    """One of their own, since the shelf would take a copy that lay beside the campaign for another campaign."""
    return home.with_name(f"{home.name}.backups")


def _latest_first(home: Path) -> list[Path]:
    return sorted(_folder(home).glob(_OURS), key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)
