"""A seeded player with no sense. It presses whatever its screens offer, and tries any command with any values."""

from campaign.club.catalogue import commands_for, open_commands
from campaign.engine.battles import Battle
from campaign.engine.commands import Call

WORDS = ("Ælfric's <b>Own</b>", "Pikes, Bows", "大軍", '"; drop table', "none", "Sword", "{0}")
ROSTERS = ("Spears, 400, core\nCaptain, 100, hero\nSword, 60, item", "Knights\t150\tspecial\nHob\t9\tpeasant", "?")
DESK = ("pair", "carry-over", "concede", "substitute", "result", "roll-battle", "late-join")


def offered(view):
    """Every form on a viewer's screens. Making them all is itself a test."""
    screens = view.rules.screens
    sections = [*screens.agenda(view), *(() if view.seat else screens.desk(view))]
    for page in screens.pages:
        if view.seat or not page.seats_only:
            sections += page.sections(view)
            sections += [each for entry in page.entries(view)[-2:] for each in page.entry(view, entry.value)]
    actions, cards = [], []
    for battle in view.all(Battle):
        sheet = screens.sheet(view, battle)
        sections, cards = [*sections, *sheet.sections], [*cards, *sheet.sides]
        actions += (*sheet.losses, *sheet.desk_losses)
    cards += [card for tile in view.tiles[::5] for card in screens.inspect(view, tile.hex)]
    cards += [card for section in sections for card in section.cards]
    actions += [action for holder in (*sections, *cards) for action in holder.actions]
    screens.summary(view), screens.standings(view)
    return [each for action in actions for each in (action, *action.also)]


def visit(view, actor, rng):
    """The view follows the campaign, so each call is made from what the last one left."""
    forms = offered(view)
    for action in rng.sample(forms, min(6 if actor.seat else 1, len(forms))):
        yield press(action, view, actor, rng)
    corrections = [command.name for command in view.rules.commands]
    for _ in range(5 if actor.seat else 2):
        if given := any_call(
            view, actor, rng, None if actor.seat else (*DESK[: -1 if view.seats[4:] else None], *corrections)
        ):
            yield given


def press(action, view, actor, rng):
    command = next(each for each in commands_for(view.rules, actor) if each.name == action.command)
    shown = [each for each in command.parameters if action.shown is None or each.name in action.shown]
    values = {each.name: _value(each, view, rng) for each in shown if each.required and each.name not in action.filled}
    values |= {each.name: _value(each, view, rng) for each in shown if rng.random() < 0.25}
    return Call(command.name, dict(action.filled) | values | dict(action.fixed))


def any_call(view, actor, rng, among=None):
    commands = [each for each in open_commands(view, actor) if each.recorded and (among is None or each.name in among)]
    if not commands:
        return None
    command = rng.choice(commands)
    wanted = (each for each in command.parameters if each.required or rng.random() < 0.3)
    return Call(command.name, {each.name: _value(each, view, rng) for each in wanted})


def _value(parameter, view, rng):
    field = parameter.field
    if field.control in ("choice", "list"):
        options = [option.value for option in field.options(view)] or ["nothing"]
        return "\n".join(rng.choices(options, k=rng.randint(1, 3) if field.control == "list" else 1))
    if field.control == "hex":
        return rng.choice([tile.id for tile in view.tiles] or ["0101"])
    if field.control == "number":
        return str(min(field.most, max(field.least, rng.choice((0, 0, 1, 3, 5, 25, 50, 400)))))
    if field.control == "flag":
        return rng.choice(("yes", "no"))
    return rng.choice(ROSTERS if field.control == "lines" else WORDS)
