"""What Conquest keeps for one turn: orders, and what has happened so far."""

from typing import Literal

import msgspec

from campaign.engine.battles import Battle
from campaign.engine.records import EVERYONE, Audience, Order, Passing, Record, only
from campaign.engine.state import State
from campaign.rules.common.proposals import Proposal
from campaign.rules.conquest.records import Unit
from hexmap.hexes import Hex
from hexmap.scene import Level


class Open(Passing, frozen=True, kw_only=True):
    def audience(self, state: State) -> Audience:
        return EVERYONE


class Hidden(Passing, frozen=True, kw_only=True):
    seat: str

    def audience(self, state: State) -> Audience:
        return (self.seat,)


class Initiative(Open, frozen=True, kw_only=True):
    order: tuple[str, ...]
    scores: tuple[int, ...]


class March(Order, frozen=True, kw_only=True):
    """An army's order to move, charge or (with a path of one hex) hold."""

    army: str
    number: int
    """Its place among the seat's declarations."""
    path: tuple[Hex, ...]
    target: str = ""
    """The force that is charged."""
    fallback: tuple[Hex, ...] = ()
    digs: tuple[Hex, ...] = ()
    compulsory: bool = False


class Intent(Order, frozen=True, kw_only=True):
    """A march as an arrow. It stays sealed if it was written so, whatever the pacing becomes."""

    path: tuple[Hex, ...]
    charge: bool
    sealed: bool
    under_way: bool = False
    """A charge that stands, shown while the turn waits for reactions."""

    def audience(self, state: State) -> Audience:
        return (self.seat,) if self.sealed or state.settings.secrets == "fog" else EVERYONE


class Rally(Order, frozen=True, kw_only=True):
    host: str
    """An army or a settlement, or empty to keep fleeing."""


class Purchase(Order, frozen=True, kw_only=True):
    settlement: str
    points: int
    category: str
    name: str = ""
    paid: bool = False


class Build(Order, frozen=True, kw_only=True):
    hex: Hex
    level: Level
    name: str = ""


class Fortify(Order, frozen=True, kw_only=True):
    settlement: str
    kind: str
    number: int
    paid: int | None = None


class Cast(Order, frozen=True, kw_only=True):
    army: str
    spell: str
    place: Hex | None = None
    points: int = 0
    units: tuple[str, ...] = ()
    treasury: int = 0
    done: bool = False


class Goods(msgspec.Struct, frozen=True):
    """One side of a deal."""

    points: int = 0
    """All of its troops, units included."""
    units: tuple[Unit, ...] = ()
    items: tuple[str, ...] = ()
    """By name, since one side cannot see the other's."""
    characters: tuple[str, ...] = ()
    treasury: int = 0
    settlements: tuple[str, ...] = ()

    @property
    def carried(self) -> bool:
        """Whether any of it passes between armies."""
        return bool(self.points or self.units or self.items or self.characters or self.treasury)


class Offer(Order, frozen=True, kw_only=True):
    """A trade or a gift, which happens whole when it is accepted."""

    to: str
    gives: Goods
    asks: Goods
    army: str = ""
    partner: str = ""
    """The other seat's force. Both are empty when only settlements change hands."""

    def audience(self, state: State) -> Audience:
        return only(self.seat, self.to)


class Peace(Order, frozen=True, kw_only=True):
    """A seat's agreement to stop, once it and its allies hold every settlement."""

    def audience(self, state: State) -> Audience:
        return EVERYONE


class Doings(Hidden, frozen=True, kw_only=True):
    """What an army has done this turn."""

    entered: tuple[Hex, ...] = ()
    moved: bool = False
    """It has used its move, whether or not it went anywhere."""
    arrived: bool = False
    """It stands where it chose to end a move."""
    declared: bool = False
    pinned: bool = False
    hosted: bool = False
    fought: bool = False
    won: bool = False
    busy: bool = False
    """It cast or transferred after Build, which interrupts building."""
    received: int = 0
    newcomers: int = 0
    """Points that joined it after Build, and so do not count as builders."""
    fed: bool = False
    exit: Hex | None = None
    """The side by which it may leave a chasm."""


class Charge(Hidden, frozen=True, kw_only=True):
    """A charge that stands. `hex` is the target's, and the path ends on the approach hex."""

    army: str
    hex: Hex
    path: tuple[Hex, ...]
    target: str
    precedence: int
    state: Literal["declared", "faced", "foiled"] = "declared"
    redirected: bool = False


class Portal(Open, frozen=True, kw_only=True):
    ends: tuple[Hex, Hex]


class Blight(Open, frozen=True, kw_only=True):
    hex: Hex


class Fielded(msgspec.Struct, frozen=True):
    force: str
    seat: str
    name: str
    points: int
    approach: Hex | None = None
    leadership: int = 0
    notes: tuple[str, ...] = ()
    """What its opponent will see across the table."""


class Muster(Record, frozen=True, kw_only=True):
    """What each side brings to a battle. It lasts as long as the battle does."""

    battle: str
    sides: tuple[tuple[Fielded, ...], tuple[Fielded, ...]]
    defender_moved: bool
    leader: str
    """The attacking force whose general commands."""
    notes: tuple[str, ...] = ()
    defences: tuple[tuple[str, str], ...] = ()
    """The sheet's rows for fortifications and tunnels."""
    contest: bool = False
    """Between winners who could not agree who takes the hex."""

    def audience(self, state: State) -> Audience:
        battle = state.get(Battle, self.battle)
        if battle is None or battle.result is not None:
            return EVERYONE
        return only(*battle.seats, *filter(None, battle.substitutes))

    @property
    def points(self) -> tuple[int, int]:
        return sum(force.points for force in self.sides[0]), sum(force.points for force in self.sides[1])

    @property
    def forces(self) -> tuple[Fielded, ...]:
        return self.sides[0] + self.sides[1]


class Losses(Record, frozen=True, kw_only=True):
    battle: str
    seat: str
    force: str
    standing: int
    fled: int = 0
    general_fell: bool = False
    successor: str = "hero"
    wounds: str = ""

    def audience(self, state: State) -> Audience:
        battle = state.get(Battle, self.battle)
        side = battle.side_of(self.seat) if battle else None
        return only(self.seat, *filter(None, [battle.substitutes[side]] if battle and side is not None else []))


class Honours(Record, frozen=True, kw_only=True):
    """Standards captured and spawn gained or lost, until the battle is applied. A unit is an army's id and a name."""

    battle: str
    seat: str
    standard: bool = False
    elite: tuple[str, ...] = ()
    spawn: int = 0
    dead_spawn: tuple[str, ...] = ()

    def audience(self, state: State) -> Audience:
        return (self.seat,)


RECORDS: tuple[type[Record], ...] = (
    Initiative, March, Intent, Rally, Purchase, Build, Cast, Proposal, Peace, Doings, Charge, Portal, Blight, Muster,
    Losses, Fortify, Offer, Honours,
)  # fmt: skip
