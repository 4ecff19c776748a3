"""The shape in which Mighty's rules read `tables.toml`, with the limits of each value."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, cast

from msgspec import Meta, Struct

from campaign.engine.state import World
from campaign.engine.tables import Book, Shipped, Tables
from campaign.rules.common.bounds import Face, Few, Some
from campaign.rules.mighty.referee import tables as referee
from campaign.rules.mighty.terms import MOST_POINTS, Ability, BattleType, Counted, Dice, Percent, Shift, Troop

PointsDice = Annotated[int, Meta(ge=0, le=6)]


class ArmyTable(Struct, frozen=True):
    size: Annotated[int, Meta(ge=10, le=MOST_POINTS)]
    scouts: Few
    spellcasters: Few


class Scores(Struct, frozen=True):
    points: Some
    speed: Few
    fighting: Some
    support: Few


class ClassRow(Scores, frozen=True):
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


class EmpiresTable(Struct, frozen=True):
    cunac_spy: Shift
    cunac_resource: Shift
    cunac_maneuver: Shift
    nomads_dice: PointsDice
    graytop_dice: PointsDice
    graytop_hindrance: Few
    kaludera_dice: PointsDice
    kaludera_accuracy: Some
    kaludera_armour: Some
    kaludera_engine: Some
    kaludera_projectile: Some
    gazzan_riders: Percent
    gazzan_fighting: Some
    gazzan_speed: Some
    gazzan_shooting: Some
    gazzan_charge: Some
    kakarazzk_dice: PointsDice
    kakarazzk_hire: Few
    kakarazzk_summoning: Few
    lost_size: Dice
    lost_spy: Shift
    drakkar_least: Some
    stryrik_dice: PointsDice
    stryrik_hire: Some
    dark_forest_hindrance: Few
    dark_forest_poison: Face
    dark_forest_loss: Few
    earth_tree_maneuver: Shift
    forsaken_riders: Percent


class Mighty(referee.InBattle, frozen=True):
    army: ArmyTable
    classes: dict[Troop, ClassRow]
    specials: dict[str, Scores]
    abilities: dict[Ability, AbilityRow]
    """Those that can be bought."""
    points: PointsTable
    locations: LocationsTable
    maneuver: dict[BattleType, ManeuverRow]
    missions: MissionsTable
    resources: ResourcesTable
    victory: VictoryTable
    rolled: RolledTable
    empires: EmpiresTable


class _WithBattles(Book):
    @cached_property
    def shipped(self) -> dict[str, Shipped]:
        return super().shipped | {name: referee.BOOK.shipped[name] for name in referee.InBattle.__struct_fields__}


BOOK = _WithBattles(Path(__file__).with_suffix(".toml"), Mighty)
_AS_SHIPPED = Tables(values={})


def tables(world: World) -> Mighty:
    return cast(Mighty, BOOK.typed(world.one(Tables, "tables")))


def shipped_tables() -> Mighty:
    return cast(Mighty, BOOK.typed(_AS_SHIPPED))
