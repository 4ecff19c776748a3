"""The Forces page: every army with all that can be done to it, standing orders, and reports."""

from campaign.engine.commands import texts
from campaign.engine.display import Action, Card, Grid, Section
from campaign.engine.state import View
from campaign.rules.conquest.accounts import account
from campaign.rules.conquest.armies.rosters import unit_options
from campaign.rules.conquest.armies.scouts import in_words, reports_of
from campaign.rules.conquest.choices import in_setup_or_at_rest
from campaign.rules.conquest.forces import armies_of, is_engaged, standing_orders
from campaign.rules.conquest.land import is_home
from campaign.rules.conquest.movement.marching import open_portals
from campaign.rules.conquest.records import Army, StandingOrders
from campaign.rules.conquest.screens.cards import army_card, can_order, is_open
from campaign.rules.conquest.screens.lists import discharge_form, exchange_forms, needs_mending, roster_form
from campaign.rules.conquest.screens.retinue import could_take
from campaign.rules.conquest.standing_orders import CHARGED


def page(view: View) -> list[Section]:
    seat = view.seat or ""
    armies = armies_of(view, seat)
    cards = tuple(
        army_card(view, army, () if in_setup_or_at_rest(view) else _actions(view, army, armies)) for army in armies
    )
    sections = [
        Section(
            "Armies", f"{sum(army.points for army in armies)} points in all." if armies else "You have none.", cards
        )
    ]
    usual = view.get(StandingOrders, f"standing-{seat}") or StandingOrders(id="", seat=seat)
    change = () if in_setup_or_at_rest(view) else (_standing_form(usual, "Change standing orders", ""),)
    sections.append(
        Section("Standing orders", f"What your armies do when you are not asked. {_habits(usual)}", actions=change)
    )
    if reports := sorted(reports_of(view, seat), key=lambda report: -report.turn):
        seen = (
            Card(
                f"Turn {each.turn}, {view.label(each.place)}",
                f"From {each.source}",
                each.owner,
                each.place,
                notes=(in_words(view, each),),
            )
            for each in reports
        )
        sections.append(Section("Reports", "Each shows what was there at the time.", tuple(seen)))
    if troops := account(view, seat).troops:
        rows = tuple((cause.capitalize(), f"{points:+}") for cause, points in troops.items())
        sections.append(Section("Where your troops came from and went", grid=Grid(("Cause", "Points"), rows)))
    return sections


def _actions(view: View, army: Army, armies: list[Army]) -> tuple[Action, ...]:
    this = texts(army=army.id)
    actions = [Action("name-army", "Rename", this, texts(name=army.name, banner=army.banner))]
    actions += [roster_form(army)] * (not needs_mending(army))
    if army.broken or is_engaged(view, army):
        return tuple(actions)
    ticks = texts(move=army.move, marches=army.marches, flies=army.flies, scout=army.scout)
    if view.turn == 0 or is_open(view, "movement"):
        more = texts(general=army.general, wizard=army.wizard, leadership=army.leadership, hates=", ".join(army.hates))
        actions.append(Action("restate", "Restate Move and ticks", this, ticks | more))
    if is_open(view, "movement"):
        portals = open_portals(view, army.seat)
        near = [
            other
            for other in armies
            if other.id != army.id
            and not other.broken
            and (view.distance(other.hex, army.hex) <= 1 or any({*ends} == {army.hex, other.hex} for ends in portals))
        ]
        units = {"units": unit_options(army.units)}
        half = None if units["units"] else army.points // 2
        parts = {**units, "taking": could_take(view, army)}
        actions += [Action("split", "Split", this, ticks | texts(points=half), options=parts)] * (not army.shaken)
        actions += [
            Action("transfer", "Transfer troops", this, texts(to=each.id), options=units)
            for each in near[:1]
            if not army.shaken
        ]
        actions += [Action("merge", "Merge into another", this, texts(to=each.id)) for each in near[:1]]
        actions += [*exchange_forms(army, near), *discharge_form(army)]
    if can_order(view, army):
        actions += [Action("move", "Move by hex number", this), Action("charge", "Charge by name", this)]
        actions += [Action("react", "If charged this turn", this)] * (not is_home(view, army.seat, army.hex))
    actions.append(_standing_form(standing_orders(view, army), "Its own standing orders", army.id))
    if view.get(StandingOrders, f"standing-{army.id}"):
        actions.append(Action("usual-orders", "Follow my usual standing orders", this))
    return tuple(actions)


def _standing_form(orders: StandingOrders, label: str, army: str) -> Action:
    now = texts(
        charged=orders.charged, flee_under=orders.flee_under, pursue=orders.pursue, rally=orders.rally,
        scroll=orders.scroll, adventure=orders.adventure,
    )  # fmt: skip
    return Action("standing-orders", label, {"army": army}, now)


def _habits(orders: StandingOrders) -> str:
    under = f", and flee when under {orders.flee_under} points" if orders.flee_under else ""
    return (
        f"Charged: {CHARGED[orders.charged].lower()}{under}; scouts sneak away. "
        f"A target flees: {'take its hex' if orders.pursue else 'stay put'}. "
        f"Broken groups {'rally at the first chance' if orders.rally else 'rally only when told'}. "
        "Retreats go towards your nearest settlement."
    )
