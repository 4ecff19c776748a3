"""The chance that some points succeed, from what is public and what spies have opened."""

from fractions import Fraction
from itertools import product

from campaign.engine.state import World
from campaign.rules.mighty.missions import is_sent
from campaign.rules.mighty.points import total
from campaign.rules.mighty.ratings import OPPOSED_BY, rating, watch_total
from campaign.rules.mighty.records import enjoys, rival
from campaign.rules.mighty.terms import Offence

_FACES = range(1, 7)


def mission_chance(world: World, seat: str, mission: Offence, points: int, against: int) -> Fraction:
    """`against` is what the enemy assigns to oppose it. A patrol is taken to commit all that it has."""
    if not is_sent(world, seat, mission, points):
        return Fraction(0)
    enemy, counter = rival(world, seat), OPPOSED_BY[mission]
    attack, defence = total(rating(world, seat, mission, points)), total(rating(world, enemy, counter, against))
    if defence or counter != "patrol":
        totals = [face + defence for face in _FACES]
    else:
        totals = [watch_total(world, face) if enjoys(world, enemy, "castle") else 0 for face in _FACES]
    return Fraction(sum(face + attack > each for face, each in product(_FACES, totals)), 36)


def maneuver_chance(own: int, theirs: int) -> Fraction:
    """Between two bids with their modifiers, with ties rolled again."""
    leads = [own + mine - theirs - other for mine, other in product(_FACES, _FACES)]
    return Fraction(sum(lead > 0 for lead in leads), sum(lead != 0 for lead in leads))


def percent(chance: Fraction) -> str:
    return f"{float(chance):.0%}"
