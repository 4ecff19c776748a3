"""The shape in which the referee reads `tables.toml`."""

from pathlib import Path
from typing import Annotated, Literal, cast

from msgspec import Meta, Struct

from campaign.engine.state import World
from campaign.engine.tables import Book, Tables
from campaign.rules.common.bounds import Face, Few, Some
from campaign.rules.mighty.tables import Shift

Percent = Annotated[int, Meta(ge=1, le=100)]
Rank = Annotated[int, Meta(ge=1, le=4)]
Dice = Annotated[int, Meta(ge=1, le=4)]


class ShootingRow(Struct, frozen=True):
    light: Face
    medium: Face
    heavy: Face


class CombatTable(Struct, frozen=True):
    terrain: Shift
    flank: Shift
    rear: Shift
    horde: Dice
    swarm: Dice
    lone_loser_dies: bool


class OrdersTable(Struct, frozen=True):
    rally: Few
    leaderless: Few
    abreast: Some
    bases: Some
    great_summons: Some
    summons_range: Some
    bow_range: Some


class MagicTable(Struct, frozen=True):
    bolt: Rank
    range: Some
    group: Few
    resist: Face
    save: Face
    blast: Rank
    blast_range: Some


class ScenariosTable(Struct, frozen=True):
    mission_turns: Some
    stand_turns: Some
    stand_points: Percent
    walls: Some
    damage: Some
    garrison: Few


class MissionsTable(Struct, frozen=True):
    step: Few
    general: Few
    slaughter: Percent
    engaged: Percent


class BandsRow(Struct, frozen=True):
    first: Percent
    second: Percent
    third: Percent
    fourth: Percent

    def reached(self, part: int, whole: int) -> int:
        """A percentage between two bands belongs to the lower."""
        return sum(
            whole > 0 and 100 * part >= band * whole for band in (self.first, self.second, self.third, self.fourth)
        )


class Numbers(Struct, frozen=True):
    shooting: dict[str, ShootingRow]
    combat: CombatTable
    orders: OrdersTable
    magic: MagicTable
    scenarios: ScenariosTable
    missions: MissionsTable
    bands: dict[Literal["breakthrough", "hold", "massacre"], BandsRow]


BOOK = Book(Path(__file__).with_suffix(".toml"), Numbers)


def numbers(world: World) -> Numbers:
    return cast(Numbers, BOOK.typed(world.one(Tables, "tables")))
