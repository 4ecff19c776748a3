"""Taking units off the table, and putting right the groups and combats that they leave."""

from collections.abc import Sequence

from campaign.engine.state import World
from campaign.rules.mighty.empires.table_traits import Undying
from campaign.rules.mighty.referee.field import (
    bodies,
    division_of,
    fray,
    options,
    player,
    standing,
    surviving,
    trait,
)
from campaign.rules.mighty.referee.play import Play
from campaign.rules.mighty.referee.records import STRONGHOLD, Piece
from campaign.rules.mighty.terms import counted


def stays_on(world: World, piece: Piece) -> int:
    """The highest face on which a unit that would be removed stays. 0 for most."""
    rule = trait(world, piece, Undying)
    if rule is None or piece.unit.service == "mercenary" or piece.id == STRONGHOLD:
        return 0
    return rule.up_to_with_site if rule.site in division_of(world, piece).holds else rule.up_to


def destroy(play: Play, piece: Piece, how: str = "is destroyed", *, in_combat: bool = False) -> None:
    game = play.game
    if piece.id == STRONGHOLD and (damage := fray(game).damage - 1) >= 0:
        play.set(damage=damage)
        if damage:
            play.say(f"The stronghold's damage die turns to {damage}.")
            return
    if (up_to := stays_on(game, piece)) and play.die("undying", piece, f"{piece.name} stays on 1–{up_to}") <= up_to:
        play.say(f"{piece.name} would be removed, but rises again.")
        return
    game.change(piece, where="destroyed", in_combat=in_combat, group="", melee="", back=False, bound=False)
    play.say(f"{piece.name} {how}.")


def take_losses(play: Play, units: Sequence[Piece], number: int, *, saves: bool) -> None:
    """The owner chooses, except that a stronghold always takes the first."""
    if walls := next((each for each in units if each.id == STRONGHOLD), None):
        destroy(play, walls, "is thrown down")
        units, number = [each for each in units if each is not walls], number - 1
    if not (number and units):
        return
    text = f"{player(play.game, units[0].side)}: choose {counted(number, 'unit')} to lose"
    chosen = play.choose(text, options(units), number, number)
    for piece in (each for each in units if each.id in chosen):
        if saves and piece.has("monstrous") and play.test("save", piece, piece.unit.armour, f"{piece.name}: Monstrous"):
            play.say(f"{piece.name} shrugs off the loss.")
        else:
            destroy(play, piece, in_combat=True)


def close_ranks(play: Play, units: Sequence[Piece], most: int | None = None) -> None:
    """Units in the back rank step into gaps in front of them. A group with no front rank left always closes up."""
    for mates in bodies(surviving(play.game, units)):
        files = {each.file for each in mates if not each.back}
        if mates[0].group == STRONGHOLD:
            stepping = [] if files else [each for each in mates if each.id == STRONGHOLD]
        else:
            stepping = [each for each in mates if each.back and each.file not in files][: most if files else None]
        for piece in stepping:
            play.game.change(piece, back=False)
            play.say(f"{piece.name} steps into the front rank.")
    sort_out(play)


def sort_out(play: Play) -> None:
    """A group of one is a unit, and a combat with one side left is over."""
    game = play.game
    for mates in bodies(standing(game)):
        if len(mates) == 1 and mates[0].group not in ("", STRONGHOLD):
            game.change(mates[0], group="", back=False)
        elif all(each.back for each in mates):
            play.mark([each for each in mates if each.id == STRONGHOLD] or mates, back=False)
    sides = {(each.melee, each.side) for each in standing(game)}
    for piece in standing(game):
        if piece.melee and (piece.melee, 1 - piece.side) not in sides:
            game.change(piece, melee="", striking="front")


def detach(play: Play, units: Sequence[Piece]) -> None:
    """Those of each group go their own way together, as a group of their own."""
    for mates in bodies(surviving(play.game, units)):
        if any(each.body == mates[0].body and each not in mates for each in standing(play.game)):
            play.mark(mates, group=play.new_id("g"))
