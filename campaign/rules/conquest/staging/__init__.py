"""How situation files describe a Conquest position, and what they can expect of one."""

from campaign.engine.dice import Purpose
from campaign.engine.staging import Staging
from campaign.rules.conquest.staging import facts, position

ROLLS = (
    "ability",
    "adventure",
    "adventure-draw",
    "battle",
    "burden",
    "cavalry",
    "chase",
    "chasm",
    "collapse",
    "dispel",
    "escape",
    "initiative",
    "losses",
    "rally",
    "rejoin",
    "return",
    "roam",
    "ruin-draw",
    "settle-down",
    "sneak",
    "starvation",
    "temple",
    "temple-draw",
    "tunnel",
    "undermine",
)


def _usual_roll(purpose: Purpose) -> int | None:
    """Initiative goes to the seats in the order listed: the first rolls 2, the second 3, and so on."""
    return int(purpose.subject.removeprefix("s")) + 1 if purpose.rule == "initiative" else None


STAGING = Staging(position.skip_setup, position.SEAT_KEYS, position.THINGS, facts.TOPICS, ROLLS, _usual_roll)
