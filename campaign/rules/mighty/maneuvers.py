"""The battle type: each with points on it rolls a d6, and the highest single total wins."""

from functools import partial
from itertools import count

from campaign.engine.game import Game
from campaign.engine.records import EVERYONE
from campaign.rules.mighty.assigning import revealed
from campaign.rules.mighty.records import Maneuver, seat_order
from campaign.rules.mighty.tables import tables
from campaign.rules.mighty.terms import BATTLE_TYPES, BattleType, spoken

Bid = tuple[str, BattleType]
_MOST_TIES = 50


def decide(game: Game, _: str) -> None:
    bids: list[Bid] = [
        (seat, each) for seat in seat_order(game) for each in BATTLE_TYPES if each in revealed(game, seat)
    ]
    seat, kind = _winner(game, bids) if bids else ("", BATTLE_TYPES[0])
    game.put(Maneuver(id=game.key("maneuver", "all"), turn=game.turn, battle_type=kind, seat=seat))
    battle = f"{'an' if kind == 'ambush' else 'a'} {spoken(kind)}"
    who = f"{game.name(seat)} wins the maneuver" if seat else "Nobody maneuvers"
    game.say("maneuver", f"{who}: it will be {battle}.", EVERYONE)


def _winner(game: Game, bids: list[Bid]) -> Bid:
    for attempt in count():
        totals = dict(zip(bids, game.together(partial(_total, game, attempt), bids), strict=True))
        sums = "; ".join(f"{game.name(seat)}'s {spoken(kind)} {each}" for (seat, kind), each in totals.items())
        game.say("roll", f"{'The tie is rolled again' if attempt else 'Maneuver totals'}: {sums}.", EVERYONE)
        bids = [bid for bid in bids if totals[bid] == max(totals.values())]
        if len(bids) == 1 or attempt == _MOST_TIES:
            break
    return bids[0]


def _total(game: Game, attempt: int, bid: Bid) -> int:
    seat, kind = bid
    reason = f"{game.name(seat)}'s {spoken(kind)}"
    face = game.roll("d6", "maneuver", f"{seat} {kind}", attempt, reason=reason, audience=EVERYONE)
    return face + revealed(game, seat)[kind] + tables(game).maneuver[kind].modifier
