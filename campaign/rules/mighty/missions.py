"""The five missions that attack, each rolled against the one that opposes it. A tie fails."""

from campaign.engine.game import Game
from campaign.engine.records import EVERYONE
from campaign.engine.state import World
from campaign.rules.mighty.assigning import barred, revealed
from campaign.rules.mighty.empires.campaign_traits import Elusive, Unshaken
from campaign.rules.mighty.engagement import Item
from campaign.rules.mighty.patrols import committed
from campaign.rules.mighty.points import itemised, total
from campaign.rules.mighty.ratings import OPPOSED_BY, rating, standing_points, watch_total
from campaign.rules.mighty.records import Exploit, enjoys, host, realm, rival, seat_order
from campaign.rules.mighty.tables import tables
from campaign.rules.mighty.terms import OFFENCES, Offence, counted, titled


def is_sent(world: World, seat: str, mission: Offence, points: int) -> bool:
    if barred(world, seat, mission):
        return False
    elusive = realm(world, rival(world, seat)).trait(Elusive)
    return points + standing_points(world, seat, mission) >= (elusive.least if elusive else 1)


def sent(game: Game) -> list[str]:
    return [
        f"{mission} {seat}"
        for mission in OFFENCES
        for seat in seat_order(game)
        if is_sent(game, seat, mission, revealed(game, seat).get(mission, 0))
    ]


def steps_won(world: World, seat: str, mission: Offence) -> int:
    """How far down its table a mission's margin reaches. 0 if it failed or was not sent."""
    exploit, each = world.get(Exploit, world.key("exploit", f"{mission}-{seat}")), tables(world).missions
    return min(each.steps, max(0, -(-exploit.margin // each.band))) if exploit else 0


def is_plundered(world: World, seat: str) -> bool:
    return steps_won(world, rival(world, seat), "plunder") > 0 and realm(world, seat).trait(Unshaken) is None


def carry_out(game: Game, subject: str) -> None:
    name, seat = subject.split()
    mission = next(each for each in OFFENCES if each == name)
    items = rating(game, seat, mission, revealed(game, seat).get(mission, 0))
    face = game.roll("d6", mission, seat, reason=f"{game.name(seat)}'s {titled(mission)}", audience=EVERYONE)
    attack, (defence, against) = face + total(items), _oppose(game, rival(game, seat), mission)
    id = game.key("exploit", f"{mission}-{seat}")
    game.put(Exploit(id=id, turn=game.turn, seat=seat, mission=mission, margin=attack - defence))
    if mission == "spy" and attack > defence:
        game.change(host(game, seat), spying=game.turn + 1)
    sums = f"{attack} ({_sum(face, items)}) against {defence} ({against})"
    if attack > defence:
        game.say(
            mission, f"{game.name(seat)}'s {titled(mission)} succeeds, {sums}. {effect(game, seat, mission)}", EVERYONE
        )
    else:
        game.say("foiled", f"{game.name(seat)}'s {titled(mission)} fails, {sums}.", EVERYONE)


def effect(world: World, seat: str, mission: Offence) -> str:
    """Of a mission that succeeded."""
    each, steps, enemy = tables(world).missions, steps_won(world, seat, mission), rival(world, seat)
    own, their = world.name(seat), world.name(enemy)
    if mission == "plunder" and not is_plundered(world, enemy):
        return f"It has no effect on {realm(world, enemy).name}."
    return {
        "raid": f"{their} has {steps * each.raid_loss} army points fewer.",
        "plunder": f"{their}'s units may be shaken.",
        "scout": f"{own} places two terrain pieces at once, and may add a third.",
        "siege": f"{their}'s general is {counted(steps * each.siege_delay, 'turn')} late, and {own} has "
        f"{each.siege_cost} army points fewer.",
        "spy": f"Next turn {their} must declare one category of points first.",
    }[mission]


def _oppose(game: Game, seat: str, mission: Offence) -> tuple[int, str]:
    """The defender's total, and how it came about."""
    counter = OPPOSED_BY[mission]
    if counter == "patrol":
        items = [Item("Patrol", points)] if (points := committed(game, seat, mission)) else []
        if not (items or enjoys(game, seat, "castle")):
            return 0, "unopposed"
    else:
        items = rating(game, seat, counter, revealed(game, seat).get(counter, 0))
    reason = f"{game.name(seat)}'s {titled(counter)}"
    face = game.roll("d6", counter, f"{seat} {mission}", reason=reason, audience=EVERYONE)
    if counter == "patrol" and not items:
        return watch_total(game, face), _sum(face, [Item("castle watch", tables(game).locations.castle_watch)])
    return face + total(items), _sum(face, items)


def _sum(face: int, items: list[Item]) -> str:
    return ", ".join(filter(None, [f"die {face}", itemised(items)]))
