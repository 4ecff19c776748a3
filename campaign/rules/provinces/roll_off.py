"""Putting rivals in order with a die each."""

from collections.abc import Mapping
from itertools import groupby

from campaign.engine.game import Game
from campaign.engine.records import Audience

MOST_TIES = 30
"""Dice that are typed in or scripted could tie for ever."""


def roll_off(game: Game, rule: str, rivals: Mapping[str, str], audience: Audience, ties: int = 0) -> list[str]:
    """The rivals' keys, highest roll first. Those who tie roll again. Each value is the reason for a roll."""
    if len(rivals) < 2 or ties > MOST_TIES:
        return list(rivals)
    rolls = {key: game.roll("d6", rule, key, ties, reason=why, audience=audience) for key, why in rivals.items()}
    level = groupby(sorted(rivals, key=lambda key: -rolls[key]), key=rolls.get)
    groups = [{key: rivals[key] for key in keys} for _, keys in level]
    return [key for group in groups for key in roll_off(game, rule, group, audience, ties + 1)]
