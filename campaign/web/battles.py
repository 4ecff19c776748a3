"""A battle's sheet, with its result form and the desk's ways out of one that was not played."""

from dataclasses import replace

from flask import Blueprint, g, redirect
from flask.typing import ResponseReturnValue

from campaign.engine.battles import Battle, open_battles
from campaign.engine.display import Action, Sheet
from campaign.engine.verdicts import has_verdicts, report_form
from campaign.web.pages import page, render
from campaign.web.visit import Visit, current

pages = Blueprint("battles", __name__)


@page(pages, "/battle/<id>")
def battle_sheet(id: str) -> ResponseReturnValue:
    visit = current()
    view = visit.view
    battle = view.get(Battle, id)
    if battle is None:
        # Battles leave the state when their turn ends, and an open sheet should then lead somewhere useful.
        return render("battle_over.html") if "refused" in g else redirect(visit.url(), 303)
    sheet = view.rules.screens.sheet(view, battle)
    is_open = any(option.value == id for option in open_battles(view))
    return render(
        "battle.html",
        battle=battle,
        sheet=sheet,
        reports=_reports(visit, battle, sheet) if is_open else [],
        score_labels={"attacker": f"{battle.sides[0].name}: score", "defender": f"{battle.sides[1].name}: score"},
        ways_out=_ways_out(visit, battle) if is_open else [],
    )


def _reports(visit: Visit, battle: Battle, sheet: Sheet) -> list[Action]:
    side, result = battle.side_of(visit.actor.seat), battle.result
    own = None if side is None else battle.claims[side]
    report, what = report_form(visit.view, battle, side), "result" if has_verdicts(visit.view.rules) else "scores"
    if side is None and visit.at_desk and sheet.desk_losses:
        losses = tuple(replace(each, optional=True) for each in sheet.desk_losses)
        return [replace(report, label="Save the result", also=losses, optional=True, primary=True)]
    if side is None:
        return [replace(report, label=f"{'Change' if result else 'Enter'} the {what}", primary=not result)]
    if result and result.how != "played":
        return list(sheet.losses)
    owes = battle.disputed or bool(set(battle.sides[side].forces) & set(battle.owed))
    return [replace(report, also=sheet.losses, primary=not own or owes)]


def _ways_out(visit: Visit, battle: Battle) -> list[Action]:
    this, unreported = {"battle": battle.id}, battle.result is None
    if not visit.at_desk:
        return [Action("concede", "Concede the battle", this)] if unreported and not battle.disputed else []
    offered = (
        (
            Action("roll-battle", f"Roll the {'result' if unreported else visit.view.rules.umpire.losses_word}", this),
            unreported or battle.owed,
        ),
        (Action("concede", "Record a concession", this), unreported),
        (Action("substitute", "Name a substitute", this), unreported),
        (
            Action("carry-over", f"Carry it over to next {visit.view.rules.turn_word}", this),
            unreported and not battle.carried,
        ),
    )
    return [action for action, applies in offered if applies]
