"""What a seat may take to its next battle."""

from collections import Counter
from typing import NamedTuple

from campaign.engine.state import World
from campaign.engine.tables import slug
from campaign.rules.territories.characters import RANKS, usual_company, vacancies
from campaign.rules.territories.items import brought, items_of, room_for, why_unusable
from campaign.rules.territories.land import given, serving
from campaign.rules.territories.records import Force
from campaign.rules.territories.tables import tables


class Allowance(NamedTuple):
    points: int
    special: int
    kept: Counter[str]
    """More special choices, each for one type of troops."""
    rare: int
    characters: Counter[str]
    """How many of each kind: hero, mage, lord and peasant. An ally's one hero may be a mage."""
    items: int
    free_items: int
    item_points: int
    ally: bool


def points_of(world: World, force: Force) -> int:
    rules = tables(world)
    return rules.allies.points if force.ally else rules.army.points + given(world, serving(world, force.seat), "points")


def allowance(world: World, seat: str, *, ally: bool) -> Allowance:
    """It counts the seat's own items, so it takes that seat's view."""
    rules = tables(world)
    if ally:
        small = rules.allies
        return Allowance(small.points, small.special, Counter(), small.rare, Counter(hero=1), 1, 0, small.item, ally)
    lands, kept = serving(world, seat), Counter[str]()
    for row in (rules.territories[each.kind] for each in lands):
        kept[slug(row.only)] += row.amount * (row.gives == "special")
    usable = [item for item in items_of(world, seat) if not why_unusable(world, item)]
    free = sum(item.free and item.owner == seat for item in usable)
    unclaimed = max(0, given(world, lands, "items") - len(brought(world, seat, free=True)))
    return Allowance(
        rules.army.points + given(world, lands, "points"),
        rules.army.special + kept.pop("", 0),
        +kept,
        rules.army.rare + given(world, lands, "rare"),
        _characters(world, seat),
        len(usable) - free + room_for(world, seat, free=False),
        free + unclaimed,
        rules.army.item,
        ally,
    )


def _characters(world: World, seat: str) -> Counter[str]:
    """Those who can fight and the places still to fill. With none at all, one comes up from the ranks."""
    fit = usual_company(world, seat)
    kinds = Counter[str]("mage" if each.rank == "mage" else RANKS[each.post] for each in fit)
    for post, number in vacancies(world, seat).items():
        kinds[RANKS[post]] += number
    kinds["hero"] = max(kinds["hero"], int(not fit))
    return +kinds
