"""The seat with the initiative says what the turn's battle is for."""

from typing import Annotated

from campaign.engine.commands import command
from campaign.engine.decisions import Option
from campaign.engine.fields import Choice
from campaign.engine.game import Game
from campaign.engine.records import EVERYONE
from campaign.engine.state import View, World
from campaign.rules.common.timing import during
from campaign.rules.mighty.empires.campaign_traits import Crusade, Search
from campaign.rules.mighty.locations import SITE_OPTIONS
from campaign.rules.mighty.records import Aim, Objective, aim, host, location, realm, rival, seat_order
from campaign.rules.mighty.terms import SITES, Site, spoken
from hexmap.refusal import Refusal, listed

AIMS: tuple[Aim, ...] = (*SITES, "stronghold", "none")
_OPTIONS = [*SITE_OPTIONS, Option("stronghold", "Stronghold"), Option("none", "No objective", ("none", "nothing"))]


def unsearched(world: World, seat: str) -> list[Site]:
    """The locations that an empire on a search has still to take."""
    if realm(world, seat).trait(Search) is None:
        return []
    enemy, taken = rival(world, seat), host(world, seat).taken
    places = (location(world, site) for site in SITES)
    return [each.site for each in places if each.first == enemy and each.seat != seat and each.site not in taken]


def objection(world: World, seat: str, wanted: Aim) -> str | None:
    empire = realm(world, seat)
    crusade = empire.trait(Crusade)
    if crusade and location(world, crusade.site).seat != seat and wanted != crusade.site:
        return f"{empire.name} must attack the {spoken(crusade.site)} until it holds it. Name that."
    if wanted == "stronghold" and (left := unsearched(world, seat)):
        return f"{empire.name} must take the {listed(map(spoken, left))} before the stronghold. Name one of those."
    if wanted not in ("stronghold", "none") and location(world, wanted).seat == seat:
        return f"You already hold the {spoken(wanted)}. Name one of the enemy's locations, its stronghold, or none."
    return None


def open_aims(world: World, seat: str) -> list[Aim]:
    """The last is the default."""
    return [each for each in AIMS if objection(world, seat, each) is None]


def _not_mine(view: View) -> str | None:
    if closed := during("objective", otherwise="The objective is named as the turn opens, before any points.")(view):
        return closed
    first = seat_order(view)[0]
    return None if first == view.seat else f"{view.name(first)} has the initiative in this turn. You have it next."


@command("objective", "Name the objective", closed=_not_mine)
def name_objective(game: Game, seat: str, target: Annotated[Aim, Choice("Objective", lambda view: _OPTIONS)]) -> None:
    """Say what this turn's battle is for: an enemy location, its stronghold, or nothing."""
    if refusal := objection(game, seat, target):
        raise Refusal(refusal)
    game.put(Objective(id=game.key("objective", "all"), turn=game.turn, aim=target))
    deed = "seeks battle, with no objective" if target == "none" else f"marches on {stake_name(game, target)}"
    game.say("objective", f"{game.name(seat)} {deed}.", EVERYONE)


def stake_name(world: World, target: Aim) -> str:
    if target == "stronghold":
        return f"{world.name(seat_order(world)[1])}'s stronghold"
    return "" if target == "none" else f"the {spoken(target)}"


def compel(game: Game, _: str) -> None:
    """An empire with only one lawful objective is not asked."""
    seat = seat_order(game)[0]
    if len(aims := open_aims(game, seat)) == 1:
        name_objective.run(game, seat, aims[0])


def settle(game: Game, _: str) -> None:
    if aim(game) is None:
        seat = seat_order(game)[0]
        name_objective.run(game, seat, open_aims(game, seat)[-1])
