"""Campaigns saved in each format open whole, and play on to their end."""

import json
import shutil
from pathlib import Path

import pytest

from campaign.club import stand_ins
from campaign.club.campaign import Campaign
from campaign.club.snapshots import snapshot
from campaign.club.upkeep import verify
from campaign.rules import REGISTRY
from campaign.store.schema import FORMAT

FOLDER = Path(__file__).parent


def holds(now, saved):
    """Later versions may add keys, and nothing else."""
    if isinstance(saved, dict):
        return all(key in now and holds(now[key], value) for key, value in saved.items())
    if isinstance(saved, list):
        return len(now) == len(saved) and all(map(holds, now, saved))
    return now == saved


def test_every_rule_set_has_a_file_in_the_present_format():
    assert [name for name in REGISTRY if not (FOLDER / f"{name}-format-{FORMAT}.hexmarch").exists()] == []


@pytest.mark.parametrize("saved", sorted(FOLDER.glob("*.hexmarch")), ids=lambda path: path.stem)
def test_a_saved_campaign_opens_as_it_was_and_plays_on(saved, tmp_path):
    with Campaign(Path(shutil.copy(saved, tmp_path))) as campaign:
        view = json.loads(snapshot(campaign.view("s1"), ".json"))
        assert holds(view, json.loads(saved.with_suffix(".json").read_bytes()))
        assert campaign.view(None, 1).turn == 1
        list(stand_ins.simulate(campaign, 100))
        assert campaign.state().clock.finished
        verify(campaign)
