"""Looking after the file: backups, and checking its entries and dice."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from campaign.club.campaign import Campaign
from campaign.club.founding import whole_file
from campaign.engine.dice import Roll, commitment
from campaign.store import audit, outbox, timer
from campaign.store.file import CampaignFile
from hexmap.refusal import Refusal, listed


class Verified(NamedTuple):
    entries: int
    rolls: int
    typed: tuple[Roll, ...]
    """Real dice, which cannot be checked."""


def backup(campaign: Campaign, target: Path, *, force: bool = False) -> None:
    if target.exists() and target.samefile(campaign.file.path):
        raise Refusal(f"{target} is the campaign itself. Give the backup another name.")
    with whole_file(target, force=force) as draft:
        campaign.file.copy_to(draft)
        with closing(CampaignFile(draft)) as copy:
            # Restored, it must neither advance on a deadline that has since passed nor send old news again.
            timer.write(copy, None)
            outbox.empty(copy)


def verify(campaign: Campaign) -> Verified:
    """Check the file, its entries and its dice, and refuse it if anything is wrong."""
    with campaign.file.reading():
        faults = list(audit.faults(campaign.file))
        if not faults:
            if land := campaign.state().settings.map:
                campaign.maps(land)
            rolls = [roll for logged in campaign.journal.lines() for roll in logged.line.rolls]
            faults = _dice_faults(campaign, rolls)
        if faults:
            raise Refusal(f"{campaign.file.path} fails its check: {listed(faults, most=3)}. Restore it from a backup.")
        typed = tuple(roll for roll in rolls if roll.typed)
        return Verified(campaign.journal.last(), len(rolls) - len(typed), typed)


def _dice_faults(campaign: Campaign, rolls: list[Roll]) -> list[str]:
    if commitment(campaign.secret) != campaign.state().settings.commitment:
        return ["the dice's secret is not the one that was promised at the start"]
    return [
        f"a {roll.purpose.rule} roll in turn {roll.purpose.turn} does not follow from the secret"
        for roll in rolls
        if not roll.typed and campaign.dice(roll.purpose, roll.dice) != roll.faces
    ]
