"""Questions that stop a step until they are answered."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from campaign.engine.records import EVERYONE, Audience, Order, Passing, Private

if TYPE_CHECKING:
    from campaign.engine.state import State, World

Asking = Literal["club-night", "always", "never"]


class Option(NamedTuple):
    value: str
    label: str
    aliases: tuple[str, ...] = ()
    """Other words that someone may type for it."""


class Decision(Passing, frozen=True, kw_only=True):
    seat: str
    """Empty for real dice, which the desk types in."""
    topic: str
    subject: str
    text: str
    options: tuple[Option, ...] = ()
    default: str = ""
    dice: str = ""
    aloud: tuple[Option, ...] = ()
    """Options that anyone could work out, for a question whose text is no secret."""

    def audience(self, state: "State") -> Audience:
        return (self.seat,) if self.seat else EVERYONE


class Waiting(Passing, frozen=True, kw_only=True):
    """The public side of a decision. So a rule may ask only when the need to ask is no secret."""

    seat: str
    topic: str

    def audience(self, state: "State") -> Audience:
        return EVERYONE


class Aloud(Passing, frozen=True, kw_only=True):
    """A decision that the desk can call across the room, so that the laptop need not change hands."""

    seat: str
    decision: str
    text: str
    options: tuple[Option, ...]

    def audience(self, state: "State") -> Audience:
        return EVERYONE


class Answer(Order, frozen=True, kw_only=True):
    """The same record whether it was given live or ahead."""

    value: str


class Attention(Private, frozen=True, kw_only=True):
    """When a seat wants the turn to wait for its answers, in place of following its standing orders."""

    asking: Asking


class Undecided(Exception):
    def __init__(self, *decisions: Decision) -> None:
        self.decisions = decisions


def answer_id(world: "World", topic: str, subject: str) -> str:
    return world.key("answer", f"{topic}-{subject}")


def asking(world: "World", seat: str) -> Asking:
    attention = world.get(Attention, f"attention-{seat}")
    return attention.asking if attention else "club-night"


def wants_asking(world: "World", seat: str) -> bool:
    return asking(world, seat) in ("always", world.settings.pacing)
