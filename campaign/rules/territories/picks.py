"""The choices that rolls leave to a player: a skill, one of two statistics, or whether to use a temple."""

from typing import Annotated

from campaign.engine.commands import command, while_playing
from campaign.engine.decisions import Option
from campaign.engine.fields import Choice
from campaign.engine.game import Game
from campaign.engine.state import View, World
from campaign.engine.tables import slug
from campaign.rules.territories.characters import alter, tell
from campaign.rules.territories.experience import skills_open, statistics_open
from campaign.rules.territories.injuries import roll_again, suffer
from campaign.rules.territories.records import Character, Pick, realm
from campaign.rules.territories.tables import SKILL, spoken, tables, title
from hexmap.refusal import Refusal, listed

KEEP, AGAIN = "keep", "again"


def picks_of(world: World, seat: str | None) -> list[Pick]:
    """A death comes first, so that a temple's one roll goes to it by default."""
    return sorted((pick for pick in world.all(Pick) if pick.seat == seat), key=lambda pick: not _is_death(world, pick))


def _is_death(world: World, pick: Pick) -> bool:
    return pick.kind == "injury" and tables(world).injuries[pick.row].effect == "dead"


def options(world: World, pick: Pick) -> list[Option]:
    """The first is what happens if the player says nothing."""
    character = world.one(Character, pick.character)
    if pick.kind == "skill":
        skills = tables(world).skills
        names = skills_open(world, character, pick.row)
        return [Option(name, f"{title(name)}: {skills[name].effect}", (spoken(name),)) for name in names]
    if pick.kind == "advance":
        names = statistics_open(world, character, pick.row)
        return [Option(slug(name), f"+1 {name}", (name,)) for name in names if name != SKILL]
    keep, again = Option(KEEP, "Let it stand"), Option(AGAIN, "Roll it again")
    if not realm(world, pick.seat).rerolls:
        return [keep]
    return [again, keep] if _is_death(world, pick) else [keep, again]


def question(world: World, pick: Pick) -> str:
    name = world.one(Character, pick.character).name
    if pick.kind == "injury":
        return f"{name} {tables(world).injuries[pick.row].told}, unless the temple helps"
    return f"{name}'s {spoken(pick.row)} skill" if pick.kind == "skill" else f"{name}'s advance"


def take(game: Game, pick: Pick, option: Option | None) -> None:
    character = game.one(Character, pick.character)
    game.drop(pick.id)
    if option is None:
        tell(game, character, "advance", "finds nothing left to learn there")
    elif pick.kind == "skill":
        game.change(character, skills=(*character.skills, option.value))
        tell(game, character, "advance", f"learns {title(option.value)}")
    elif pick.kind == "advance":
        alter(game, character, option.aliases[0], 1)
        tell(game, character, "advance", f"gains {option.label}")
    elif option.value == AGAIN:
        roll_again(game, character)
    else:
        suffer(game, character, pick.row)


def take_defaults(game: Game, seat: str, *, injuries_only: bool = False) -> None:
    for pick in picks_of(game, seat):
        if game.get(Pick, pick.id) and (pick.kind == "injury" or not injuries_only):
            take(game, pick, next(iter(options(game, pick)), None))


def _questions(view: View) -> list[Option]:
    names = {each.id: each.name for each in view.all(Character)}
    return [Option(pick.id, question(view, pick), (names[pick.character],)) for pick in picks_of(view, view.seat)]


def _answers(view: View) -> list[Option]:
    """Held skills too, so that asking for one is refused for the true reason."""
    every = [option for pick in picks_of(view, view.seat) for option in options(view, pick)]
    held = {skill for pick in picks_of(view, view.seat) for skill in view.one(Character, pick.character).skills}
    every += [Option(name, title(name), (spoken(name),)) for name in sorted(held)]
    return list({option.value: option for option in reversed(every)}.values())[::-1]


def _nothing_to_pick(view: View) -> str | None:
    return while_playing(view) or (
        None if picks_of(view, view.seat) else "None of your characters has a choice to make."
    )


@command("choose", "Choose for a character", closed=_nothing_to_pick)
def choose(
    game: Game,
    seat: str,
    choice: Annotated[str, Choice("Choice", _answers)],
    for_: Annotated[str, Choice("For", _questions, help="Leave it out for the first that it fits.")] = "",
) -> None:
    """Pick a skill or a statistic, or say whether a temple has an injury rolled again."""
    waiting = [game.one(Pick, for_)] if for_ else picks_of(game, seat)
    for pick in waiting:
        if option := next((option for option in options(game, pick) if option.value == choice), None):
            take(game, pick, option)
            if not realm(game, seat).rerolls:
                take_defaults(game, seat, injuries_only=True)
            return
    character = game.one(Character, waiting[0].character)
    why = f"{character.name} already has" if choice in character.skills else f"{question(game, waiting[0])} cannot be"
    raise Refusal(
        f"{why} {spoken(choice)}. Choose {listed((spoken(each.value) for each in options(game, waiting[0])), 'or')}."
    )
