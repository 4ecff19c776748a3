"""Names for what nobody has named. They follow from the place or the count, so they need no dice."""

from collections.abc import Container
from itertools import count

from campaign.engine.state import World
from campaign.rules.conquest.records import Army, Settlement
from hexmap.hexes import Hex

_HEADS = (
    "Alder", "Barrow", "Cold", "Dun", "Elder", "Fallow", "Gorse", "Harrow", "Iron", "Kestrel", "Lark", "Marl", "Nettle",
    "Otter", "Pike", "Quarry", "Rook", "Sedge", "Thorn", "Ulver", "Vetch", "Wether", "Yarrow",
)  # fmt: skip
_TAILS = ("by", "ford", "garth", "holm", "keep", "mere", "stead", "ton", "wick", "hithe", "cote", "burgh", "well")
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth")
_MAKES = (
    "Ashen", "Tidewrought", "Gilded", "Whispering", "Frostbitten", "Thorned", "Ember", "Moonlit", "Hollow", "Amber",
    "Pilgrim's", "Widow's", "Drover's",
)  # fmt: skip
_GIVEN = ("Aldith", "Berrin", "Corra", "Dunstan", "Edda", "Garrick", "Hawise", "Ivo", "Maud", "Osric", "Wymond")
_THINGS = ("Blade", "Helm", "Standard", "Ring", "Horn", "Shield", "Staff", "Amulet", "Spear", "Cloak", "Lantern")


def settlement_name(world: World, hex: Hex) -> str:
    """The map's own name for the place, if it has one."""
    taken = {settlement.name for settlement in world.all(Settlement)}
    for site in world.map.sites_at(hex):
        if site.kind in ("village", "town", "city", "capital") and site.name and site.name not in taken:
            return site.name
    first = hex.column * 31 + hex.row * 17
    names = (_HEADS[n % len(_HEADS)] + _TAILS[n % len(_TAILS)] for n in range(first, first + len(_HEADS) * len(_TAILS)))
    return next((name for name in names if name not in taken), f"Hold {world.label(hex)}")


def army_name(world: World, seat: str) -> str:
    taken: Container[str] = {army.name for army in world.all(Army) if army.seat == seat}
    names = (f"{_ORDINALS[n]} Army" if n < len(_ORDINALS) else f"Army {n + 1}" for n in count())
    return next(name for name in names if name not in taken)


def hero_name(number: int) -> str:
    return f"{_GIVEN[number % len(_GIVEN)]} of {_HEADS[number % len(_HEADS)]}{_TAILS[number % len(_TAILS)]}"


def item_name(number: int) -> str:
    lap = number // (len(_MAKES) * len(_THINGS))
    return f"{_MAKES[number % len(_MAKES)]} {_THINGS[number % len(_THINGS)]}{f' {lap + 1}' if lap else ''}"
