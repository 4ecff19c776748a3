"""Patrol points are committed after a mission is announced, and before anyone's points are shown."""

from campaign.engine.decisions import Option
from campaign.engine.game import Game
from campaign.engine.records import EVERYONE
from campaign.engine.ruleset import Step
from campaign.engine.state import World
from campaign.rules.mighty.assigning import plan_of
from campaign.rules.mighty.points import total
from campaign.rules.mighty.ratings import rating
from campaign.rules.mighty.records import Watch, rival, seat_order
from campaign.rules.mighty.terms import PATROLLED, Offence, counted, titled
from hexmap.refusal import listed


def committed(world: World, seat: str, mission: Offence) -> int:
    watch = world.get(Watch, world.key("watch", f"{mission}-{seat}"))
    return watch.points if watch else 0


def steps(mission: Offence) -> tuple[Step, Step]:
    def senders(game: Game) -> list[str]:
        return [seat for seat in seat_order(game) if mission in plan_of(game, seat)]

    def announce(game: Game, seat: str) -> None:
        game.say("patrol", f"{game.name(seat)} announces a {titled(mission)} mission.", EVERYONE)

    def commit(game: Game, sender: str) -> None:
        _commit(game, rival(game, sender), mission)

    return Step(announce, senders), Step(commit, senders, together=True)


def _commit(game: Game, seat: str, mission: Offence) -> None:
    pool = total(rating(game, seat, "patrol", plan_of(game, seat).get("patrol", 0)))
    left = pool - sum(committed(game, seat, each) for each in PATROLLED)
    later = PATROLLED[PATROLLED.index(mission) + 1 :]
    share = -(-left // (len(later) + 1))
    points = left
    # Nothing can come after the last mission, so nothing is worth keeping back.
    if later:
        text = (
            f"{game.name(rival(game, seat))} sends a {titled(mission)} mission, of a strength that you do not know. "
            f"How many of your {counted(left, 'Patrol point')} meet it? {listed(map(titled, later))} may still come."
        )
        options = [Option(str(number), str(number)) for number in range(left + 1)]
        points = int(game.ask(seat, "patrol", f"{mission}-{seat}", text, options, str(share)))
    game.put(
        Watch(id=game.key("watch", f"{mission}-{seat}"), turn=game.turn, seat=seat, mission=mission, points=points)
    )
