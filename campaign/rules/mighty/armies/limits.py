"""The limits on a whole army: those that a unit can break, and what an unfinished list still lacks."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from campaign.rules.mighty.armies.building import Design, base_name, build
from campaign.rules.mighty.armies.catalogue import catalogue
from campaign.rules.mighty.armies.units import Army
from campaign.rules.mighty.empires.catalogue import empire, empires
from campaign.rules.mighty.empires.list_traits import Banned, BorrowedArmy, CasterLeads, LargeArmy, Required, Share
from campaign.rules.mighty.tables import Mighty
from campaign.rules.mighty.terms import PEOPLES, People, counted, spoken
from hexmap.refusal import Refusal, listed


def peoples_for(empire_id: str) -> list[People]:
    """The peoples whose units an empire's army may be built from."""
    realm = empires().get(empire_id)
    if realm and realm.people and realm.trait(BorrowedArmy) is None:
        return [realm.people]
    return [people for people in PEOPLES if not realm or people != realm.people]


def blank_army(rules: Mighty, empire_id: str = "", people: People | None = None, size: int | None = None) -> Army:
    allowed, realm = peoples_for(empire_id), empire(rules, empire_id)
    if people is not None and people not in allowed:
        names = listed((PEOPLES[each] for each in allowed), "or")
        raise Refusal(f"{realm.name} cannot field {PEOPLES[people]} units as its own. Choose {names}.")
    large = realm.trait(LargeArmy)
    usual = rules.army.size * (large.times if large else 1)
    return Army(people=people or allowed[0], empire=empire_id, size=size or usual)


def with_units(rules: Mighty, army: Army, design: Design, number: int = 1) -> Army:
    """The army with some more units, or a refusal that names the limit which they would break."""
    for _ in range(number):
        unit = build(rules, army, design)
        alike = [place for place, each in enumerate(army.units, start=1) if each.likeness == unit.likeness]
        place = max(alike, default=len(army.units))
        army = replace(army, units=(*army.units[:place], unit, *army.units[place:]))
    check_limits(rules, army)
    return army


def check_limits(rules: Mighty, army: Army) -> None:
    if army.points > army.size:
        raise Refusal(
            f"That makes {army.points} army points, {army.points - army.size} over the limit of {army.size}. "
            "Take a unit or an ability out."
        )
    if broken := next(excesses(rules, army), None):
        raise Refusal(broken)


def check_legal(rules: Mighty, army: Army) -> None:
    """Refuse an army that cannot take the field."""
    check_limits(rules, army)
    if lacking := next(wants(rules, army), None):
        raise Refusal(lacking)


def excesses(rules: Mighty, army: Army) -> Iterator[str]:
    """The limits that the army's units break, apart from its points."""
    realm = empire(rules, army.empire)
    for banned in realm.every(Banned):
        for unit in army.units:
            if kind := next((kind for kind in banned.kinds if kind in unit.kinds), None):
                yield f"{unit.name} counts as {spoken(kind)}, which {realm.name} cannot field. Choose another unit."
    if realm.trait(CasterLeads) and any(unit.base == "general" for unit in army.units):
        yield f"{realm.name} cannot take the General class. Give a Spellcaster the General ability instead."
    if len(army.having("general")) > 1:
        yield "An army has only one general. Take the other out first."
    if len(army.having("spellcaster")) > (most := rules.army.spellcasters) and not realm.trait(CasterLeads):
        yield f"An army has at most {counted(most, 'spellcaster')}. Take the other out first."
    if len(army.having("scout")) > (most := rules.army.scouts * max(1, army.size // rules.army.size)):
        yield f"An army of {army.size} points has at most {counted(most, 'scout')}. Leave Scout off this unit."
    for base, number in Counter(unit.base for unit in army.units).items():
        if (special := catalogue().specials.get(base)) and special.most is not None and number > special.most:
            yield f"An army has at most {special.most} of {special.name}. Choose another unit."


def wants(rules: Mighty, army: Army) -> Iterator[str]:
    """What the list must still be given."""
    realm = empire(rules, army.empire)
    for required in realm.every(Required):
        if required.unit and all(unit.base != required.unit for unit in army.units):
            yield f"{realm.name} must field {base_name(required.unit)}. Add that unit."
        if required.ability and not army.having(required.ability):
            yield f"{realm.name} must field a {spoken(required.ability)}. Add one."
    if not army.having("general"):
        how = "Add a Spellcaster with the General ability." if realm.trait(CasterLeads) else "Add one."
        yield f"An army needs a general. {how}"
    if army.having("summoned") and not army.having("spellcaster"):
        yield "Summoned units need a spellcaster to bring them on. Add one."
    if share := realm.trait(Share):
        tallied = [unit for unit in army.units if not unit.is_any(share.ignoring)]
        if (have := sum(share.kind in unit.kinds for unit in tallied)) * 100 < share.percent * len(tallied):
            yield (
                f"At least {share.percent}% of the units of {realm.name} must be {spoken(share.kind)}s, and only "
                f"{have} of {len(tallied)} are. Add more of them, or take others out."
            )
