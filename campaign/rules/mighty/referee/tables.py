"""The shape in which the referee reads `tables.toml`."""

from pathlib import Path
from typing import Annotated, Literal, cast

from msgspec import Meta, Struct

from campaign.engine.state import World
from campaign.engine.tables import Book, Tables
from campaign.rules.common.bounds import Face, Few, Some
from campaign.rules.mighty.terms import MOST_POINTS, Dice, Percent, Shift

Rank = Annotated[int, Meta(ge=1, le=4)]
ArmyPoints = Annotated[int, Meta(ge=0, le=MOST_POINTS)]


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


class StrongholdTable(Struct, frozen=True):
    walls: Some
    damage: Some
    garrison: Few


class PowersTable(Struct, frozen=True):
    cunac_group: Some
    cunac_cost: Some
    cunac_leaderless: Few
    wise_men_favour: Dice
    wise_men_range: Some
    wise_men_fireball: Rank
    wolfs_head_rite: Face
    nomads_grudge: Face
    nomads_glory: Face
    tornn_hits: Face
    tornn_blast: Some
    tornn_shooting: Rank
    kakarazzk_range: Some
    lost_great: ArmyPoints
    lost_great_bonus: Few
    lost_large: ArmyPoints
    lost_large_bonus: Few
    legion_rises: Face
    legion_blessed: Face
    stryrik_range: Some
    stryrik_still: Few
    stryrik_shot: Few
    stryrik_bonus: Few
    stryrik_scorn: Few
    dark_forest_units: Some
    dark_forest_speed: Few
    dark_forest_charge: Few
    earth_tree_forest: Some
    earth_tree_enemy: Some
    forsaken_frenzy: Face
    forsaken_bonus: Few
    forsaken_withdraws: Percent


class ScenariosTable(Struct, frozen=True):
    mission_turns: Some
    stand_turns: Some
    stand_points: Percent


class ScoringTable(Struct, frozen=True):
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


class InBattle(Struct, frozen=True):
    """A campaign has these tables too, and hands them to each of its battles."""

    shooting: dict[str, ShootingRow]
    combat: CombatTable
    orders: OrdersTable
    magic: MagicTable
    stronghold: StrongholdTable
    powers: PowersTable


class Numbers(InBattle, frozen=True):
    scenarios: ScenariosTable
    scoring: ScoringTable
    bands: dict[Literal["breakthrough", "hold", "massacre"], BandsRow]


BOOK = Book(Path(__file__).with_suffix(".toml"), Numbers)


def numbers(world: World) -> Numbers:
    return cast(Numbers, BOOK.typed(world.one(Tables, "tables")))
