"""Making people's names safe for XML, and short enough for the room there is."""

import re
import unicodedata
from functools import lru_cache

FAMILY = "'Hexmarch Serif','Libertinus Serif','Linux Libertine O',Georgia,'Times New Roman',serif"

# XML forbids most of these even when escaped.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ENDS_OF_ALPHABETS = "\u052f"
_EMS = {
    **dict.fromkeys(" .,:;'!|iIjl()[]ft·", 0.3),
    **dict.fromkeys('rsz"-', 0.4),
    **dict.fromkeys("mw", 0.79),
    **dict.fromkeys("MW@%…—ЖМШЩЮ", 0.97),
    **dict.fromkeys("жмшщыюфω", 0.78),
}


def clean(text: str) -> str:
    return _UNWRITABLE.sub(" ", text)


def width(text: str, size: float) -> float:
    """A generous estimate, since the font that a reader has is not known here."""
    return size * sum(map(_ems, text))


def fit(text: str, size: float, room: float) -> str:
    """The text, cut short with an ellipsis if it would be wider than `room`."""
    text = " ".join(clean(text).split())
    if width(text, size) <= room:
        return text
    return text[: _fitting(text, size, room - size)].rstrip() + "…"


def wrap(text: str, size: float, room: float, most: int) -> list[str]:
    """At most `most` lines, broken at spaces where there are any."""
    rest, lines = " ".join(clean(text).split()), list[str]()
    while len(lines) < most - 1 and width(rest, size) > room:
        end = max(1, _fitting(rest, size, room))
        space = rest.rfind(" ", end // 2, end + 1)
        end = space if space > 0 else end
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines, fit(rest, size, room)] if rest else lines


def inside(middle: float, size: float, end: float) -> float:
    """The nearest middle at which something of this size lies between 0 and `end`."""
    return end / 2 if size + 4 > end else min(max(middle, size / 2 + 2), end - size / 2 - 2)


def can_be_spaced(text: str) -> bool:
    """Latin, Greek and Cyrillic take spaced capitals. Spacing would tear a joined script such as Arabic apart."""
    return all(letter <= _ENDS_OF_ALPHABETS or not letter.isalpha() for letter in text)


def _fitting(text: str, size: float, room: float) -> int:
    for count, letter in enumerate(text):
        room -= width(letter, size)
        if room < 0:
            return count
    return len(text)


@lru_cache(maxsize=4096)
def _ems(letter: str) -> float:
    if letter in _EMS:
        return _EMS[letter]
    if letter.isascii():
        return 0.7 if letter.isupper() else 0.51
    category = unicodedata.category(letter)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So" or unicodedata.east_asian_width(letter) in "WF":
        return 1.1
    return 0.74 if letter.isupper() else 0.56 if letter <= _ENDS_OF_ALPHABETS else 0.68
