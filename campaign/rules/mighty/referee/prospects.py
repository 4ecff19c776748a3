"""The exact chances of a whole combat, shot or spell. Favour is taken to be spent whenever it helps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from campaign.engine.state import World
from campaign.rules.mighty.referee.combat import biters, is_lone_loser, last_stand_of, mounts_of
from campaign.rules.mighty.referee.field import favour_of
from campaign.rules.mighty.referee.losses import stays_on
from campaign.rules.mighty.referee.magic import BOLTS, HOSTILE, Casting, bonuses, is_resisted, is_shielded
from campaign.rules.mighty.referee.odds import Clash, Pair, changed, roll_odds
from campaign.rules.mighty.referee.records import STRONGHOLD, Piece
from campaign.rules.mighty.referee.retreats import no_way_back, stands_firm
from campaign.rules.mighty.referee.scores import Score
from campaign.rules.mighty.referee.shooting import needed, saves
from campaign.rules.mighty.referee.tables import numbers

Branch = tuple[Fraction, Pair]
"""One way that things can go: its chance, and the favour that each side then has left."""
_SIXTH = Fraction(1, 6)


class Outcome(NamedTuple):
    lead: int
    """For the first side, from 2 to -2."""
    loss: bool = False
    """The loser has a unit destroyed, or its stronghold damaged, after every save."""


def combat_prospects(world: World, scores: tuple[Score, Score], *, bite: bool) -> dict[Outcome, Fraction]:
    """A combat's outcome is that of the first attack by mounts to move or destroy anything, or else of its own roll."""
    outcomes: dict[Outcome, Fraction] = defaultdict(Fraction)
    going = {_favour(world, scores[0].units[0]): Fraction(1)}
    for side, piece in biters([each.units for each in scores]) if bite else ():
        mounts = mounts_of(piece)
        pair = (scores[0], mounts) if side else (mounts, scores[1])
        clash = Clash(mounts.hand, scores[1 - side].hand, least=0)
        firm = all(stands_firm(world, each) for each in scores[1 - side].units)
        before, going = going, defaultdict(Fraction)
        for favour, p in before.items():
            for outcome, (q, left) in _rolled(world, pair, clash, side, favour):
                if outcome.lead and (outcome.loss or not firm):
                    outcomes[outcome] += p * q
                else:
                    going[left] += p * q
    for favour, p in going.items():
        for outcome, (q, _) in _rolled(world, scores, Clash(scores[0].hand, scores[1].hand), 0, favour):
            outcomes[outcome] += p * q
    return outcomes


def _rolled(
    world: World, scores: tuple[Score, Score], clash: Clash, first: int, favour: Pair
) -> Iterator[tuple[Outcome, Branch]]:
    """`first` is the side whose hand is the clash's first."""
    for (ahead, spent), p in roll_odds(clash, (favour[first] > 0, favour[1 - first] > 0)).items():
        lead, left = -ahead if first else ahead, (favour[0] - spent[first], favour[1] - spent[1 - first])
        kept = list(unharmed(world, scores, lead, left)) if lead else [(Fraction(1), left)]
        yield from ((Outcome(lead), (p * q, then)) for q, then in kept if q)
        if lost := 1 - sum(q for q, _ in kept):
            yield Outcome(lead, loss=True), (p * lost, left)


def unharmed(world: World, scores: tuple[Score, Score], lead: int, favour: Pair = (0, 0)) -> Iterator[Branch]:
    """The ways in which a beaten side loses nothing, if it offers up the units that are likeliest to be saved."""
    side = int(lead > 0)
    units, winners = scores[side].units, scores[1 - side].units
    if any(each.id == STRONGHOLD for each in units):
        return
    away = prod(_gets_away(world, each, trapped=scores[side].trapped) for each in units)
    if abs(lead) == 2:
        risings = sorted((_rises(world, each) for each in units), reverse=True)
        for face in range(1, 7):
            more = face < len(units) and favour[1 - side] > 0
            yield away * _SIXTH * prod(risings[: face + more]), changed(favour, 1 - side, favour[1 - side] - more)
    elif is_lone_loser(world, units, winners):
        yield Fraction(away), favour
    else:
        ways = (_saved(world, each, side, favour) for each in units)
        yield from ((away * p, left) for p, left in max(ways, key=lambda some: sum(p for p, _ in some)))


def _saved(world: World, piece: Piece, side: int, favour: Pair) -> Sequence[Branch]:
    alone = _chance(piece.unit.armour) * piece.has("monstrous")
    helped = (_chance(piece.unit.armour, favour[side]) - alone) * piece.has("monstrous")
    spent = changed(favour, side, favour[side] - 1)
    return (alone + (1 - alone - helped) * _rises(world, piece), favour), (helped, spent)


def _gets_away(world: World, piece: Piece, *, trapped: bool) -> Fraction:
    if stands_firm(world, piece):
        return Fraction(1)
    falls_back = 1 - _chance(rule.on) if (rule := last_stand_of(world, piece)) else Fraction(1)
    return falls_back * (_rises(world, piece) if no_way_back(piece, trapped=trapped) else 1)


def shot_prospects(
    world: World, by: Piece, rank: int, target: Piece, favour: Pair | None = None
) -> tuple[Fraction, Fraction, Fraction]:
    """Destroyed, hit but saved, and missed."""
    ours, theirs = favour or _favour(world, by)
    needs = needed(world, rank, target)
    hit = _chance(needs, ours) * (needs <= 6)
    killed = hit * prod(1 - _chance(on, theirs) for _, on in saves(world, target)) * (1 - _rises(world, target))
    return killed, hit - killed, 1 - hit


def spell_prospects(world: World, casting: Casting, extra: int = 0) -> Fraction:
    """The chance that it does what it was cast for."""
    favour = _favour(world, casting.caster)
    through = _outrolls(0, favour) if is_shielded(world, casting) else [(Fraction(1), favour)]
    return sum((p * _takes_effect(world, casting, extra, left) for p, left in through), Fraction(0))


def _takes_effect(world: World, casting: Casting, extra: int, favour: Pair) -> Fraction:
    resists = _chance(numbers(world).magic.resist, favour[1] * (casting.spell in HOSTILE))
    chance = 1 - resists * is_resisted(world, casting)
    if casting.spell in BOLTS:
        return chance * shot_prospects(world, casting.caster, casting.rank, casting.target, favour)[0]
    if casting.spell in ("bind", "break-bind"):
        ours, theirs = bonuses(world, casting, extra)
        return chance * sum(p for p, _ in _outrolls(ours - theirs, favour))
    return chance


def _outrolls(bonus: int, favour: Pair) -> Iterator[Branch]:
    for ours, theirs in product(range(1, 7), repeat=2):
        lead = ours + bonus - theirs
        spent = lead == 0 and favour[0] > 0
        if lead + spent > (favour[1] > 0):
            yield _SIXTH**2, (favour[0] - spent, favour[1])


def _favour(world: World, piece: Piece) -> Pair:
    """Its own side's first."""
    return favour_of(world, piece.side), favour_of(world, 1 - piece.side)


def _chance(needs: int, favour: int = 0) -> Fraction:
    return _SIXTH * min(6, max(0, 7 - needs + (favour > 0)))


def _rises(world: World, piece: Piece) -> Fraction:
    return _SIXTH * min(6, stays_on(world, piece))
