"""What is kept about the making of items. The `Item` itself is among Conquest's own records."""

from collections.abc import Iterable

import msgspec

from campaign.engine.fields import folded
from campaign.engine.records import Order, Private, Record
from campaign.rules.conquest.records import Item, ItemKind


def pattern_key(name: str, runes: Iterable[str] = ()) -> str:
    """What makes two items the same: their runes in any order, or else their name."""
    return " + ".join(sorted(map(folded, runes))) or folded(name)


def key_of(item: Item) -> str:
    return pattern_key(item.name, item.runes)


class Design(msgspec.Struct, frozen=True):
    """An item as its owner describes it."""

    name: str
    points: int
    kind: ItemKind = "item"
    runes: tuple[tuple[str, int], ...] = ()
    standard: bool = False
    """A combination of runes that the army book lists, which may be repeated whatever it costs."""

    @property
    def key(self) -> str:
        return pattern_key(self.name, (name for name, _ in self.runes))

    def item(self, id: str) -> Item:
        runes = tuple(name for name, _ in self.runes)
        return Item(id=id, name=self.name, points=self.points, kind=self.kind, runes=runes)


class Pattern(Private, frozen=True, kw_only=True):
    """A line of a seat's forge book. It outlasts the items, since a unique one that is lost is not made again."""

    design: Design
    made: int = 0
    resumes: int = 0
    """The first turn in which the smiths will make it again."""


class Forging(Order, frozen=True, kw_only=True):
    settlement: str
    design: Design
    bearer: str
    """Empty for a banner that a regiment carries."""
    paid: bool = False

    @property
    def points(self) -> int:
        return self.design.points


RECORDS: tuple[type[Record], ...] = (Pattern, Forging)
