"""Campaigns for tests to play. Most use Wager, a tiny rule set, so that they test the engine and not Conquest."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import pytest

from campaign.club.campaign import Campaign
from campaign.club.founding import Plan, Player, found
from campaign.rules import REGISTRY
from hexmap.formats.toml_map import loads

MEADOW = """
format = 1
name = "Meadow"
layout = "flat"
shifted = "even"
grid = '''
p p p
p p p
p p p
'''
[legend]
p = "plains"
"""


@pytest.fixture
def start_wager(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Callable[..., Campaign]]:
    """Starts a game of Wager for Ann, Bo and Cy (s1, s2 and s3) in turn 1. Keywords change the plan."""
    monkeypatch.setitem(REGISTRY, "wager", "tests.wager")
    usual = {
        "players": [Player("Ann"), Player("Bo"), Player("Cy")], "title": "Wagers", "rules": "wager",
        "map": loads(MEADOW, "meadow"), "seed": 1, "auto_setup": True,
    }  # fmt: skip
    numbers = count(1)
    with ExitStack() as campaigns:

        def start(**changes: object) -> Campaign:
            path = tmp_path / f"wager-{next(numbers)}.hexmarch"
            found(path, Plan(**usual | changes))
            return campaigns.enter_context(Campaign(path))

        yield start


@pytest.fixture
def wager(start_wager: Callable[..., Campaign]) -> Campaign:
    return start_wager()
