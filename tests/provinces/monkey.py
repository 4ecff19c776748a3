"""A seeded player with no sense. It presses whatever its screens offer, and tries any command with any values."""

from campaign.club.catalogue import commands_for, open_commands
from campaign.engine.battles import Battle
from campaign.engine.commands import Call
from campaign.rules.provinces.records import Army, Pin, Province

WORDS = ("Ælfric's <b>Own</b>", "{0} {x}", "tomb kings", "大軍", '"; drop table', "none")
LISTS = ("Spears, 200, core, infantry, 20\nCaptain, 100, hero, general", "Bows\t150\tcore", "?")


def offered(view):
    """Every form on a viewer's screens. Making them all is itself a test."""
    screens = view.rules.screens
    sections = [*screens.agenda(view), *(each for page in screens.pages if view.seat for each in page.sections(view))]
    sections += [section for battle in view.all(Battle) for section in screens.sheet(view, battle).sections]
    cards = [card for pin in view.all(Pin) for card in screens.inspect(view, pin.hex)]
    cards += [card for section in sections for card in section.cards]
    screens.scene(view), screens.summary(view), screens.standings(view)
    return [action for holder in (*sections, *cards) for action in holder.actions]


def board_moves(view, rng):
    """One target for each army, and an attack where there is one."""
    for army in view.all(Army):
        if targets := view.rules.screens.targets(view, army.id):
            attacks = [target for target in targets if target.kind == "charge"]
            yield rng.choice(attacks if attacks and rng.random() < 0.6 else targets).action


def press(action, view, actor, rng):
    command = next(each for each in commands_for(view.rules, actor) if each.name == action.command)
    shown = [each for each in command.parameters if action.shown is None or each.name in action.shown]
    values = {each.name: _value(each, view, rng) for each in shown if each.required or rng.random() < 0.15}
    return Call(command.name, values | dict(action.filled) | dict(action.fixed))


def any_call(view, actor, rng, among):
    if not (commands := [each for each in open_commands(view, actor) if each.name in among]):
        return None
    command = rng.choice(commands)
    wanted = (each for each in command.parameters if each.required or rng.random() < 0.4)
    return Call(command.name, {each.name: _value(each, view, rng) for each in wanted})


def _value(parameter, view, rng):
    field = parameter.field
    if field.control in ("choice", "list"):
        options = field.options(view)
        return rng.choice(options).value if options else "nothing"
    if field.control == "hex":
        mine = [each.hex for each in view.all(Army) or view.all(Pin)] or sorted(view.map.cells)
        notable = [land.hex for land in view.all(Province) if land.razed or land.level != "province"]
        near = [hex for hex in view.map.grid.within(rng.choice(mine), rng.choice((1, 1, 2))) if hex in view.map.cells]
        return view.label(rng.choice(notable if notable and rng.random() < 0.3 else near))
    if field.control == "number":
        return str(rng.choice((500, 500, 750, 1000, 1100, 2000)))
    if field.control == "flag":
        return rng.choice(("yes", "no"))
    return rng.choice(LISTS if field.control == "lines" else WORDS)
