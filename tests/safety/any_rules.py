"""Starting and playing any rule set, from nothing but its declarations."""

from campaign.club.founding import Plan, Player, found
from campaign.engine.commands import ORGANISER, Actor, Call
from campaign.rules import rule_set
from hexmap.generate import generate
from tests.conquest.monkey import ROSTERS, WORDS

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


def plausible(command, view, rng):
    """A call whose every value is of the right type. The rules may still refuse it."""
    if command.closed(view):
        return Call(command.name, {each.name: "1" for each in command.parameters})
    wanted = (each for each in command.parameters if each.required or rng.random() < 0.3)
    return Call(command.name, {each.name: _value(each.field, view, rng) for each in wanted})


def _value(field, view, rng):
    if field.control in ("choice", "list"):
        options = field.options(view)
        return rng.choice(options).value if options else "nothing"
    if field.control == "hex":
        scene = view.rules.screens.scene(view)
        land = sorted(view.map.cells) if view.settings.map else [tile.hex for tile in view.tiles]
        held = [each.hex for each in (*scene.pins, *scene.settlements)]
        return view.label(rng.choice(held if held and rng.random() < 0.6 else land)) if land else "0101"
    if field.control == "number":
        return str(min(field.most, max(field.least, rng.choice((field.least, 1, 2, 3, 25, 100, 400, field.most)))))
    if field.control == "flag":
        return rng.choice(("yes", "no"))
    return rng.choice(ROSTERS if field.control == "lines" else WORDS)
