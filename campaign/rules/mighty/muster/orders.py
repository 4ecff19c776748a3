"""A seat's changes to its line-up. Each is checked whole, so what is saved can always take the field."""

from typing import Annotated

from msgspec.structs import replace

from campaign.engine.commands import command
from campaign.engine.decisions import Option
from campaign.engine.fields import Choice, Several
from campaign.engine.game import Game
from campaign.engine.state import View
from campaign.rules.common.timing import during
from campaign.rules.mighty.armies.building import Design
from campaign.rules.mighty.drafting import Abilities, Base, Name, Whose, unit_options
from campaign.rules.mighty.empires.campaign_traits import Workshop
from campaign.rules.mighty.muster.checks import fault, paraded, with_newcomer
from campaign.rules.mighty.muster.usual import line_up_of
from campaign.rules.mighty.records import LineUp, host, realm
from hexmap.refusal import Refusal

_mustering = during("muster", otherwise="Units are added, armed and left out at the muster, once points are revealed.")


def _mine(view: View) -> LineUp:
    return line_up_of(view, view.seat or "")


def _listed(view: View) -> list[Option]:
    return unit_options((*host(view, view.seat or "").army.units, *_mine(view).added))


def _improvements(view: View) -> list[Option]:
    workshop = realm(view, view.seat or "").trait(Workshop)
    offers = workshop.improvements.items() if workshop else ()
    return [Option(id, f"{each.name} ({each.cost}): {each.says}") for id, each in offers]


def _save(game: Game, line_up: LineUp) -> None:
    if refusal := fault(game, line_up):
        raise Refusal(refusal)
    game.put(line_up)


def _without(line_up: LineUp, gone: tuple[str, ...]) -> LineUp:
    """What was given to a unit goes when the unit does."""
    return replace(
        line_up,
        added=tuple(unit for unit in line_up.added if unit.id not in gone),
        armed=tuple(id for id in line_up.armed if id not in gone),
        improved=tuple(pair for pair in line_up.improved if pair[0] not in gone),
        suggested=tuple(id for id in line_up.suggested if id not in gone),
    )


@command("leave-out", "Choose who stays behind", closed=_mustering)
def leave_out(game: Game, seat: str, units: Annotated[tuple[str, ...], Several("Left out", _listed)] = ()) -> None:
    """Name every unit that misses this battle. A recruit or mercenary that is named is sent away."""
    standing = tuple(unit.id for unit in host(game, seat).army.units if unit.id in units)
    _save(game, replace(_without(line_up_of(game, seat), units), left_out=standing))


@command("enlist", "Add a recruit or mercenary", closed=_mustering)
def enlist(
    game: Game, seat: str, class_: Base, people: Whose = None, name: Name = "", abilities: Abilities = ()
) -> None:
    """Add a unit for this battle, in place of any that were suggested. One of another people is a mercenary."""
    line_up, design = line_up_of(game, seat), Design(class_, abilities, name)
    newcomer = with_newcomer(game, line_up, design, people).added[-1]
    suggested = (unit.id for unit in line_up.added if unit.id in line_up.suggested and unit.service == newcomer.service)
    _save(game, with_newcomer(game, _without(line_up, tuple(suggested)), design, people))


@command("arm", "Choose who is armed", closed=_mustering)
def arm(game: Game, seat: str, units: Annotated[tuple[str, ...], Several("Armed", _listed)] = ()) -> None:
    """Name every unit that has +1 Fighting in this battle."""
    _save(game, replace(line_up_of(game, seat), armed=units))


@command("improve", "Improve a unit", closed=_mustering)
def improve(
    game: Game,
    seat: str,
    unit: Annotated[str, Choice("Unit", lambda view: unit_options(paraded(view, _mine(view)).units))],
    improvements: Annotated[tuple[str, ...], Several("Improvements", _improvements)] = (),
) -> None:
    """Give a unit just these improvements for this battle. The first that you choose replaces all suggested ones."""
    line_up = line_up_of(game, seat)
    others = [pair for pair in line_up.improved if pair[0] != unit and line_up.own_improvements]
    improved = (*others, *((unit, each) for each in improvements))
    _save(game, replace(line_up, improved=improved, own_improvements=True))


COMMANDS = (leave_out, enlist, arm, improve)
