"""A seeded player with no sense. It presses whatever its screens offer, and tries any command with any values."""

from campaign.club.catalogue import commands_for, open_commands
from campaign.engine.battles import Battle
from campaign.engine.commands import Call
from campaign.rules.conquest.records import Army, Pin, Settlement

WORDS = ("Ælfric's <b>Own</b>", "Dispel scroll", "dwarves", "大軍", '"; drop table', "none", "Sword, 25")
ROSTERS = ("Spears, 400, regiments\nCaptain, 100, characters", "Bows\t150\tregiments\nCannon\t100\twar machines", "?")


def offered(view):
    """Every form on a viewer's screens. Making them all is itself a test."""
    screens = view.rules.screens
    sections = [*screens.agenda(view)]
    sections += [each for page in screens.pages if view.seat or not page.seats_only for each in page.sections(view)]
    actions, cards = [], []
    for battle in view.all(Battle):
        sheet = screens.sheet(view, battle)
        sections += sheet.sections
        actions += sheet.losses
    for hex in sorted({pin.hex for pin in view.all(Pin)} | {each.hex for each in view.all(Settlement)}):
        cards += screens.inspect(view, hex)
    cards += [card for section in sections for card in section.cards]
    actions += [action for holder in (*sections, *cards) for action in holder.actions]
    screens.scene(view), screens.summary(view), screens.standings(view)
    return [each for action in actions for each in (action, *action.also)]


def board_moves(view, rng):
    """One target for each army, and a charge where there is one."""
    for army in view.all(Army):
        if targets := view.rules.screens.targets(view, army.id):
            charges = [target for target in targets if target.kind == "charge"]
            yield rng.choice(charges if charges and rng.random() < 0.7 else targets).action


def press(action, view, actor, rng):
    command = next(each for each in commands_for(view.rules, actor) if each.name == action.command)
    shown = [each for each in command.parameters if action.shown is None or each.name in action.shown]
    values = {each.name: _value(each, view, rng) for each in shown if each.required or rng.random() < 0.15}
    return Call(command.name, values | dict(action.filled) | dict(action.fixed))


def any_call(view, actor, rng, among=None):
    commands = [each for each in open_commands(view, actor) if among is None or each.name in among]
    if not commands:
        return None
    command = rng.choice(commands)
    wanted = (each for each in command.parameters if each.required or rng.random() < 0.3)
    return Call(command.name, {each.name: _value(each, view, rng) for each in wanted})


def _value(parameter, view, rng):
    field = parameter.field
    if field.control in ("choice", "list"):
        options = field.options(view)
        return rng.choice(options).value if options else "nothing"
    if field.control == "hex":
        mine = [army.hex for army in view.all(Army)] or sorted(view.map.cells)
        sites = [each.hex for each in (*view.all(Settlement), *view.map.sites)]
        near = [hex for hex in view.map.grid.within(rng.choice(mine), 2) if hex in view.map.cells]
        return view.label(rng.choice(sites if sites and rng.random() < 0.3 else near))
    if field.control == "number":
        return str(min(field.most, max(field.least, rng.choice((0, 1, 3, 5, 8, 25, 50, 100, 400, 900, 2000)))))
    if field.control == "flag":
        return rng.choice(("yes", "no"))
    return rng.choice(ROSTERS if field.control == "lines" else WORDS)
