"""A club's own terrains, and its own values for standard ones, as they travel inside another program's format."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hexmap.formats.vocabulary import terrain_named
from hexmap.model import LONGEST_NAME
from hexmap.refusal import Refusal
from hexmap.terrain import CLOSED, STANDARD_TERRAINS, Terrain
from hexmap.wording import quoted

_VALUES = re.compile(rf"({CLOSED}|[1-9]\d{{0,17}}) (\d{{1,18}}) (#(?:[0-9a-f]{{3}}){{1,2}})", re.ASCII | re.IGNORECASE)


class Described(NamedTuple):
    """All text, since a spreadsheet's cells and Tiled's properties are."""

    terrain: str
    cost: str
    support: str
    colour: str


def describe(name: str, terrain: Terrain) -> Described:
    return Described(name, str(terrain.cost or CLOSED), str(terrain.support), terrain.colour)


def describe_own(terrains: Mapping[str, Terrain]) -> list[Described]:
    return [describe(name, terrain) for name, terrain in terrains.items() if terrain != STANDARD_TERRAINS.get(name)]


def with_own(described: Iterable[Described]) -> dict[str, Terrain]:
    terrains = dict(STANDARD_TERRAINS)
    for written, *values in described:
        name, match = written.strip().lower(), _VALUES.fullmatch(" ".join(value.strip() for value in values))
        if match is None or not 0 < len(name) <= LONGEST_NAME:
            raise Refusal(
                f"The terrain {quoted(written)} is not described rightly. Give it a name of 1 to {LONGEST_NAME} "
                f'characters, a cost (1 or more, or "{CLOSED}"), a support (0 or more) and a colour such as #d9e2e6.'
            )
        terrains[name] = Terrain(int(match[1]) if match[1].isdigit() else None, int(match[2]), match[3])
    return terrains


def recognised(words: Iterable[str], terrains: Mapping[str, Terrain]) -> dict[str, str]:
    """The terrain of each word that names one. The map's own come first, since its "jungle" is not our forest."""
    found = {word: word.lower() if word.lower() in terrains else terrain_named(word) for word in dict.fromkeys(words)}
    return {word: terrain for word, terrain in found.items() if terrain}
