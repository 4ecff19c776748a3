"""BattleScribe's rosters, which New Recruit also writes, as XML or as the same tree in JSON."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from campaign.rosters.model import MOST_UNITS, Roster, check_count, short, total, unit
from campaign.rosters.trees import Node, flag, number, text
from hexmap.formats.limits import DEEPEST, NESTS_TOO_DEEP
from hexmap.refusal import Refusal, listed
from hexmap.wording import folded, quoted

_POINTS = re.compile(r"(pts?|points?|point\(s\)|pkt|punkte|pu?ntos|ptos|pontos|punti|punkty)\.?")
_TROOPS = ("unit", "model")


class _Choice(NamedTuple):
    """Something chosen directly under a force, with all that hangs from it."""

    name: str
    category: str
    costs: Mapping[str, float]
    has_troops: bool


def read_battlescribe(roster: Node) -> Roster:
    every = (choice for force in roster.children("forces") for choice in _choices(force, 0))
    check_count(len(choices := list(islice(every, MOST_UNITS + 1))))
    summed: dict[str, float] = defaultdict(float)
    for choice in choices:
        _add(summed, choice.costs)
    stated = _costs(roster)
    kind, notes = _points_kind({**summed, **stated})
    units = [
        unit(choice.name, choice.costs.get(kind, 0), choice.category)
        for choice in choices
        if choice.has_troops or total([choice.costs.get(kind, 0)])
    ]
    if kind in stated and (rest := total([stated[kind], *(-each.points for each in units)])):
        notes.append(f"Its total of {total([stated[kind]])} differs from its units' by {rest}, listed as Other costs.")
        units.append(unit("Other costs", rest))
    return Roster(tuple(units), short(text(roster, "name")), notes=tuple(notes))


def _choices(force: Node, depth: int) -> Iterator[_Choice]:
    _check(depth)
    # Up to version 2.00 the selections stand under their categories.
    for holder in (force, *force.children("categories")):
        for selection in holder.children("selections"):
            parts = list(_tree(selection, 0))
            costs: dict[str, float] = defaultdict(float)
            for part in parts:
                _add(costs, _costs(part))
            category = _category(selection) if holder is force else text(holder, "name")
            troops = any(text(part, "type").lower() in _TROOPS for part in parts)
            yield _Choice(_name(selection), category, costs, troops)
    if force.children("costs"):
        yield _Choice(_name(force), "", _costs(force), False)
    for inner in force.children("forces"):
        yield from _choices(inner, depth + 1)


def _tree(selection: Node, depth: int) -> Iterator[Node]:
    _check(depth)
    yield selection
    for child in selection.children("selections"):
        yield from _tree(child, depth + 1)


def _check(depth: int) -> None:
    if depth > DEEPEST:
        raise Refusal(NESTS_TOO_DEEP)


def _costs(node: Node) -> dict[str, float]:
    """Its own, by kind. They leave out its children, and are already multiplied by its number."""
    costs: dict[str, float] = defaultdict(float)
    for cost in node.children("costs"):
        costs[folded((text(cost, "name") or text(cost, "typeId"))[:60])] += number(cost, "value")
    # Before version 2.00 there is one kind, and it is an attribute.
    if not costs and node.value("points") is not None:
        costs["pts"] = number(node, "points")
    return costs


def _add(sums: dict[str, float], costs: Mapping[str, float]) -> None:
    for kind, value in costs.items():
        sums[kind] += value


def _points_kind(costs: Mapping[str, float]) -> tuple[str, list[str]]:
    """The kind of cost that is called points. A game without one is counted in its largest, such as ducats."""
    if not costs:
        return "", ["It holds no costs, so every unit counts 0."]
    named = [kind for kind in costs if _POINTS.fullmatch(kind)]
    kind = max(named or costs, key=lambda each: costs[each])
    others = listed((quoted(each) for each in costs if each != kind and costs[each]), most=5)
    if named and (costs[kind] or not others):
        return kind, []
    return kind, [f"Points are its costs in {quoted(kind)}{f', not those in {others}' if others else ''}."]


def _name(node: Node) -> str:
    return text(node, "customName") or text(node, "name")


def _category(selection: Node) -> str:
    return next((text(each, "name") for each in selection.children("categories") if flag(each, "primary")), "")
