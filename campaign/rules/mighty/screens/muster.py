"""The muster: the line-up as it stands, and the forms that change it."""

from campaign.engine.commands import texts
from campaign.engine.display import Action, Card, Section
from campaign.engine.state import View
from campaign.rules.mighty.armies.abilities import in_brief
from campaign.rules.mighty.armies.building import base_name, bases, purchasable
from campaign.rules.mighty.armies.lists import PEOPLE_OPTIONS
from campaign.rules.mighty.armies.units import Unit
from campaign.rules.mighty.drafting import unit_options
from campaign.rules.mighty.empires.campaign_traits import Workshop
from campaign.rules.mighty.muster.checks import improvement_cost, paraded, points_of, suits
from campaign.rules.mighty.muster.usual import line_up_of
from campaign.rules.mighty.points import itemised
from campaign.rules.mighty.records import LineUp, host, realm
from campaign.rules.mighty.resources import allowance
from campaign.rules.mighty.tables import tables
from campaign.rules.mighty.terms import PEOPLES
from hexmap.refusal import listed


def muster_section(view: View, seat: str) -> Section:
    line_up, allowed, army = line_up_of(view, seat), allowance(view, seat), host(view, seat).army
    units, rules = paraded(view, line_up).units, tables(view)
    leave = Action("leave-out", "Choose who stays behind", filled=texts(units=line_up.left_out))
    fielded = points_of(units, "core", "recruit")
    cards = [
        Card(
            f"Army points: {fielded} of {allowed.points}",
            itemised(allowed.items).lstrip("+"),
            notes=(f"Staying behind: {_names(army.units, line_up.left_out)}.",),
            actions=(leave,),
        )
    ]
    if allowed.fresh:
        offered = {"class": bases(rules, army), "abilities": purchasable(rules, army)}
        form = Action("enlist", "Choose a recruit", shown=("class", "name", "abilities"), options=offered)
        cramped = allowed.fresh - points_of(units, "recruit") > max(allowed.points - fielded, 0)
        notes = ["To make room for more recruits, leave more of the standing army behind."] * cramped
        cards.append(_newcomers(line_up, "Recruits", "recruit", allowed.fresh, form, *notes))
    if allowed.hired:
        foreign = [each for each in PEOPLE_OPTIONS if each.value != army.people]
        classes = [
            each for each in bases(rules) if each.value in (*rules.classes, "engine-of-war") and each.value != "general"
        ]
        offered = {"class": classes, "people": foreign, "abilities": purchasable(rules, army)}
        form = Action("enlist", "Choose a mercenary", filled=texts(people=foreign[0].value), options=offered)
        cards.append(_newcomers(line_up, "Mercenaries", "mercenary", allowed.hired, form))
    if allowed.arms:
        able = {"units": unit_options([unit for unit in units if unit.service == "core"])}
        form = Action("arm", "Choose who is armed", filled=texts(units=line_up.armed), options=able)
        note = f"+1 Fighting: {_names(units, line_up.armed)}."
        cards.append(Card(f"Armed: {len(line_up.armed)} of {allowed.arms}", notes=(note,), actions=(form,)))
    if allowed.improvements:
        cards.append(_improvements(view, line_up, allowed.improvements))
    return Section("Muster my army", "It takes the field like this unless you change it.", tuple(cards))


def _names(units: tuple[Unit, ...], ids: tuple[str, ...]) -> str:
    return listed((unit.name for unit in units if unit.id in ids), most=40) or "nobody"


def _newcomers(line_up: LineUp, title: str, service: str, points: int, form: Action, *remarks: str) -> Card:
    units = [unit for unit in line_up.added if unit.service == service]
    notes = [
        f"{unit.name}: "
        + ", ".join(filter(None, (f"{PEOPLES[unit.people]} {base_name(unit.base).lower()}", in_brief(unit))))
        + f" ({unit.points})."
        for unit in units
    ]
    chosen = [unit for unit in units if unit.id not in line_up.suggested]
    notes += ["That is only a suggestion. Your first choice replaces it."] * (chosen != units)
    away = (Action("leave-out", f"Send {unit.name} away", texts(units=(*line_up.left_out, unit.id))) for unit in chosen)
    spent = sum(unit.points for unit in units)
    told = (*(notes or ["None."]), *remarks)
    return Card(f"{title}: {spent} of {points} points", notes=told, actions=(form, *away))


def _improvements(view: View, line_up: LineUp, points: int) -> Card:
    [workshop], units = realm(view, line_up.seat).every(Workshop), paraded(view, line_up).units
    notes = (
        f"{unit.name}: {listed(has)}."
        for unit in units
        if (has := [workshop.improvements[each].says for id, each in line_up.improved if id == unit.id])
    )
    able = [unit for unit in units if any(suits(workshop, each, unit) for each in workshop.improvements.values())]
    form = Action("improve", "Choose a unit's improvements", options={"unit": unit_options(able)})
    title = f"Improvements: {improvement_cost(view, line_up)} of {points}"
    return Card(title, notes=tuple(notes), actions=(form,) * bool(able))
