"""What lasts from turn to turn in Conquest. A force is a public pin and one or more private armies."""

from typing import Literal

import msgspec

from campaign.engine.records import EVERYONE, Audience, Private, Public, Record, Seat, Settings, only, reads
from campaign.engine.state import State, World
from campaign.engine.tables import Tables
from campaign.rules.conquest.tables import tables
from hexmap.hexes import Hex
from hexmap.scene import ArrowKind, Level

Wizard = Literal["none", "wizard", "lord"]
ItemKind = Literal["item", "banner", "scroll"]


class Alliance(Public, frozen=True, kw_only=True):
    seats: tuple[str, str]
    ends: int | None = None
    """Its last turn, once a side has ended it."""


class Sharing(Private, frozen=True, kw_only=True):
    """The allies who may see this seat's armies."""

    allies: tuple[str, ...]


def friends(world: World, seat: str) -> set[str]:
    """A seat and its allies."""
    return {seat}.union(*(alliance.seats for alliance in world.all(Alliance) if seat in alliance.seats))


class Unit(msgspec.Struct, frozen=True):
    """A line of an army's list. No two in one army share a name."""

    name: str
    points: int
    category: str = "regiments"
    allied: str = ""
    """The faction that it belongs to, if that is not its owner's."""
    loose: bool = False
    """Troops of one kind that nobody typed in. They shrink and divide along with the unassigned points."""
    elite: bool = False
    battles: int | None = None
    """For spawn only: how many it has survived."""
    waiting: bool = False
    """A spawn that ended last turn in the capital, ready to become a daemon."""
    daemon: bool = False


class Army(Record, frozen=True, kw_only=True):
    """Troops in one hex: an army, part of a garrison, or a broken group."""

    seat: str
    name: str
    hex: Hex
    points: int
    move: int = 4
    """The slowest unit's Move on the table."""
    marches: bool = True
    flies: bool = False
    scout: bool = False
    general: bool = True
    wizard: Wizard = "none"
    leadership: int = 8
    banner: str = ""
    hates: tuple[str, ...] = ()
    broken: bool = False
    parent: str = ""
    """The army that a broken group ran from, or that this one split from and has not yet left."""
    levy: bool = False
    """A settlement's loose troops, which new and rallied troops join."""
    approach: Hex | None = None
    """Where a charger falls back to, from the time that it goes in until its battle is over."""
    shaken: bool = False
    """Its general fell. It neither gives nor takes troops until it merges whole."""
    wounds: str = ""
    promised: bool = False
    """A temple adds 1 to its leadership in its next battle."""
    favoured: bool = False
    """It won that battle, and adds 1 to its next temple roll."""
    visions: int = 0
    """Promotions that a temple has granted and the owner has not yet used."""
    units: tuple[Unit, ...] = ()
    unmended: int = 0
    """Points that it has lost, and its owner has not yet struck off the list."""
    starved: bool = False
    """Its latest loss was to hunger, so the mended list must be legal."""
    elite: bool = False
    """Troops that are not on a roster captured a standard in its last battle."""

    @reads(Sharing, Alliance)
    def audience(self, state: State) -> Audience:
        sharing = state.get(Sharing, f"sharing-{self.seat}")
        return only(self.seat, *friends(state, self.seat).intersection(sharing.allies)) if sharing else (self.seat,)


class Settlement(Public, frozen=True, kw_only=True):
    seat: str
    name: str
    hex: Hex
    level: Level
    faction: str
    """Its founder's, whose troops it makes."""
    captured: bool = False
    built: int = 0
    """The turn in which it was founded or last upgraded. That level earns from the turn after."""


class Fortifications(Record, frozen=True, kw_only=True):
    """Known to whoever holds the settlement now."""

    settlement: str
    counts: dict[str, int]

    def audience(self, state: State) -> Audience:
        home = state.get(Settlement, self.settlement)
        return (home.seat,) if home else ()


def seen(state: State, seat: str, *hexes: Hex) -> Audience:
    """Who sees what a seat does on these hexes: everyone, or under fog those who have all of them in sight."""
    if state.settings.secrets != "fog":
        return EVERYONE
    return only(seat, *set.intersection(*(_eyes(state, Army, hex) for hex in hexes)))


def _eyes(state: State, forces: "type[Army] | type[Pin]", hex: Hex) -> set[str]:
    """The seats with a force or a settlement in sight of a hex."""

    def look() -> set[str]:
        sight, grid = tables(state).movement.sight, state.settings.grid
        columns = range(hex.column - sight, hex.column + sight + 1)
        owned = (_by_column(state, Settlement), _by_column(state, forces))
        near = (each for kind in owned for column in columns for each in kind.get(column, ()))
        return {seat for at, seat in near if abs(at[1] - hex[1]) <= sight and grid.distance(at, hex) <= sight}

    return state.memo(forces, (hex, state.stamp(Settlement, Tables)), look)


