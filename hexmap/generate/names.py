"""Invented place names, none used twice on a map while any are left."""

from random import Random

_HEADS = (
    "Ald", "Ash", "Bram", "Brack", "Cal", "Carn", "Cold", "Corr", "Dun", "Eller", "Esk", "Fal", "Gar", "Glim", "Hal",
    "Har", "Ister", "Kel", "Lang", "Lorn", "Mar", "Mor", "Nether", "Or", "Os", "Pen", "Quar", "Raven", "Rud", "Sal",
    "Sker", "Tam", "Thorn", "Tor", "Ul", "Var", "Wen", "Whin", "Wyr", "Yar",
)  # fmt: skip
_TAILS = (
    "ach", "an", "den", "dry", "el", "en", "eth", "gar", "ith", "in", "iel", "low", "mar", "ock", "oth", "ow", "rin",
    "ris", "ven", "wen", "wick", "yn",
)  # fmt: skip
_PATTERNS = {
    "country": ("The {} Marches", "The Realm of {}", "The {} Coast", "Old {}"),
    "sea": ("The {} Sea", "Gulf of {}", "{} Sound", "Bay of {}"),
    "lake": ("{} Mere", "Lake {}", "{} Water"),
    "mountains": ("The {} Range", "{} Crags", "Teeth of {}", "{} Fells", "The {} Wall"),
    "woods": ("{} Forest", "{} Wood", "{} Weald", "{} Chase"),
    "hills": ("{} Downs", "{} Hills", "{} Wolds"),
    "heath": ("{} Moor", "{} Heath", "{} Common"),
    "plains": ("Vale of {}", "{} Meads", "{} Fields", "Plain of {}"),
    "swamp": ("{} Fen", "{} Mire", "{} Marsh"),
    "desert": ("{} Waste", "{} Sands", "{} Barrens"),
    "gate": ("{} Gate", "{} Arch", "{} Stones"),
    "ruin": ("Old {}", "{} Keep", "Fallen {}", "{} Barrow"),
    "temple": ("{} Shrine", "{} Abbey", "Altar of {}"),
    "chasm": ("{} Rift", "{} Deep", "{} Cleft"),
    "start": ("{}",),
}


class Names:
    def __init__(self, dice: Random) -> None:
        self._dice = dice
        self._heads: list[str] = []
        self._used: set[str] = set()

    def of(self, kind: str) -> str:
        """A name for a kind of region or site."""
        # Heads are dealt like cards, so that neighbours seldom sound alike.
        if not self._heads:
            self._heads = self._dice.sample(_HEADS, len(_HEADS))
        head = self._heads.pop()
        stems = [head + tail for tail in _TAILS if _runs_on(head, tail)]
        pattern = self._dice.choice(_PATTERNS[kind])
        stem = self._dice.choice([stem for stem in stems if stem not in self._used] or stems)
        self._used.add(stem)
        return pattern.format(stem)


def _runs_on(head: str, tail: str) -> bool:
    """Whether the two can be said as one word, with no echo and no pile of consonants."""
    piled = not set(head[-2:].lower() + tail[:2]) & set("aeiouy")
    return tail[0] != head[-1] and tail[-2:] != head[-2:].lower() and not piled
