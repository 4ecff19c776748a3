"""Keyed dice: a roll is a hash of the campaign's secret and its purpose, so undoing is no way to fish."""

import hashlib
import hmac
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from hexmap.refusal import Refusal


class Purpose(NamedTuple):
    turn: int
    rule: str
    subject: str
    occurrence: int = 0

    @property
    def key(self) -> str:
        return "|".join(map(str, self))


class Roll(msgspec.Struct, frozen=True):
    purpose: Purpose
    dice: str
    faces: tuple[int, ...]
    reason: str
    typed: bool = False
    """Thrown on a real table, so it cannot be checked."""

    def __str__(self) -> str:
        return f"{self.reason}: {self.dice} rolled {' + '.join(map(str, self.faces))}{' (typed in)' * self.typed}"


Dice = Callable[[Purpose, str], tuple[int, ...]]
"""Gives the faces of some dice, such as `2d6`, for a purpose."""


def count_and_sides(dice: str) -> tuple[int, int]:
    count, sides = dice.split("d")
    return int(count or 1), int(sides)


def keyed_dice(secret: bytes) -> Dice:
    def faces(purpose: Purpose, dice: str) -> tuple[int, ...]:
        count, sides = count_and_sides(dice)
        digests = (hmac.digest(secret, f"{purpose.key}|{die}".encode(), "sha256") for die in range(count))
        return tuple(int.from_bytes(digest) % sides + 1 for digest in digests)

    return faces


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def read_faces(text: str, dice: str) -> tuple[int, ...]:
    """The faces of real dice as someone typed them: `3 4`, `3+4`, `3,4` or, for small dice, `34`."""
    count, sides = count_and_sides(dice)
    words = text.replace("+", " ").replace(",", " ").split()
    words = ["100" if word == "00" and sides == 100 else word for word in words]
    if len(words) == 1 and count > 1 and sides < 10:
        words = list(words[0])
    if len(words) != count or not all(word.isdecimal() and len(word) < 9 and 1 <= int(word) <= sides for word in words):
        example = " ".join(str(min(sides, 3 + die)) for die in range(count))
        raise Refusal(f'"{text[:40]}" is not a throw of {dice}. Type each face, from 1 to {sides}, such as {example}.')
    return tuple(map(int, words))
