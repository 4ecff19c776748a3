"""The exact chances of a close combat."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple


class Hand(NamedTuple):
    """What one side brings to the roll."""

    score: int
    dice: int = 1
    """It keeps the best."""
    halved: bool = False
    rerolls: bool = False

    def total(self, face: int) -> int:
        return max(1, (self.score + face) // 2 if self.halved else self.score + face)

    def faces(self) -> Iterator[tuple[int, Fraction]]:
        return ((face, Fraction(face**self.dice - (face - 1) ** self.dice, 6**self.dice)) for face in range(1, 7))


class Odds(NamedTuple):
    a_doubles: Fraction
    a_wins: Fraction
    draw: Fraction
    b_wins: Fraction
    b_doubles: Fraction


def margin(a: int, b: int) -> int:
    """From 2, where the first total is double the second, down to -2."""
    return 0 if a == b else 1 + (a >= 2 * b) if a > b else -1 - (b >= 2 * a)


def combat_odds(a: Hand, b: Hand) -> Odds:
    """A general is taken to re-roll whenever its side is behind and has no 6, with the first side deciding first."""
    chances = dict.fromkeys((2, 1, 0, -1, -2), Fraction(0))
    for first, p in a.faces():
        for second, q in b.faces():
            for mine, r in _after_reroll(a, first, b.total(second)):
                for theirs, s in _after_reroll(b, second, a.total(mine)):
                    chances[margin(a.total(mine), b.total(theirs))] += p * q * r * s
    return Odds(*chances.values())


def _after_reroll(hand: Hand, face: int, against: int) -> Iterator[tuple[int, Fraction]]:
    again = hand.rerolls and face < 6 and hand.total(face) < against
    return hand.faces() if again else iter([(face, Fraction(1))])