def _by_column(state: State, kind: "type[Army] | type[Pin] | type[Settlement]") -> dict[int, list[tuple[Hex, str]]]:
    def sort() -> dict[int, list[tuple[Hex, str]]]:
        owned: list[Army | Pin | Settlement] = [*state.all(kind)]
        columns: dict[int, list[tuple[Hex, str]]] = {}
        for each in owned:
            columns.setdefault(each.hex[0], []).append((each.hex, each.seat))
        return columns

    return state.memo(kind, "columns", sort)


class Pin(Record, frozen=True, kw_only=True):
    """What anyone can tell of a force. Pins are worked out from armies, and never changed by a rule."""

    seat: str
    name: str
    hex: Hex
    force: str
    """The id of its leading army, or for a garrison one made from its settlement's."""
    garrison: bool = False
    broken: bool = False
    approach: Hex | None = None
    banner: str = ""

    @reads(Settings, Settlement, Tables)
    def audience(self, state: State) -> Audience:
        return tuple(_eyes(state, Pin, self.hex)) if state.settings.secrets == "fog" else EVERYONE


class Track(Record, frozen=True, kw_only=True):
    """An arrow on the board, for the turn in which it was made and the next."""

    turn: int
    seat: str
    path: tuple[Hex, ...]
    kind: ArrowKind
    seen_by: Audience

    def audience(self, state: State) -> Audience:
        return self.seen_by


class Fame(Public, frozen=True, kw_only=True):
    seat: str
    initiative: int = 0
    """Added to the seat's initiative roll."""
    won: int = 0
    fought: int = 0


class Sighting(Public, frozen=True, kw_only=True):
    """What a force fielded in its last battle, which the result made public."""

    force: str
    turn: int
    points: int
    lost: bool


class Seen(msgspec.Struct, frozen=True):
    name: str
    points: int
    details: tuple[str, ...] = ()


class Report(Private, frozen=True, kw_only=True):
    """What scouts or a Mirror saw, as it was then."""

    turn: int
    source: str
    place: Hex
    owner: str
    force: str
    armies: tuple[Seen, ...]
    details: tuple[str, ...] = ()


class Construction(Private, frozen=True, kw_only=True):
    """A village or an upgrade that is paid for and not yet built."""

    hex: Hex
    level: Level
    name: str
    paid: int


class Item(Record, frozen=True, kw_only=True):
    name: str
    points: int = 0
    seat: str = ""
    """Empty while it is on the lost list."""
    army: str = ""
    lost_by: str = ""
    """Who lost it, in words."""
    found: bool = False
    """Found by adventuring, and its owner has not yet said whether the army can use it."""
    instead: str = ""
    """Another lost item that a temple offered in its place."""
    bound: bool = False
    """A special character's own, which it never parts with."""
    kind: ItemKind = "item"
    runes: tuple[str, ...] = ()
    bearer: str = ""
    """The named character who has it, if any does."""
    usable: bool = True
    counted: bool = False
    """Its points are among its army's, and go where it goes. A find's are not."""
    listed_by: str = ""
    """The seat that wrote it down without forging it, and so may strike it out."""
    spent: bool = False
    """Destroyed, but of a kind that its bearer renews."""
    passed: int = 0
    """The turn in which it last went to another hex's army."""

    def audience(self, state: State) -> Audience:
        return (self.seat,) if self.seat else EVERYONE

    @property
    def is_scroll(self) -> bool:
        return self.kind == "scroll" or ("dispel" in self.name.casefold() and "scroll" in self.name.casefold())

    @property
    def can_dispel(self) -> bool:
        return self.is_scroll and self.usable and not self.spent

    def lost(self, by: str) -> "Item":
        """As it lies on the lost list, which must show nothing of how it was held."""
        return Item(id=self.id, name=self.name, points=self.points, kind=self.kind, runes=self.runes, lost_by=by)


class Searched(Private, frozen=True, kw_only=True):
    """A ruin that has paid this seat."""


class Draft(Public, frozen=True, kw_only=True):
    """Who places starting settlements in what order, and what each has placed or passed."""

    id: str = "draft"
    order: tuple[str, ...] = ()
    placed: dict[str, tuple[Level, ...]] = msgspec.field(default_factory=dict)
    automatic: tuple[str, ...] = ()
    mustering: bool = True
    """Starting armies are still being assigned in secret, so they have no pins."""


class StandingOrders(Private, frozen=True, kw_only=True):
    """For a whole seat, or for one army in place of its seat's."""

    charged: str = "stand"
    flee_under: int = 0
    pursue: bool = True
    rally: bool = True
    scroll: bool = False
    adventure: bool = True


class Journey(Private, frozen=True, kw_only=True):
    """A route over several turns."""

    army: str
    goal: Hex


def faction_of(world: World, seat: str) -> str:
    return world.one(Seat, seat).faction


RECORDS: tuple[type[Record], ...] = (
    Alliance, Sharing, Army, Settlement, Pin, Track, Fame, Sighting, Report, Construction, Item, Searched,
    Draft, StandingOrders, Journey, Fortifications,
)  # fmt: skip
