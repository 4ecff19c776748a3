"""The words of one order, and what a run of them can mean as a field's value."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from campaign.club.text_orders.chat import plain
from campaign.engine.commands import Parameter
from campaign.engine.decisions import Option
from campaign.engine.fields import Places
from campaign.engine.state import View
from hexmap.refusal import Refusal

FILLERS = frozenset(("a", "an", "the", "my", "our", "i", "will", "and", "please", "thanks"))
PREPOSITIONS = frozenset(("in", "at", "on", "to", "from", "with", "for", "against"))
_SYNONYMS = {"to": ("into", "->", "→"), "hex": ("at", "on"), "name": ("named", "called"), "points": ("pts", "pt")}

_WORD = re.compile(
    r"""
    "(?P<double>[^"]*)" | (?<!\w)'(?P<single>[^"]*?)'(?!\w)
    | -> | → | \d[\d,]*(?=(?:pts?|points)\b) | \d+(?=[-–]\d+\b) | (?<=\d)[-–](?=\d+\b) | (?:(?!->)[^\s="→])+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_EDGES = ",.!:()*_`-–—"


class Word(NamedTuple):
    key: str
    """As it is matched."""
    text: str
    quoted: bool


class Value(NamedTuple):
    text: str
    """As the command takes it."""
    shown: str


def words_of(text: str) -> list[Word]:
    words = []
    for match in _WORD.finditer(text):
        inside = match["double"] if match["double"] is not None else match["single"]
        if inside is not None:
            words.append(Word(key_of(inside), inside.strip(), quoted=True))
        elif match[0] in ("->", "→") or re.fullmatch(r"-\d+", match[0]):
            words.append(Word(match[0], match[0], quoted=False))
        elif key := match[0].strip(_EDGES).casefold().replace("-", " "):
            words.append(Word(key, match[0], quoted=False))
    while words and not words[-1].quoted and all(not letter.isalnum() and letter != "?" for letter in words[-1].key):
        words.pop()
    return words


def key_of(text: str) -> str:
    return joined(words_of(plain(text).replace('"', " ")))


def joined(words: Sequence[Word]) -> str:
    return " ".join(word.key for word in words)


def as_written(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words).rstrip("" if words[-1].quoted else ",.")


def keywords(parameter: Parameter) -> set[str]:
    """The words that say which field a value is for."""
    return {key_of(parameter.name), key_of(parameter.field.label), *_SYNONYMS.get(parameter.name, ())}


class Values:
    """Reads runs of words as one field."""

    def __init__(self, parameter: Parameter, view: View) -> None:
        self.field, self.view = parameter.field, view
        self._options: dict[str, list[Option]] = {}
        for option in self.field.options(view):
            for key in {key_of(name) for name in _names(option)}:
                self._options.setdefault(key, []).append(option)

    def of(self, words: Sequence[Word]) -> Iterator[Value]:
        control, key = self.field.control, joined(words)
        if control in ("choice", "list") and (options := self._options.get(key) or self._at_hex(words)):
            yield from (Value(option.value, option.label) for option in options)
            return
        # Otherwise a mistyped hex would pass for a number, and a stray one for part of a name.
        if control in ("number", "hex", "flag") and (len(words) > 1 or (control == "number" and key[:1] == "0" != key)):
            return
        if control in ("text", "lines") and not isinstance(self.field, Places) and not self._may_be_text(words):
            return
        text = key if control in ("number", "hex", "flag") else as_written(words)
        with suppress(Refusal):
            if control != "choice" and (value := self.field.parse(text, self.view)) is not None:
                yield self._tidied(text, value)

    def _at_hex(self, words: Sequence[Word]) -> list[Option]:
        with suppress(Refusal):
            if len(words) == 1 and words[0].key[:1].isdigit() and self.view.settings.map:
                return self._options.get(self.view.label(self.view.map.find(words[0].key)), [])
        return []

    def _may_be_text(self, words: Sequence[Word]) -> bool:
        if any(word.quoted for word in words):
            return len(words) == 1
        numbers = any(re.fullmatch(r"[\d,.]{3,}", word.key) for word in words)
        return not (words[0].key in PREPOSITIONS or words[-1].key in PREPOSITIONS or (numbers and len(words) > 1))

    def _tidied(self, text: str, value: object) -> Value:
        if self.field.control == "hex":
            text = self.view.label(self.view.map.find(text))
        elif isinstance(value, bool):
            text = "yes" if value else "no"
        elif isinstance(value, int):
            text = str(value)
        return Value(text, f"“{text}”" if self.field.control in ("text", "lines") else text)


def _names(option: Option) -> Iterator[str]:
    """A label may end in a place or in brackets, which nobody types."""
    yield from (option.value, option.label, *option.aliases)
    yield re.sub(r" (\(.*\)|at \d+)$", "", option.label)
