"""Names for factions, and for places and armies that nobody has named, which follow from the hex or the count."""

from collections.abc import Container
from itertools import count

from campaign.engine.decisions import Option
from campaign.engine.state import World
from hexmap.hexes import Hex

HEADS = (
    "Alder", "Barrow", "Cold", "Dun", "Elder", "Fallow", "Gorse", "Harrow", "Iron", "Kestrel", "Lark", "Marl", "Nettle",
    "Otter", "Pike", "Quarry", "Rook", "Sedge", "Thorn", "Ulver", "Vetch", "Wether", "Yarrow",
)  # fmt: skip
TAILS = ("by", "ford", "garth", "holm", "keep", "mere", "stead", "ton", "wick", "hithe", "cote", "burgh", "well")
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth")


def free_place_name(world: World, hex: Hex, taken: Container[str]) -> str:
    """The map's own name for the place, if it has one."""
    for site in world.map.sites_at(hex):
        if site.kind in ("village", "town", "city", "capital") and site.name and site.name not in taken:
            return site.name
    first = hex.column * 31 + hex.row * 17
    names = (HEADS[n % len(HEADS)] + TAILS[n % len(TAILS)] for n in range(first, first + len(HEADS) * len(TAILS)))
    return next((name for name in names if name not in taken), f"Hold {world.label(hex)}")


def free_army_name(taken: Container[str]) -> str:
    names = (f"{_ORDINALS[n]} Army" if n < len(_ORDINALS) else f"Army {n + 1}" for n in count())
    return next(name for name in names if name not in taken)


def faction_option(id: str, also: str = "") -> Option:
    """A row of a factions table. `also` holds its other names, between commas."""
    label = id.replace("-", " ").title().replace(" Of ", " of ").replace(" And ", " and ")
    return Option(id, label, tuple(filter(None, map(str.strip, also.split(",")))))
