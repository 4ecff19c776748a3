"""A seeded player with no sense. It presses whatever its screens offer, and tries any command with any values."""

from campaign.club.catalogue import commands_for, open_commands
from campaign.engine.battles import Battle
from campaign.engine.commands import Call

WORDS = ("Ælfric's <b>Own</b>", "3 x Spears", "army: none", "大軍", '"; drop table', "the-lost", "# 2")
LISTS = (
    "general\n4 x archer, scout",
    "people: orc\ngeneral",
    "9 x monstrous",
    "gazzan\nlight cavalry",
    "?",
    "0 x archer",
)


def offered(view):
    """Every form on a viewer's screens. Making them all is itself a test."""
    screens = view.rules.screens
    sections = [*screens.agenda(view)]
    sections += [each for page in screens.pages if view.seat or not page.seats_only for each in page.sections(view)]
    actions = [action for battle in view.all(Battle) for action in screens.sheet(view, battle).losses]
    cards = [card for tile in view.tiles for card in screens.inspect(view, tile.hex)]
    cards += [card for section in sections for card in section.cards]
    screens.summary(view), screens.standings(view), [screens.seat_summary(view, seat.id) for seat in view.seats]
    return actions + [action for holder in (*sections, *cards) for action in holder.actions]


def press(action, view, actor, rng):
    command = next(each for each in commands_for(view.rules, actor) if each.name == action.command)
    shown = [each for each in command.parameters if action.shown is None or each.name in action.shown]
    typed = (each for each in shown if each.required or rng.random() < 0.35)
    values = {each.name: _value(each, view, rng, action.options.get(each.name)) for each in typed}
    return Call(command.name, dict(action.filled) | values | dict(action.fixed))


def any_call(view, actor, rng, among=None):
    commands = [each for each in open_commands(view, actor) if among is None or each.name in among]
    if not commands:
        return None
    command = rng.choice(commands)
    wanted = (each for each in command.parameters if each.required or rng.random() < 0.3)
    return Call(command.name, {each.name: _value(each, view, rng) for each in wanted})


def _value(parameter, view, rng, options=None):
    field = parameter.field
    if field.control in ("choice", "list"):
        options = options or field.options(view)
        picks = rng.choice((1, 1, 2, 3)) if field.control == "list" else 1
        return "\n".join(rng.choice(options).value for _ in range(picks)) if options else "nothing"
    if field.control == "number":
        return str(rng.choice((-1, 0, 1, 1, 2, 2, 3, 3, 4, 6, 9)))
    if field.control == "flag":
        return rng.choice(("yes", "no"))
    return rng.choice(LISTS if field.control == "lines" else WORDS)
