"""Names for what nobody has named. They follow from the place or the count, so they need no dice."""

from campaign.engine.state import World
from campaign.rules.common.naming import HEADS, TAILS, free_army_name, free_place_name
from campaign.rules.conquest.records import Army, Settlement
from hexmap.hexes import Hex

_MAKES = (
    "Ashen", "Tidewrought", "Gilded", "Whispering", "Frostbitten", "Thorned", "Ember", "Moonlit", "Hollow", "Amber",
    "Pilgrim's", "Widow's", "Drover's",
)  # fmt: skip
_GIVEN = ("Aldith", "Berrin", "Corra", "Dunstan", "Edda", "Garrick", "Hawise", "Ivo", "Maud", "Osric", "Wymond")
_THINGS = ("Blade", "Helm", "Standard", "Ring", "Horn", "Shield", "Staff", "Amulet", "Spear", "Cloak", "Lantern")


def settlement_name(world: World, hex: Hex) -> str:
    return free_place_name(world, hex, {settlement.name for settlement in world.all(Settlement)})


def army_name(world: World, seat: str) -> str:
    return free_army_name({army.name for army in world.all(Army) if army.seat == seat})


def hero_name(number: int) -> str:
    return f"{_GIVEN[number % len(_GIVEN)]} of {HEADS[number % len(HEADS)]}{TAILS[number % len(TAILS)]}"


def item_name(number: int) -> str:
    lap = number // (len(_MAKES) * len(_THINGS))
    return f"{_MAKES[number % len(_MAKES)]} {_THINGS[number % len(_THINGS)]}{f' {lap + 1}' if lap else ''}"
