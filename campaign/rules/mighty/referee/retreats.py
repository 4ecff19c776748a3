"""Being driven back: who stands, who dies for want of a way out, and who gives chase."""

from collections.abc import Sequence
from typing import Annotated

from campaign.engine.fields import Choice
from campaign.engine.state import World
from campaign.rules.mighty.referee.field import WhichUnit, bodies, body, fray, names, present, surviving
from campaign.rules.mighty.referee.losses import close_ranks, destroy, detach
from campaign.rules.mighty.referee.play import Play
from campaign.rules.mighty.referee.records import STRONGHOLD, Piece
from campaign.rules.mighty.referee.steps import PLAYING, step, unless
from hexmap.refusal import Refusal

BLOCKS = {"enemy": "An enemy or the table's edge", "friend": "A friend"}
_nobody_fleeing = unless(
    lambda view: fray(view).fleeing, "The last step drove nobody back. Undo back to that combat first."
)


def stands_firm(world: World, piece: Piece) -> bool:
    """Bind outranks Fearless, but nothing shifts a stronghold."""
    fearless = piece.has("fearless") or piece.rallied >= fray(world).beat
    return piece.group == STRONGHOLD or (fearless and not piece.bound)


def no_way_back(piece: Piece, *, trapped: bool) -> str:
    return "is bound" if piece.bound else "lies still" if piece.still else "has an enemy behind it" * trapped


def drive_back(play: Play, units: Sequence[Piece], winners: Sequence[Piece] = (), *, trapped: bool = False) -> None:
    game = play.game
    left = surviving(game, units)
    if firm := [each for each in left if stands_firm(game, each)]:
        play.say(f"{names(firm)} {_verb(firm, 'stands', 'stand')} firm.")
    running = []
    for piece in (each for each in left if each not in firm):
        if why := no_way_back(piece, trapped=trapped):
            destroy(play, piece, f"{why}, so cannot fall back and is destroyed", in_combat=True)
        else:
            running.append(piece)
    detach(play, running)
    play.mark(running, "driven", melee="", striking="front")
    for mates in bodies(surviving(game, running)):
        facing = "still facing the enemy" if all(each.has("disciplined") for each in mates) else "turned about"
        play.say(f"{names(mates)} {_verb(mates, 'is', 'are')} driven back {_speed(mates)} inches, {facing}.")
    play.set(fleeing=(*fray(game).fleeing, *(each.id for each in running)))
    if running:
        _chase(play, running, winners)
    close_ranks(play, running)
    close_ranks(play, [each for each in left if each not in running], most=1)


@step("blocked", "Its retreat is blocked", PLAYING, aside=True, lacks=_nobody_fleeing)
def blocked(
    play: Play,
    unit: WhichUnit,
    by: Annotated[str, Choice("Blocked by", BLOCKS)] = "enemy",
) -> None:
    """A unit or group that was just driven back cannot go its whole distance, and is destroyed."""
    game, piece = play.game, present(play.game, unit)
    if unit not in fray(game).fleeing:
        raise Refusal(f"{piece.name} was not driven back by the last step. Undo back to that combat first.")
    mates = body(game, piece)
    play.set(fleeing=tuple(id for id in fray(game).fleeing if id not in {each.id for each in mates}))
    for each in mates:
        if by == "friend" and each.has("disciplined"):
            play.say(
                f"{each.name} is Disciplined: it and its friend fall back together at the slower speed, ½ inch apart."
            )
        else:
            destroy(play, each, "cannot fall back, and is destroyed", in_combat=True)
    close_ranks(play, mates)


def _chase(play: Play, running: Sequence[Piece], winners: Sequence[Piece]) -> None:
    game = play.game
    chasers = [
        p for p in surviving(game, winners) if p.has("rampager") and not (p.bound or p.still or p.group == STRONGHOLD)
    ]
    quarry = min(bodies(surviving(game, running)), key=_speed)
    catching = [each for each in chasers if each.unit.speed >= _speed(quarry)]
    trailing = [each for each in chasers if each not in catching]
    for some in (catching, trailing):
        detach(play, some)
    if catching:
        play.mark(quarry, melee=(melee := play.new_id("m")))
        facing = all(each.has("disciplined") for each in quarry)
        play.mark(catching, melee=melee, striking="front" if facing else "rear")
        play.say(f"{names(catching)} must chase, and {_verb(catching, 'catches', 'catch')} up. They fight next turn.")
    for piece in trailing:
        play.mark([piece], melee="", striking="front")
        play.say(f"{piece.name} must chase {piece.unit.speed} inches, and falls short.")
    if chasers:
        close_ranks(play, winners)


def _speed(mates: Sequence[Piece]) -> int:
    return min(each.unit.speed for each in mates)


def _verb(some: Sequence[Piece], one: str, more: str) -> str:
    return one if len(some) == 1 else more


STEPS = (blocked,)
