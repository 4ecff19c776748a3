"""A unit and an army, with every number worked out, so that a later change of prices rewrites nothing."""

import re
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from campaign.rules.mighty.terms import Ability, Counted, Kind, People

Service = Literal["core", "recruit", "mercenary"]
USUAL_ARMOUR = 5
_BOW, _LONG_BOW, _ARTILLERY = 5, 8, 12


class Unit(Struct, frozen=True, kw_only=True):
    id: str
    """Unique in its army, such as `u3`."""
    name: str
    base: str
    """Its troop class, or the id of the special unit that it is."""
    people: People
    points: int
    speed: int
    fighting: int
    support: int
    bought: tuple[Ability, ...] = ()
    abilities: tuple[Ability, ...] = ()
    """All that it has: by its class, bought, or given for one battle. Shooting is in `shooting` instead."""
    kinds: tuple[Kind, ...] = ()
    counts_as: Counted = "neither"
    shooting: int = 0
    """Its rank from 1 to 4, or 0. Artillery has 0 and shoots as Artillery I, unless it has been given a rank."""
    extra_range: int = 0
    charge: int = 1
    """Added in close combat in the turn that it charges."""
    armour: int = USUAL_ARMOUR
    """What a Monstrous unit must roll to ignore being destroyed."""
    bite: int = 0
    """The Fighting of a separate attack by its mounts, whose defeat costs it nothing. 0 is no such attack."""
    summoning: int = 0
    """Move points to summon it, on top of the usual cost."""
    service: Service = "core"
    notes: tuple[str, ...] = ()
    """Why it differs from its card in this battle. The numbers above already include each."""

    def has(self, ability: Ability) -> bool:
        return ability in self.abilities

    def is_any(self, kinds: tuple[Kind, ...]) -> bool:
        return any(kind in self.kinds for kind in kinds)

    @property
    def stem(self) -> str:
        """Its name without the number that tells it from others alike."""
        return re.sub(r" \d+$", "", self.name)

    @property
    def likeness(self) -> Self:
        """The same for units that differ only in that number."""
        return replace(self, id="", name=self.stem)

    @property
    def large(self) -> bool:
        """Its base counts as two in a group."""
        return self.has("monstrous") or self.has("chariot") or self.has("artillery")

    @property
    def shoots(self) -> bool:
        return self.shooting > 0 or self.has("artillery")

    @property
    def range(self) -> int:
        """In inches, if it has not moved."""
        usual = _ARTILLERY if self.has("artillery") else _LONG_BOW if self.has("long-ranged") else _BOW
        return usual + self.extra_range if self.shoots else 0

    def gaining(self, ability: Ability, note: str) -> Self:
        return self if self.has(ability) else replace(self, abilities=(*self.abilities, ability)).noting(note)

    def shifted(self, note: str, fighting: int, support: int = 0) -> Self:
        """Nothing takes Fighting below 1."""
        return replace(self, fighting=max(1, self.fighting + fighting), support=self.support + support).noting(note)

    def noting(self, note: str) -> Self:
        return replace(self, notes=(*self.notes, note))


class Army(Struct, frozen=True, kw_only=True):
    name: str = ""
    people: People
    empire: str = ""
    """An id in `empires.catalogue`, or empty for an army with no special rules."""
    size: int
    """The army points that it may spend."""
    units: tuple[Unit, ...] = ()

    @property
    def points(self) -> int:
        return sum(unit.points for unit in self.units)

    def having(self, ability: Ability) -> list[Unit]:
        return [unit for unit in self.units if unit.has(ability)]
