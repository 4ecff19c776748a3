"""The shape in which Mighty's rules read `tables.toml`, with the limits of each value."""

from pathlib import Path
from typing import Annotated, Literal, cast

from msgspec import Meta, Struct

from campaign.engine.state import World
from campaign.engine.tables import Book, Tables
from campaign.rules.common.bounds import Face, Few, Some
from campaign.rules.mighty.terms import Ability, BattleType, Troop

MOST_POINTS = 400
Shift = Annotated[int, Meta(ge=-20, le=20)]
Counted = Literal["infantry", "mounted", "neither"]


class ArmyTable(Struct, frozen=True):
    size: Annotated[int, Meta(ge=10, le=MOST_POINTS)]
    scouts: Few
    spellcasters: Few


class ClassRow(Struct, frozen=True):
    points: Some
    speed: Few
    fighting: Some
    support: Few
    counts_as: Counted


class AbilityRow(Struct, frozen=True):
    price: Shift


class PointsTable(Struct, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=6)]
    tactician: Few


class LocationsTable(Struct, frozen=True):
    stronghold_reserve: Few
    port_resource: Few
    town_resource: Few
    castle_arm: Few
    castle_patrol: Few
    castle_spy: Few
    castle_counterespionage: Few
    castle_watch: Shift
    blessed_on: Face


class ManeuverRow(Struct, frozen=True):
    modifier: Shift


class MissionsTable(Struct, frozen=True):
    mounted: Few
    scout: Few
    infantry: Few
    engine: Few
    band: Some
    steps: Some
    raid_loss: Few
    siege_delay: Few
    siege_cost: Few
    shaken_on: Face


class ResourcesTable(Struct, frozen=True):
    arm: Some
    recruit: Some
    hire: Some
    research: Some


class VictoryTable(Struct, frozen=True):
    battle: Few
    held: Few
    captured: Few


class RolledTable(Struct, frozen=True):
    lead: Some
    won: Face
    drawn: Face
    lost: Face


class Mighty(Struct, frozen=True):
    army: ArmyTable
    classes: dict[Troop, ClassRow]
    abilities: dict[Ability, AbilityRow]
    """Those that can be bought."""
    points: PointsTable
    locations: LocationsTable
    maneuver: dict[BattleType, ManeuverRow]
    missions: MissionsTable
    resources: ResourcesTable
    victory: VictoryTable
    rolled: RolledTable


BOOK = Book(Path(__file__).with_suffix(".toml"), Mighty)
_AS_SHIPPED = Tables(values={})


def tables(world: World) -> Mighty:
    return cast(Mighty, BOOK.typed(world.one(Tables, "tables")))


def shipped_tables() -> Mighty:
    return cast(Mighty, BOOK.typed(_AS_SHIPPED))
