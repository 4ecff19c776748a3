"""Traits that change an army just before a battle. `prepared` applies them, in a campaign or out of one."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from campaign.rules.mighty.armies.units import Unit
from campaign.rules.mighty.empires.trait import Trait, Where
from campaign.rules.mighty.terms import Ability, Kind, spoken, titled
from hexmap.refusal import listed

UnitDie = Callable[[str, Unit], int]
"""A d6, for a rule and the unit that it is rolled for."""


class Rite(Trait, frozen=True, kw_only=True):
    where: ClassVar[Where] = "before battle"

    # Not abstract, so that an empire can be asked for every `Rite`.
    def says(self) -> str:
        raise NotImplementedError

    def touch(self, unit: Unit, die: UnitDie) -> Unit:
        raise NotImplementedError


class Sacrifice(Rite, frozen=True, kw_only=True):
    up_to: int
    left_out: tuple[Kind, ...]
    unharmed: tuple[Kind, ...]

    def says(self) -> str:
        return (
            f"Each unit but a {listed(map(spoken, self.left_out), 'or')} rolls a d6: up to {self.up_to} gives +1 "
            f"Fighting and Support, and more makes it Weak, unless it is a {listed(map(spoken, self.unharmed), 'or')}."
        )

    def touch(self, unit: Unit, die: UnitDie) -> Unit:
        if unit.is_any(self.left_out):
            return unit
        if die("sacrifice", unit) <= self.up_to:
            return unit.shifted(f"{self.name}: +1 Fighting and Support", 1, 1)
        return unit if unit.is_any(self.unharmed) else unit.shifted("Weak: -1 Fighting", -1)


class Grudge(Rite, frozen=True, kw_only=True):
    up_to: int
    otherwise: Ability

    def says(self) -> str:
        return f"Each unit rolls a d6: up to {self.up_to} gives +1 Fighting, and more gives {titled(self.otherwise)}."

    def touch(self, unit: Unit, die: UnitDie) -> Unit:
        if die("grudge", unit) <= self.up_to:
            return unit.shifted(f"{self.name}: +1 Fighting", 1)
        return unit.gaining(self.otherwise, f"{self.name}: {titled(self.otherwise)}")


class Drilled(Rite, frozen=True, kw_only=True):
    ability: Ability

    def says(self) -> str:
        return f"All of its own units are {titled(self.ability)}, free."

    def touch(self, unit: Unit, die: UnitDie) -> Unit:
        return unit.gaining(self.ability, f"{self.name}: {titled(self.ability)}")


def prepared(unit: Unit, rites: Iterable[Rite], die: UnitDie) -> Unit:
    """No rite touches a mercenary."""
    for rite in rites if unit.service != "mercenary" else ():
        unit = rite.touch(unit, die)
    return unit


Rites = Sacrifice | Grudge | Drilled
