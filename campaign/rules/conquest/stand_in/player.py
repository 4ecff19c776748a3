"""A stand-in's turn, and its answers."""

from collections.abc import Iterator

from campaign.engine.commands import Call, call
from campaign.engine.decisions import Decision
from campaign.engine.ruleset import Luck
from campaign.engine.seats import is_ready
from campaign.engine.state import View
from campaign.rules.common.timing import at_rest
from campaign.rules.conquest.adventure import finds_of
from campaign.rules.conquest.cancelling import open_orders
from campaign.rules.conquest.choices import can_order, is_open
from campaign.rules.conquest.forces import armies_of
from campaign.rules.conquest.land import is_home
from campaign.rules.conquest.records import Army
from campaign.rules.conquest.stand_in import diplomacy, patronage, stewardship, wizardry
from campaign.rules.conquest.stand_in.generalship import order_for
from campaign.rules.conquest.stand_in.judgement import danger
from campaign.rules.conquest.stand_in.plans import project
from campaign.rules.conquest.turn_records import march_of


def orders(view: View, luck: Luck) -> Iterator[Call]:
    """It leaves alone a turn that its seat has already begun to write, apart from armies with no order."""
    seat = view.seat or ""
    if at_rest(view) or is_ready(view, seat) or not is_open(view, "movement"):
        return
    fresh, plan = not open_orders(view), project(view, seat)
    for item in finds_of(view, seat):
        yield call("keep", item=item.id, can_use=luck(f"use {item.id}", 4) > 1)
    if fresh:
        yield from stewardship.reorganise(view, seat, luck, plan)
        yield from stewardship.close_ranks(view, seat)
        yield from patronage.orders(view, seat, luck)
    if fresh and is_open(view, "build"):
        yield from stewardship.upgrade(view, seat, plan)
    yield from wizardry.open_portal(view, seat)
    for army in sorted(armies_of(view, seat), key=lambda army: -army.points):
        if can_order(view, army) and not march_of(view, army.id):
            order = order_for(view, army, luck, plan)
            if order:
                yield order
            if (not order or order.name != "charge") and _would_flee(view, army, luck):
                yield call("react", army=army.id, reaction="sneak" if army.scout else "flee")
    if fresh and is_open(view, "build"):
        yield from stewardship.recruit(view, seat)
    yield from wizardry.cast(view, seat, luck)
    yield from diplomacy.deal(view, seat, luck)
    yield call("ready")


def _would_flee(view: View, army: Army, luck: Luck) -> bool:
    """From what it reckons a stronger enemy, more often than not."""
    threat = 0 if is_home(view, army.seat, army.hex) else danger(view, army.hex, 3)
    return threat > army.points * (0.9 + luck(f"courage {army.id}", 6) / 5)


def answer(view: View, decision: Decision, luck: Luck) -> str:
    """It turns on another target when the first flees, if there is one and the mood takes it."""
    if decision.topic == "pursuit" and len(decision.options) > 2 and luck(decision.id, 3) == 1:
        return decision.options[2].value
    return decision.default
