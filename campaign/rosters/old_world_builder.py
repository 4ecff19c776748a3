"""Old World Builder's lists. They store no total, so each unit is priced as that program prices it."""

import re
from collections.abc import Iterator, Mapping

from campaign.rosters.model import Roster, check_count, short, unit
from campaign.rosters.trees import JsonNode, Node, flag, number, text
from hexmap.wording import folded

SECTIONS = ("characters", "lords", "heroes", "core", "special", "rare", "mercenaries", "allies")
# The program hides whatever a name has in braces, such as the army that a variant belongs to.
_HIDDEN = re.compile(r"\{[^{}]*\}")


def read_old_world_builder(army: Node) -> Roster:
    composition = text(army, "armyComposition") or text(army, "army")
    check_count(sum(len(army.children(section)) for section in SECTIONS))
    units = (
        unit(_name(entry), sum(_prices(entry, section, composition)), section)
        for section in SECTIONS
        for entry in army.children(section)
    )
    return Roster(tuple(units), short(text(army, "name")))


def _name(entry: Node) -> str:
    return _HIDDEN.sub("", text(entry, "name") or text(entry, "name_en"))


def _prices(entry: Node, section: str, composition: str) -> Iterator[float]:
    models, own = number(entry, "strength") or 1, text(entry, "army")
    yield _base(entry, own or composition)
    for option in entry.children("options"):
        yield _option(option, models, ("", own, composition))
    for gear in (*_usable(entry, "equipment"), *_usable(entry, "armor")):
        yield _price(gear, models)
    for mount in _usable(entry, "mounts"):
        yield _price(mount, models) + _extras(mount, models)
    if not any(text(option, "name_en") == "Detachment" for option in _active(entry, "options")):
        for leader in _active(entry, "command"):
            yield number(leader, "points") + _extras(leader, models)
            yield sum(_amount(item) * number(item, "points") for item in _items(leader, "magic"))
    is_character = "characters" in (section, text(entry, "unitType"))
    for item in _items(entry, "items"):
        yield _amount(item) * (number(item, "points") if is_character else _item_for_unit(item, models))
    for detachment in entry.children("detachments"):
        yield from _detachment(detachment)


def _base(entry: Node, composition: str) -> float:
    """An army composition may give a unit another price or smallest size."""
    variants = entry.value("armyComposition")
    changes = variants.get(composition) if isinstance(variants, Mapping) else None
    variant = JsonNode(changes if isinstance(changes, Mapping) else {})
    points, least = (number(entry if variant.value(key) is None else variant, key) for key in ("points", "minimum"))
    return points * max(1, number(entry, "strength") or least)


def _option(option: Node, models: float, compositions: tuple[str, ...]) -> float:
    if flag(option, "stackable"):
        return _stack(option)
    if not (flag(option, "active") or flag(option, "alwaysActive")):
        return 0
    if flag(option, "perModel"):
        return _price(option, models)
    if flag(option, "active") or option.children("options") or text(option, "armyComposition") in compositions:
        return number(option, "points") + _extras(option, models)
    return 0


def _detachment(detachment: Node) -> Iterator[float]:
    models = number(detachment, "strength")
    yield models * number(detachment, "points")
    for gear in detachment.children("equipment"):
        yield _stack(gear) if flag(gear, "stackable") else _price(gear, models) * flag(gear, "active")
    for option in (*_active(detachment, "armor"), *_active(detachment, "options")):
        yield _price(option, models)


def _item_for_unit(item: Node, models: float) -> float:
    if flag(item, "perModel"):
        return models * number(item, "perModelPoints")
    return number(item, "perUnitPoints") or number(item, "points")


def _active(node: Node, key: str) -> list[Node]:
    return [each for each in node.children(key) if flag(each, "active")]


def _usable(entry: Node, key: str) -> list[Node]:
    """What is chosen, unless it depends on a magic item that has since been dropped."""
    carried = {"", *(folded(text(item, "name_en")) for item in _items(entry, "items"))}
    return [each for each in _active(entry, key) if folded(text(each, "requiredMagicItem")) in carried]


def _items(node: Node, key: str) -> list[Node]:
    return [item for group in node.children(key) for item in group.children("selected")]


def _extras(option: Node, models: float) -> float:
    return sum(_price(each, models) for each in _active(option, "options"))


def _price(option: Node, models: float) -> float:
    return number(option, "points") * (models if flag(option, "perModel") else 1)


def _stack(option: Node) -> float:
    return number(option, "points") * (number(option, "stackableCount") or number(option, "minimum"))


def _amount(item: Node) -> float:
    return number(item, "amount") or 1
