"""A campaign's battle as it goes to the table: both armies, and all that the turn has won and lost for each."""

from typing import TYPE_CHECKING

from msgspec import Struct

from campaign.engine.records import EVERYONE, Audience, Passing
from campaign.engine.state import World
from campaign.rules.mighty.armies.units import Army
from campaign.rules.mighty.terms import BattleType, Site

if TYPE_CHECKING:
    from campaign.engine.state import State


class Item(Struct, frozen=True):
    """One line of a sum."""

    why: str
    amount: int


class Fielded(Struct, frozen=True, kw_only=True):
    seat: str
    army: Army
    """Its units as they fight: armed, improved, blessed, shaken and touched by their empire's rites. Tactician is
    taken off, since it gave a Maneuver point instead. The table traits are those of `army.empire`."""
    allowance: tuple[Item, ...] = ()
    """How its army points came about."""
    holds: tuple[Site, ...] = ()
    general_delay: int = 0
    """The turns that its general misses. With 1, it arrives in turn 2."""
    magic_points: int = 0
    """Move points that can be spent only on magic, each once in the battle."""
    move_bonus: int = 0
    """Added to each roll for move points."""
    favour: int = 0
    """Points rolled for the Favour trait."""
    scouted: bool = False
    """It places its two terrain pieces at once, and may add a third."""


EFFECTS = ("general_delay", "magic_points", "move_bonus", "favour", "scouted")
"""The fields that the JSON view and situation files give as they are."""


class Engagement(Passing, frozen=True, kw_only=True):
    battle: str
    battle_type: BattleType
    sides: tuple[Fielded, Fielded]
    """The attacker, who has the campaign's initiative, and then the defender."""
    outmaneuvered_by: int | None
    """The side that won the maneuver. It springs the battle type, and chooses who places terrain first, who deploys
    first and who has the first turn. None leaves those to the usual rolls."""
    siege: bool = False
    """The defender's stronghold stands on the table."""
    stake: str = ""
    """The name of the location that is fought for."""

    def audience(self, state: "State") -> Audience:
        return EVERYONE


class Casualties(Passing, frozen=True, kw_only=True):
    """What one side lost. It is asked for only where it outlasts the battle."""

    seat: str
    destroyed: tuple[str, ...]
    """Ids of units."""
    in_close_combat: int

    def audience(self, state: "State") -> Audience:
        return EVERYONE


def engagement_of(world: World, battle: str) -> Engagement:
    return world.one(Engagement, f"engagement-{battle}")
