"""The field types that Conquest's commands share, and when each kind of order is open."""

from collections.abc import Iterable
from typing import Annotated

from campaign.engine.commands import Closed, while_playing
from campaign.engine.decisions import Option
from campaign.engine.fields import Choice, Flag, Number, Text
from campaign.engine.state import View, World
from campaign.rules.common.timing import at_rest
from campaign.rules.conquest.forces import armies_of, doings, is_engaged, title
from campaign.rules.conquest.land import settlement_at, settlements_of
from campaign.rules.conquest.records import Army, friends
from campaign.rules.conquest.sight import Pin
from hexmap.refusal import Refusal

WIZARDS = {"none": "No wizard", "wizard": "A wizard", "lord": "A wizard lord"}


def army_options(view: View, armies: Iterable[Army]) -> list[Option]:
    """An army answers to its id, its name, its hex, and the name of the settlement that it is in."""
    options = []
    for army in armies:
        home = settlement_at(view, army.hex)
        aliases = (army.name, view.label(army.hex), *([home.name, f"{home.name} garrison"] if home else []))
        options.append(Option(army.id, f"{army.name} ({army.points} at {view.label(army.hex)})", aliases))
    return options


def my_armies(view: View) -> list[Option]:
    return army_options(view, (army for army in armies_of(view, view.seat or "") if not army.broken))


def my_forces(view: View) -> list[Option]:
    return army_options(view, armies_of(view, view.seat or ""))


def my_settlements(view: View) -> list[Option]:
    return [
        Option(each.id, f"{each.name} ({each.level} at {view.label(each.hex)})", (each.name, view.label(each.hex)))
        for each in settlements_of(view, view.seat or "")
    ]


def pin_options(view: View, pins: Iterable[Pin]) -> list[Option]:
    return [
        Option(pin.force, f"{title(view, pin)} at {view.label(pin.hex)}", (view.label(pin.hex), pin.name))
        for pin in pins
    ]


def enemy_forces(view: View) -> list[Option]:
    friendly = friends(view, view.seat or "")
    return pin_options(view, (pin for pin in view.all(Pin) if pin.seat not in friendly))


MyArmy = Annotated[str, Choice("Army", my_armies)]
MyForce = Annotated[str, Choice("Army", my_forces)]
MySettlement = Annotated[str, Choice("Settlement", my_settlements)]
Points = Annotated[int, Number("Points", 1)]
Name = Annotated[str, Text("Name")]
MOVE = Number("Slowest unit's Move", 1, 30)
MARCHES, FLIES, SCOUT, GENERAL = Flag("Can march"), Flag("All fly"), Flag("Scouts"), Flag("Led by a general")
WIZARD = Choice("Wizard", WIZARDS)
LEADERSHIP = Number("Leadership", 1, 12)


def is_before(world: World, phase: str) -> bool:
    """This turn's phase of that name has not begun to close."""
    names, clock = [each.name for each in world.rules.phases], world.clock
    if clock.phase not in names or clock.finished:
        return False
    return names.index(clock.phase) < names.index(phase) or (clock.phase == phase and not clock.running)


def until(phase: str, what: str) -> Closed:
    def closed(view: View) -> str | None:
        late = f"{what} close with the {view.rules.phase(phase).title} phase. They open again next turn."
        return at_rest(view) or (None if is_before(view, phase) else late)

    return closed


def in_setup_or_at_rest(view: View) -> str | None:
    return while_playing(view) if view.turn == 0 else at_rest(view)


def frozen_problem(world: World, army: Army) -> str | None:
    frozen = f"{army.name} is held in a battle, and is frozen until that is over. Choose another army."
    return frozen if is_engaged(world, army) else None


def free_army(world: World, id: str) -> Army:
    """One of the writer's armies, which must not be held in a battle."""
    army = world.one(Army, id)
    if problem := frozen_problem(world, army):
        raise Refusal(problem)
    return army


before_changes = until("movement", "Changes to armies")


def is_open(view: View, phase: str) -> bool:
    return at_rest(view) is None and is_before(view, phase)


def can_order(view: View, army: Army) -> bool:
    free = not (army.broken or is_engaged(view, army) or doings(view, army).hosted)
    return army.seat == view.seat and free and is_open(view, "movement")
