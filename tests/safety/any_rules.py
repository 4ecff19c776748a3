"""Starting and playing any rule set, from nothing but its declarations."""

from campaign.club.founding import Plan, Player, found
from campaign.engine.commands import ORGANISER, Actor
from campaign.rules import rule_set
from hexmap.generate import generate

HUGE = str(2**64 + 1)
BAD = (
    HUGE, "", "-1", "0", f"-{HUGE}", "9" * 5000, str(2**63 - 1), "1.5", "nan", "1e999", "²", "٣", "x", "[1]", " ",
    "x" * 30_000, "<b>'\"{0}%s\\", "a\nb", "a\0b", "大軍", f"{HUGE},{HUGE}", f"{HUGE}x{HUGE}", "9999", "x=y",
)  # fmt: skip
"""What no field expects: missing, huge, negative, or of another type."""


def start(path, rules, seed=1, **changes):
    """Three seats on a crowded map, so that battles come soon."""
    rules = rule_set(rules)
    plan = {"seed": seed, "auto_setup": True, "secrets": ("open", "pins", "fog")[seed % 3]}
    if rules.has_map and not rules.country:
        plan["map"] = generate(17, 17, 3, seed)
    found(path, Plan([Player(*each) for each in rules.demo.players[:3]], "Trial", rules.name, **plan | changes))
    return path


def actors(campaign):
    return [ORGANISER, *(Actor(seat.id) for seat in campaign.state().seats)]


def some_bad(rng, most):
    """All of them for None. A number past 64 bits and a negative one are always among them."""
    return BAD if most is None else (HUGE, "-1", *rng.sample(BAD[1:], most - 2))
