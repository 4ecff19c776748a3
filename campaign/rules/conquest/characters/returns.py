"""Leaving and coming back: return rolls, companions, seasons, and the crusade that lasts until a return."""

from typing import Annotated

from msgspec.structs import replace

from campaign.engine.commands import command
from campaign.engine.decisions import Option
from campaign.engine.fields import Choice, Flag, all_seats
from campaign.engine.game import Game
from campaign.engine.state import View, World
from campaign.rules.common.timing import at_rest
from campaign.rules.conquest.characters.choices import character_options
from campaign.rules.conquest.characters.points import add_points, remove_points
from campaign.rules.conquest.characters.records import Character, carried_by, companion_of, company, traits_of
from campaign.rules.conquest.characters.recruiting import capital_of
from campaign.rules.conquest.characters.service import is_alone, join, step_down
from campaign.rules.conquest.characters.specials import in_season, next_season
from campaign.rules.conquest.combat.casualties import succeed
from campaign.rules.conquest.forces import destroy, is_attacked, is_engaged, levy_of
from campaign.rules.conquest.land import is_home
from campaign.rules.conquest.records import Army
from hexmap.refusal import Refusal, listed


def come_and_go(game: Game, seat: str) -> None:
    """As the turn opens, so that a seat knows whom it may buy back while it writes its orders for Build."""
    for character in company(game, seat):
        traits = traits_of(game, character)
        if not in_season(traits, game.turn):
            _withdraw(game, character)
        elif character.standing == "away" and character.home is None:
            _reappear(game, character)
        elif character.standing == "fallen":
            companion = companion_of(game, character)
            if companion and companion.army and traits.rejoins:
                _rejoin(game, character, companion)
            else:
                _roll_to_return(game, character)


def _roll_to_return(game: Game, character: Character) -> None:
    least, seat = traits_of(game, character).returns, character.seat
    if not least:
        return
    if (
        game.roll("d6", "return", character.id, reason=f"{character.name}'s return, on {least}+", audience=(seat,))
        < least
    ):
        game.say("character", f"There is no word of {character.name}.", (seat,))
    else:
        game.change(character, available=game.turn)
        game.say("character", f"{character.name} can be bought back this turn.", (seat,))


def _rejoin(game: Game, character: Character, companion: Character) -> None:
    """For nothing, and never by purchase while the companion serves."""
    least, seat, army = traits_of(game, character).rejoins, character.seat, game.one(Army, companion.army)
    if is_engaged(game, army):
        return
    reason = f"{character.name} seeking {companion.name}, on {least}+"
    if game.roll("d6", "rejoin", character.id, reason=reason, audience=(seat,)) < least:
        game.say("character", f"{character.name} does not find {companion.name}.", (seat,))
    else:
        join(game, character, add_points(game, army, character.points, "returned"))
        game.say("character", f"{character.name} rejoins {companion.name}, with {army.name}.", (seat,))


def _withdraw(game: Game, character: Character) -> None:
    """One who had fallen also comes back free with the new season. One held in a battle stays until it is over."""
    army = game.get(Army, character.army)
    if character.standing in ("slain", "away") or (army and is_engaged(game, army)):
        return
    back = next_season(traits_of(game, character), game.turn)
    game.say("character", f"{character.name} is gone with the season, until turn {back}.", (character.seat,))
    if army:
        depart(game, character, "out of season")
    game.change(character, standing="away")


def depart(game: Game, character: Character, cause: str) -> None:
    """It leaves the map unharmed, with its own items. Any others stay with its army, if there is any army left."""
    army = game.one(Army, character.army)
    alone = is_alone(game, character, army)
    step_down(game, character)
    for item in carried_by(game, character):
        game.put(replace(item, army="") if item.bound else replace(item, bearer=""))
    game.change(character, army="", standing="away", wounds=0)
    if alone:
        destroy(game, army, cause)
        return
    remove_points(game, army, character.points, cause, character.name)
    if character.leads and not army.broken and not is_home(game, army.seat, army.hex):
        succeed(game, game.one(Army, army.id), "hero")


def _reappear(game: Game, character: Character) -> None:
    """In the capital, so it waits while there is none or that is under attack."""
    if (capital := capital_of(game, character.seat)) and not is_attacked(game, capital.hex):
        join(game, character, add_points(game, levy_of(game, capital), character.points, "returned"))
        _renew(game, character)
        game.say("character", f"{character.name} returns to {capital.name} with the season.", (character.seat,))


def renew_items(game: Game, seat: str) -> None:
    for character in (each for each in company(game, seat) if each.army and traits_of(game, each).renews):
        capital = capital_of(game, seat)
        if capital and capital.hex == game.one(Army, character.army).hex:
            _renew(game, character)


def _renew(game: Game, character: Character) -> None:
    for item in (item for item in carried_by(game, character) if item.spent):
        game.change(item, spent=False)
        game.say("item", f"{character.name}'s {item.name} is made new.", (character.seat,))


def mourned(world: World, seat: str | None) -> list[Character]:
    """The fallen for whom a crusade may be declared, or has been."""
    return [character for character in company(world, seat or "") if character.foes]


def _mourned(view: View) -> list[Option]:
    return character_options(view, (each for each in mourned(view, view.seat) if not each.crusade))


def _no_cause(view: View) -> str | None:
    return at_rest(view) or (None if _mourned(view) else "No character of yours has fallen for whom you could crusade.")


@command("crusade", "Declare a crusade", closed=_no_cause)
def crusade(
    game: Game,
    seat: str,
    character: Annotated[str, Choice("For", _mourned)],
    against: Annotated[str, Choice("Against the faction of", all_seats)] = "",
    declare: Annotated[bool, Flag("Declare it")] = True,
) -> None:
    """All your armies hate the faction that felled this character, until they return. It cannot be called off."""
    fallen = game.one(Character, character)
    if not declare:
        game.change(fallen, foes=())
        return
    if (foe := against or fallen.foes[0]) not in fallen.foes:
        raise Refusal(f"{fallen.name} did not fall to them. Choose {listed(map(game.name, fallen.foes), 'or')}.")
    game.change(fallen, crusade=foe)
    game.say("character", f"A crusade is declared for {fallen.name}, against {game.name(foe)}'s faction.", (seat,))
