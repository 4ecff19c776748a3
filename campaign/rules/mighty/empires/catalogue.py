"""The empires of `catalogue.toml`, and finding one by name."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from campaign.engine.fields import folded, quoted
from campaign.rules.mighty.empires.campaign_traits import CampaignTraits
from campaign.rules.mighty.empires.list_traits import ListTraits
from campaign.rules.mighty.empires.rites import Rites
from campaign.rules.mighty.empires.table_traits import TableTraits
from campaign.rules.mighty.empires.trait import Trait
from campaign.rules.mighty.terms import People
from hexmap.refusal import Refusal, listed

T = TypeVar("T", bound=Trait)


class Empire(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    name: str
    people: People | None = None
    aliases: tuple[str, ...] = ()
    rules: tuple[ListTraits | CampaignTraits | Rites | TableTraits, ...] = ()

    def every(self, kind: type[T]) -> list[T]:
        return [rule for rule in self.rules if isinstance(rule, kind)]

    def trait(self, kind: type[T]) -> T | None:
        return next(iter(self.every(kind)), None)


_NONE = Empire("", "An army of no empire")


@cache
def empires() -> dict[str, Empire]:
    rows = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {id: msgspec.convert({"id": id, **row}, Empire) for id, row in rows.items()}


def empire(id: str) -> Empire:
    """The empty id is an empire with no rules."""
    return empires()[id] if id else _NONE


def find_empire(text: str) -> Empire:
    wanted = _letters(text)
    for each in empires().values():
        if wanted in map(_letters, (each.id, each.name, *each.aliases)):
            return each
    raise Refusal(f"There is no empire {quoted(text)}. Choose {listed(empires(), 'or', most=30)}.")


def _letters(name: str) -> str:
    """Apostrophes, hyphens and a leading "the" are typed every which way."""
    return re.sub(r"^the[\W_]+|[\W_]", "", folded(name))
