"""The English words that need no asking about. A word with no plain equivalent, such as snow, is left to be asked."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from hexmap.model import BorderKind, SiteKind

Kind = TypeVar("Kind")

# Where a hex has several, the earliest wins: a wooded hill is hills, and a grassy marsh is swamp.
_TERRAIN_WORDS = {
    "water": "water waters sea seas ocean oceans lake lakes pond shallows shoals reef reefs kelp underwater",
    "peaks": "peak peaks summit volcano volcanoes snowcapped",
    "mountains": "mountain mountains mountainous mtn mtns",
    "canyon": "canyon canyons gorge ravine badland badlands",
    "swamp": "swamp swamps marsh marshes marshland bog bogs fen fens mire wetland wetlands",
    "hills": "hill hills hilly highland highlands foothills downs",
    "forest": "forest forests jungle jungles rainforest taiga",
    "woods": "wood woods woodland woodlands wooded forested tree trees fir firs grove copse",
    "desert": "desert deserts sand sands dune dunes",
    "heath": "heath heaths heathland moor moors moorland scrub scrubland shrubland bush bushes brushland",
    "valley": "valley valleys vale dale farm farms farmland cultivated",
    "plains": "plain plains grass grassland grasslands field fields meadow meadows pasture prairie steppe steppes "
    "savanna savannah clear open grazing",
}
_THIN = {"light", "sparse", "open"}
# These change nothing. Any other word beside a terrain's may, as in "lava field", and then the phrase is asked about.
_QUALIFIER_WORDS = (
    "hex tile tiles terrain land lands flat light sparse dark deep shallow dense heavy thick high low rolling green "
    "grassy rocky sandy dry river coastal deciduous evergreen pine mixed ridge ridges range"
)
_SITE_WORDS: dict[SiteKind, str] = {
    "ruin": "ruin ruins ruined",
    "capital": "capital",
    "city": "city metropolis",
    "town": "town",
    "village": "village hamlet thorp",
    "temple": "temple shrine church cathedral",
    "gate": "gate portal",
    "chasm": "chasm",
    "start": "start",
}
_BORDER_WORDS: dict[BorderKind, str] = {
    "river": "river rivers stream creek canal",
    "road": "road roads trail path track highway",
    "cliff": "cliff cliffs",
}

_TERRAINS = {word: terrain for terrain, words in _TERRAIN_WORDS.items() for word in words.split()}
_QUALIFIERS = frozenset(_QUALIFIER_WORDS.split())
_WORD = re.compile(r"[A-Z]?[a-z]+(?![^\W\dA-Z_])|[^\W\d_]+")


def words_in(phrase: str) -> list[str]:
    """Hyphens, underscores, digits and capitals all part words: "hexForest_02" is "hex" and "forest"."""
    return [word.lower() for word in _WORD.findall(phrase[:200])]


def terrain_named(phrase: str) -> str | None:
    """The terrain that a phrase names, if it says nothing else."""
    if whole := _TERRAINS.get(phrase.lower()):
        return whole
    words = words_in(phrase)
    return terrain_among(words) if all(word in _TERRAINS or word in _QUALIFIERS for word in words) else None


def terrain_among(words: Collection[str]) -> str | None:
    terrain = strongest(_TERRAINS.get(word) for word in words)
    return "woods" if terrain == "forest" and _THIN.intersection(words) else terrain


def strongest(terrains: Iterable[str | None]) -> str | None:
    found = set(terrains)
    return next((terrain for terrain in _TERRAIN_WORDS if terrain in found), None)


def site_named(phrase: str) -> SiteKind | None:
    return _kind_named(phrase, _SITE_WORDS)


def border_named(phrase: str) -> BorderKind | None:
    return _kind_named(phrase, _BORDER_WORDS)


def _kind_named(phrase: str, kinds: Mapping[Kind, str]) -> Kind | None:
    words = set(words_in(phrase))
    return next((kind for kind, known in kinds.items() if words.intersection(known.split())), None)
