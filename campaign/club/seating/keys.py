"""Tokens die with what they open. They lie beside the entries, so an undo revives none."""

from collections.abc import Sequence

from campaign.engine.battles import Battle
from campaign.engine.game import Entry
from campaign.engine.records import Clock
from campaign.store import links
from campaign.store.file import CampaignFile


def retire(file: CampaignFile, entries: Sequence[Entry]) -> None:
    """A battle's id can come round again after an undo, and the new battle must not inherit its codes."""
    changes = [change for entry in entries for change in entry.changes.items()]
    ended = {id for id, record in changes if record is None or (isinstance(record, Battle) and record.applied)}
    if ended:
        links.revoke_sheets(file, ended)
    if any(isinstance(record, Clock) and record.turn for _, record in changes):
        links.revoke(file, links.JOIN)
