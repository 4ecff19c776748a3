"""What becomes of a fallen character: three separate rolls, for looting, for injury and for scars."""

from campaign.engine.game import Game
from campaign.engine.records import EVERYONE
from campaign.engine.state import World
from campaign.rules.territories.characters import alter, roll_for, tell, throw
from campaign.rules.territories.experience import add_pick
from campaign.rules.territories.items import loot
from campaign.rules.territories.land import given, held
from campaign.rules.territories.records import Character, Item, Pick, Territory, realm
from campaign.rules.territories.tables import spoken, tables

_HARMFUL = ("dead", "misses", "wound")


def fall(game: Game, character: Character, enemy: str, carried: list[Item]) -> None:
    _search(game, character, enemy, carried)
    row, roll = roll_for(game, character, "injuries", "injury")
    if realm(game, character.seat).rerolls and tables(game).injuries[row].effect in _HARMFUL:
        add_pick(game, character, "injury", row)
        tell(
            game, character, "injury", f"rolls {roll} for injury ({spoken(row)}), which a temple can have rolled again"
        )
    else:
        suffer(game, character, row, f"rolls {roll} for injury and ")
    _scar(game, character, enemy)


def _search(game: Game, character: Character, enemy: str, carried: list[Item]) -> None:
    """It is rolled whether or not there is anything to find, since items are secret."""
    number, reason = throw(game, character, "looting"), f"Searching {character.name}"
    roll = game.roll("d6", "looting", character.id, number, reason=reason, audience=EVERYONE)
    searched = roll >= tables(game).characters.looting
    tell(
        game,
        character,
        "looting",
        f"falls, and on a {roll} is {'searched by the enemy' if searched else 'not searched'}",
    )
    for item in carried if searched else ():
        loot(game, item, character, enemy)


def _scar(game: Game, character: Character, enemy: str) -> None:
    row, roll = roll_for(game, character, "scars", "scar")
    now, effect = game.one(Character, character.id), tables(game).scars[row].effect
    if now.dead or effect == "nothing":
        game.say("injury", f"{character.name}'s extra roll is a {roll}, and adds nothing.", EVERYONE)
    elif effect == "hatred":
        game.change(now, hates=(*now.hates, f"whoever struck the blow for {game.name(enemy)} in {game.when()}"))
        tell(game, now, "injury", f"rolls an extra {roll}, and now hates the model or unit that struck the blow")
    else:
        game.change(now, feared=True)
        tell(game, now, "injury", f"rolls an extra {roll}, and is so scarred as to cause fear")


def suffer(game: Game, character: Character, row: str, lead: str = "") -> None:
    injury = tables(game).injuries[row]
    deed = lead + injury.told
    if injury.effect == "misses":
        game.change(character, misses=1)
    elif injury.effect == "hardened":
        alter(game, character, "Leadership", 1)
    elif injury.effect == "wound":
        wound, _ = roll_for(game, character, "wounds", "wound")
        alter(game, character, statistic := tables(game).wounds[wound].lowers, -1)
        deed += f": {spoken(wound)}, -1 {statistic}"
    elif injury.effect == "dead":
        die(game, character)
    tell(game, character, "death" if injury.effect == "dead" else "injury", deed)


def die(game: Game, character: Character) -> None:
    """Whatever was not looted stays with the army."""
    game.change(character, dead=True, experience=0, misses=tables(game).characters.replacing)
    for pick in [pick for pick in game.all(Pick) if pick.character == character.id]:
        game.drop(pick.id)
    for item in [item for item in game.all(Item) if item.bearer == character.id]:
        game.change(item, bearer="")
    if character.post == "peasant":
        own = realm(game, character.seat)
        villages = [each.id for each in _villages(game, character.seat) if each.id not in own.spent]
        game.change(own, spent=(*own.spent, *villages[:1]))
        game.change(character, misses=0)


def _villages(world: World, seat: str) -> list[Territory]:
    """With any that it has just lost, or has borrowed."""
    others = [each for each in world.all(Territory) if seat in (each.was, each.borrower) and each.seat != seat]
    return [each for each in (*held(world, seat), *others) if given(world, [each], "peasants")]


def roll_again(game: Game, character: Character) -> None:
    own = realm(game, character.seat)
    game.change(own, rerolls=own.rerolls - 1)
    row, roll = roll_for(game, character, "injuries", "injury")
    suffer(game, character, row, f"is carried to the temple, rolls {roll} instead and ")
