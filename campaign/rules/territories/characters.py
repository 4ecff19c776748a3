"""The places that an army has for characters, and who can fill them in its next battle."""

from collections import Counter

from campaign.engine.game import Game
from campaign.engine.records import EVERYONE
from campaign.engine.state import World
from campaign.rules.territories.land import given, roll_on, serving
from campaign.rules.territories.records import Character, Force, Match, Pick, Post, realm
from campaign.rules.territories.tables import Rank, tables

POSTS: dict[Post, str] = {
    "general": "general", "lord": "lord", "hero": "hero", "mage": "mage from home", "tower-mage": "mage from a tower",
    "peasant": "heroic peasant",
}  # fmt: skip
RANKS: dict[Post, Rank] = {
    "general": "hero", "hero": "hero", "lord": "lord", "mage": "mage", "tower-mage": "mage", "peasant": "peasant",
}  # fmt: skip


def company(world: World, seat: str) -> list[Character]:
    """The living and the dead, in the order in which they would take command."""
    own = (each for each in world.all(Character) if each.seat == seat)
    return sorted(own, key=lambda each: (list(POSTS).index(each.post), -each.experience, each.id))


def bearers(world: World, seat: str) -> list[Character]:
    """Those who can carry a magic item."""
    return [each for each in company(world, seat) if not each.dead and each.post != "peasant"]


def level(world: World, character: Character) -> int:
    return max(1, sum(start <= character.experience for start in tables(world).levels.values()))


def next_level(world: World, character: Character) -> int | None:
    return next((start for start in tables(world).levels.values() if start > character.experience), None)


def places(world: World, seat: str) -> dict[Post, int]:
    own, lands = realm(world, seat), serving(world, seat)
    if own.ally_only:
        return dict.fromkeys(POSTS, 0) | {"general": 1}
    mourned = any(each.post == "lord" and each.dead and each.misses for each in company(world, seat))
    # A heroic peasant is fielded for as long as he lives, whatever becomes of his village.
    peasants = sum(each.post == "peasant" and not each.dead for each in company(world, seat))
    return {
        "general": 1,
        "lord": 0 if mourned else given(world, lands, "lords"),
        "hero": given(world, lands, "heroes"),
        "mage": 1,
        "tower-mage": given(world, lands, "mages"),
        "peasant": max(peasants, given(world, (each for each in lands if each.id not in own.spent), "peasants")),
    }


def vacancies(world: World, seat: str) -> dict[Post, int]:
    """The dead keep their places until they can be replaced, and the mage from home never can be."""
    filled = Counter(each.post for each in company(world, seat) if not each.dead or each.misses or each.post == "mage")
    return {post: count - filled[post] for post, count in places(world, seat).items() if count > filled[post]}


def why_absent(world: World, character: Character, *, ally: bool = False) -> str:
    """Empty if the character can fight in the seat's next battle."""
    if character.dead:
        return "is dead"
    if character.misses:
        return "misses this battle"
    if any(pick.character == character.id and pick.kind == "injury" for pick in world.all(Pick)):
        return "has an injury that is not yet decided"
    if ally and character.rank in ("lord", "peasant"):
        return "cannot lead an ally's force, which takes a hero or a mage"
    if not places(world, character.seat)[character.post]:
        return f"has no place, since the army may not now have a {POSTS[character.post]}"
    return ""


def usual_company(world: World, seat: str, *, ally: bool = False) -> list[Character]:
    """All who can fight, and of more than there are places for, the most experienced."""
    room, chosen = places(world, seat), []
    for each in company(world, seat):
        if not why_absent(world, each, ally=ally) and room[each.post]:
            room[each.post] -= 1
            chosen.append(each)
    return chosen[:1] if ally else chosen


def fielded(world: World, force: Force) -> list[Character]:
    """The first commands. With none, a fighting commander comes up from the ranks."""
    chosen = [each for each in company(world, force.seat) if each.id in (force.characters or ())]
    if world.one(Match, force.match).settled:
        return chosen
    usual, room = usual_company(world, force.seat, ally=force.ally), places(world, force.seat)
    # A loan or a correction since they were chosen may have taken a place away.
    kept = []
    for each in chosen:
        if not why_absent(world, each, ally=force.ally) and room[each.post]:
            room[each.post] -= 1
            kept.append(each)
    peasants = [each for each in usual if each.post == "peasant" and each not in kept][: room["peasant"]]
    return kept + peasants if kept else usual


def throw(game: Game, character: Character, rule: str) -> int:
    """The occurrence of a character's next roll under a rule."""
    throws = game.one(Character, character.id).throws
    game.change(character, throws=throws | {rule: throws.get(rule, 0) + 1})
    return throws.get(rule, 0)


def roll_for(game: Game, character: Character, chart: str, rule: str) -> tuple[str, int]:
    reason = f"{character.name}'s {rule.replace('-', ' ')}"
    return roll_on(game, chart, rule, character.id, throw(game, character, rule), reason)


def add_to_story(game: Game, character: Character, sentence: str) -> None:
    game.change(character, story=(*game.one(Character, character.id).story, (game.turn, sentence)))


def tell(game: Game, character: Character, kind: str, deed: str) -> None:
    """Say something of a character, in the chronicle and in their own story."""
    add_to_story(game, character, f"{deed[0].upper()}{deed[1:]}.")
    # A line that names the seat reaches its news, and makes sense alone in the gazette.
    whose = f"{game.name(character.seat)}'s " * (kind in ("level", "injury", "death"))
    game.say(kind, f"{whose}{character.name} {deed}.", EVERYONE)


def alter(game: Game, character: Character, statistic: str, by: int) -> None:
    changes = dict(game.one(Character, character.id).changes)
    changes[statistic] = changes.get(statistic, 0) + by
    game.change(character, changes={name: change for name, change in changes.items() if change})
