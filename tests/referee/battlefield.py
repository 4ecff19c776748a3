"""Battles for the referee's tests to play."""

from pathlib import Path

from campaign.club.campaign import Campaign
from campaign.club.founding import Plan, Player, found
from campaign.club.refereeing import found_battle
from campaign.engine.battles import Battle
from campaign.engine.commands import ORGANISER, call
from campaign.engine.refereeing import Muster


def one_off(path: Path, first: str = "dwarf", second: str = "orc", scenario: str = "pitched", seed: int = 1) -> Path:
    found_battle(path, "mighty-referee", ["Ann", "Bo"], Muster(scenario, ([first], [second])), seed=seed)
    return path


def campaign_at_battle(path: Path, first: str = "cunac", second: str = "the-forsaken") -> Path:
    found(path, Plan([Player("Ann", first), Player("Bo", second)], rules="mighty", seed=3, auto_setup=True))
    with Campaign(path) as campaign:
        while not campaign.view().current(Battle):
            campaign.do(ORGANISER, call("advance", to_battles=True))
    return path
