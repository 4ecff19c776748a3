"""Traits that limit or widen an army list. The army builder enforces them."""

from typing import ClassVar

from campaign.rules.mighty.armies.catalogue import catalogue
from campaign.rules.mighty.empires.trait import Trait, Where
from campaign.rules.mighty.terms import Ability, Kind, spoken
from hexmap.refusal import listed


class ListTrait(Trait, frozen=True, kw_only=True):
    where: ClassVar[Where] = "army list"


class SpecialUnits(ListTrait, frozen=True, kw_only=True):
    units: tuple[str, ...]

    def says(self) -> str:
        specials = (catalogue().specials[unit] for unit in self.units)
        names = (each.name + (f" (at most {each.most})" if each.most else "") for each in specials)
        return f"May field {listed(names)}."


class Required(ListTrait, frozen=True, kw_only=True):
    unit: str = ""
    ability: Ability | None = None

    def says(self) -> str:
        return f"Must field {catalogue().specials[self.unit].name if self.unit else f'a {self.ability}'}."


class Banned(ListTrait, frozen=True, kw_only=True):
    kinds: tuple[Kind, ...]

    def says(self) -> str:
        return f"Cannot field {listed(map(spoken, self.kinds), 'or')} units."


class Share(ListTrait, frozen=True, kw_only=True):
    kind: Kind
    percent: int
    ignoring: tuple[Kind, ...] = ()

    def says(self) -> str:
        return f"At least {self.percent}% of its units are {spoken(self.kind)}s."


class CasterLeads(ListTrait, frozen=True, kw_only=True):
    def says(self) -> str:
        return "Cannot take the General class. It may have several spellcasters, and one of them is its general."


class LargeArmy(ListTrait, frozen=True, kw_only=True):
    times: int

    def says(self) -> str:
        return f"Starts with {self.times} times the usual army points."


class BorrowedArmy(ListTrait, frozen=True, kw_only=True):
    def says(self) -> str:
        return "Builds its army from the units of any one other people."


ListTraits = SpecialUnits | Required | Banned | Share | CasterLeads | LargeArmy | BorrowedArmy
