"""Rolling backups: a copy after each turn's end, of which the latest few are kept."""

from pathlib import Path

from campaign.club.campaign import Campaign
from campaign.club.founding import SUFFIX
from campaign.club.upkeep import backup
from hexmap.refusal import Refusal

KEPT = 10
_OURS = f"after-turn-*-{'[0-9a-f]' * 6}{SUFFIX}"


def folder_of(campaign: Campaign) -> Path:
    """A folder of their own, since the shelf would take a copy that lay beside the campaign for another campaign."""
    path = campaign.file.path
    return path.with_name(f"{path.name}.backups")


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
        others = (path for path in target.parent.glob(_OURS) if path != target)
        for old in sorted(others, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)[KEPT - 1 :]:
            old.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"No backup could be kept in {target.parent}: {error.strerror}. Check that folder.") from error
    return target
