"""How a battle ends."""

from campaign.engine.state import World
from campaign.rules.mighty.empires.table_traits import Withdraws
from campaign.rules.mighty.referee.field import divisions, empire_of, fallen, fray, player, points, troops
from campaign.rules.mighty.referee.play import Play
from campaign.rules.mighty.referee.records import SEATS, STRONGHOLD, Declared, Piece, Secret


def breaking_point(world: World, side: int) -> int:
    """How many units a side can lose before it has lost the battle."""
    units = len(troops(world, side))
    return (units + 1) // 2 if fray(world).scenario in ("pitched", "siege") else units


def has_missions(world: World) -> bool:
    return fray(world).scenario in ("missions", "secret-missions")


def check_victory(play: Play) -> None:
    game = play.game
    if game.clock.finished or not game.turn or game.clock.phase == "score":
        return
    beaten = {side: why for side in (0, 1) if (why := _defeat(game, side))}
    if beaten:
        finish(play, None if len(beaten) == 2 else 1 - next(iter(beaten)), "; ".join(beaten.values()))
    elif has_missions(game) and any(len(fallen(game, side)) == len(troops(game, side)) for side in (0, 1)):
        to_scoring(play)


def finish(play: Play, winner: int | None, why: str) -> None:
    ending = f"{'A draw' if winner is None else f'{player(play.game, winner)} wins'}: {why}."
    play.set(winner=winner, ending=ending, fleeing=())
    play.say(ending)
    play.game.change(play.game.clock, finished=True)


def to_scoring(play: Play) -> None:
    game = play.game
    game.change(game.clock, phase="score")
    for side, seat in enumerate(SEATS):
        if secret := game.get(Secret, f"secret-{seat}"):
            game.put(Declared(id=f"mission-{seat}", mission=secret.text))
            play.say(f"{player(game, side)}'s mission was {secret.text.capitalize()}.")
    play.say("The fighting is over, and the missions are to be scored.")


def _defeat(world: World, side: int) -> str:
    name, lost, units = player(world, side), fallen(world, side), troops(world, side)
    if why := _withdrawal(world, side):
        return why
    if has_missions(world):
        return ""
    if (walls := world.get(Piece, STRONGHOLD)) and walls.side == side and walls.where == "destroyed":
        return "the stronghold has fallen"
    if lost and len(lost) >= breaking_point(world, side):
        return f"{name} has lost {len(lost)} of {len(units)} units"
    generals = [each for each in units if each.has("general")]
    own, other = points(lost), points(fallen(world, 1 - side))
    leaderless = generals and all(each.where == "destroyed" for each in generals)
    if leaderless and own > other and fray(world).scenario != "last-stand":
        return f"{name} has lost {'the' if len(generals) == 1 else 'every'} general, and {own} army points to {other}"
    return ""


def _withdrawal(world: World, side: int) -> str:
    for division in divisions(world, side):
        if rule := empire_of(world, division).trait(Withdraws):
            core = [p for p in troops(world, side) if p.division == division.id and p.unit.service != "mercenary"]
            left = sum(each.where != "destroyed" for each in core)
            if left < len(core) and left <= len(core) * rule.percent // 100:
                return f"{division.name} withdraws with {left} of its {len(core)} units left"
    return ""
