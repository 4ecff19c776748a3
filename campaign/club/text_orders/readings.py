"""Every way in which an order's words can be shared out among a command's fields."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from campaign.club.text_orders.words import FILLERS, PREPOSITIONS, Value, Values, Word, joined, keywords
from campaign.engine.commands import Command, Parameter
from campaign.engine.state import View


class Piece(NamedTuple):
    place: int
    """The field's place in the command's declaration."""
    value: Value
    named: bool
    free_words: int = 0


class Reading(NamedTuple):
    command: Command
    pieces: tuple[Piece, ...]
    stray: tuple[Word, ...] = ()
    """Words that fit nowhere."""

    @property
    def missing(self) -> list[Parameter]:
        given = {piece.place for piece in self.pieces}
        return [each for place, each in enumerate(self.command.parameters) if each.required and place not in given]

    @property
    def values(self) -> dict[str, Value]:
        return {self.command.parameters[piece.place].name: piece.value for piece in sorted(self.pieces)}

    @property
    def doubt(self) -> tuple[int, bool]:
        """A word that fits a field is not part of a name, and unnamed values of one kind come in their order."""
        fields = [parameter.field for parameter in self.command.parameters]
        unnamed = [piece.place for piece in self.pieces if not piece.named]
        swapped = any(a > b and fields[a].control == fields[b].control for a, b in combinations(unnamed, 2))
        return sum(piece.free_words for piece in self.pieces), swapped


class Reader:
    """`verb` is where the command's own name lies among the words."""

    def __init__(self, command: Command, view: View, words: Sequence[Word], verb: range, *, bare_names: bool) -> None:
        self.command, self.words, self.verb, self.bare_names = command, words, verb, bare_names
        self._values = [Values(parameter, view) for parameter in command.parameters]
        self._keywords = [keywords(parameter) for parameter in command.parameters]
        self._found: dict[int, list[tuple[int, Piece]]] = {}

    def readings(self, *, with_strays: bool = False) -> Iterator[Reading]:
        return self._walk(0, Reading(self.command, ()), with_strays)

    def _walk(self, at: int, so_far: Reading, with_strays: bool) -> Iterator[Reading]:
        at = self.verb.stop if at == self.verb.start else at
        if at == len(self.words):
            yield so_far
            return
        if self._key(at) in FILLERS:
            yield from self._walk(at + 1, so_far, with_strays)
        if at not in self._found:
            self._found[at] = list(dict.fromkeys(self._pieces(at)))
        for end, piece in self._found[at]:
            if all(piece.place != other.place for other in so_far.pieces):
                yield from self._walk(end, so_far._replace(pieces=(*so_far.pieces, piece)), with_strays)
        for end in self._ends(at) if with_strays else ():
            yield from self._walk(end, so_far._replace(stray=tuple(self.words[at:end])), False)

    def _pieces(self, at: int) -> Iterator[tuple[int, Piece]]:
        """Each field's value that can begin at a word, with where it ends."""
        for place, parameter in enumerate(self.command.parameters):
            control = parameter.field.control
            for start in self._after_keyword(place, at):
                yield from self._runs(place, start, named=True)
            if control == "flag":
                denied = self._key(at) in ("no", "not")
                answer = Value(*["no" if denied else "yes"] * 2)
                yield from ((end, Piece(place, answer, True)) for end in self._after_keyword(place, at + denied))
            if control == "number":
                for end, piece in self._runs(place, at, named=True):
                    yield from ((last, piece) for last in self._after_keyword(place, end))
            lone_flag = control == "flag" and len(self.command.parameters) == 1
            is_name = control == "text" and parameter.name == "name" and (self.bare_names or self.words[at].quoted)
            if parameter.required or control == "choice" or lone_flag or is_name:
                yield from self._runs(place, at, named=False)
                if self._introduces(at, place):
                    yield from self._runs(place, at + 1, named=False)

    def _introduces(self, at: int, place: int) -> bool:
        """Whether a word such as `in` can come before this field. One that names another field cannot."""
        word, control = self._key(at), self.command.parameters[place].field.control
        if word not in PREPOSITIONS or control == "number" or any(word in each for each in self._keywords):
            return False
        return (place == 0 and control == "choice") if word == "from" else (place > 0 or word != "to")

    def _runs(self, place: int, start: int, *, named: bool) -> Iterator[tuple[int, Piece]]:
        is_text = self.command.parameters[place].field.control in ("text", "lines")
        if not is_text and self._key(start) in ("the", "my", "our"):
            yield from self._runs(place, start + 1, named=named)
        for end in self._ends(start):
            if is_text and self._names_an_option(end - 1, other_than=place):
                return
            free = (end - start) * (is_text and not self.words[start].quoted)
            yield from (
                (end, Piece(place, value, named, free)) for value in self._values[place].of(self.words[start:end])
            )

    def _names_an_option(self, at: int, other_than: int) -> bool:
        """An unquoted name stops at such a word, or it would swallow a mistyped value after it."""
        optional = (place for place, each in enumerate(self.command.parameters) if not each.required)
        return any(place != other_than and self._after_keyword(place, at) for place in optional)

    def _after_keyword(self, place: int, at: int) -> list[int]:
        ends = (end for end in self._ends(at) if not any(word.quoted for word in self.words[at:end]))
        return [end for end in ends if joined(self.words[at:end]) in self._keywords[place]]

    def _ends(self, at: int) -> range:
        """No value runs across the command's name."""
        return range(at + 1, (self.verb.start if at <= self.verb.start else len(self.words)) + 1)

    def _key(self, at: int) -> str:
        return self.words[at].key if self._ends(at) and not self.words[at].quoted else ""
