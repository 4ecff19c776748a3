"""The organiser's pages. They show only the public view: a seat's secrets lie behind its cover screen."""

import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, redirect, request
from flask.typing import ResponseReturnValue

from campaign.club.founding import SUFFIX
from campaign.club.secrets import may_act_for
from campaign.club.shelf import file_stem, unused_links
from campaign.club.undo import last_public
from campaign.club.upkeep import backup
from campaign.engine.commands import texts
from campaign.engine.display import Action
from campaign.engine.seats import decisions_for, is_ready
from campaign.engine.state import View
from campaign.engine.turn import holding_up
from campaign.web.board import board_of
from campaign.web.downloads import named
from campaign.web.network import is_this_computer
from campaign.web.pages import page, render
from campaign.web.transfer import always_render
from campaign.web.visit import Visit, address, current

pages = Blueprint("desk", __name__)

_MOST_LATEST = 10


@pages.before_request
def _only_the_organiser() -> None:
    if not current().at_desk:
        abort(404)


def desk(visit: Visit) -> ResponseReturnValue:
    view, campaign = visit.view, visit.campaign
    undoable = last_public(campaign.journal)[0]
    lines = [line for turn in range(max(view.turn - 1, 0), view.turn + 1) for line in campaign.log(None, turn)]
    return render(
        "desk.html",
        board=board_of(view),
        phases=view.rules.phases if view.turn else view.rules.setup,
        phase=view.rules.phase(view.clock.phase),
        unplayed=holding_up(view),
        ready={seat for seat, _ in view.rules.wanted(view) if is_ready(view, seat) and not view.clock.running},
        runs=_runs(view),
        advance=_advance(view),
        dice=[
            (decision, Action("dice", "Enter the dice", texts(question=decision.id), primary=True))
            for decision in decisions_for(view)
        ],
        undo=Action("undo", "Take it back", primary=True),
        undoable=campaign.describe(undoable) if undoable else "",
        standings=view.rules.screens.standings(view) if view.clock.finished else (),
        latest=lines[::-1][:_MOST_LATEST],
    )


@page(pages, "/links")
def links() -> ResponseReturnValue:
    always_render()
    visit = current()
    today = address()
    return render(
        "links.html",
        links={holder: today + path for holder, path in unused_links(visit.campaign).items()},
        local=is_this_computer(urlsplit(today).hostname or ""),
        actions={
            seat: (
                Action("show-link", "Show it again", {"seat": seat}),
                Action("replace-link", "Replace it", {"seat": seat}),
            )
            for seat in visit.seats
        },
    )


@page(pages, "/settings")
def settings() -> ResponseReturnValue:
    now = current().view.settings
    filled = texts(
        title=now.title, turns=now.turns, pacing=now.pacing, secrets=now.secrets, organiser=now.organiser or "none",
        real_dice=now.real_dice,
    )  # fmt: skip
    return render(
        "settings.html",
        settings=Action("settings", "Save the settings", filled=filled, primary=True),
        add_seat=Action("add-seat", "Add the seat", primary=True),
    )


@pages.post("/backup")
def download_backup() -> Response:
    visit = current()
    with tempfile.TemporaryDirectory() as folder:
        backup(visit.campaign, copy := Path(folder) / "backup")
        response = Response(copy.read_bytes(), mimetype="application/vnd.sqlite3")
    return named(response, f"{file_stem(visit.view.settings.title)}-turn-{visit.view.turn}-SPOILERS{SUFFIX}")


@page(pages, "/cover/<seat>")
def cover(seat: str) -> ResponseReturnValue:
    visit = current()
    return render(
        "cover.html",
        seat=visit.seats.get(seat) or abort(404),
        act_for=Action("act-for", "", {"seat": seat}, primary=True),
        noted=not may_act_for(visit.view, seat),
        following=visit.next_awaited(seat),
        late="late" in request.args,
    )


@pages.get("/after/<seat>")
def after(seat: str) -> ResponseReturnValue:
    """Where a seat that has finished at the desk hands over to."""
    visit = current()
    following = visit.next_awaited(seat)
    return redirect(visit.url(f"/cover/{following.id}" if following else ""), 303)


def _runs(view: View) -> list[Action]:
    """The main button, and then the one that goes a phase at a time."""
    clock, phases = view.clock, view.rules.phases
    if clock.running or holding_up(view):
        return []
    phase = view.rules.phase(clock.phase)
    if clock.turn == 0:
        whole = "Finish set-up for everyone"
    elif any(later.battles for later in phases[phases.index(phase) + 1 :]):
        whole = "Run up to the battles"
    else:
        whole = "Finish the campaign" if clock.turn >= view.settings.turns else f"Finish turn {clock.turn}"
    return [
        Action("run", whole, texts(to_battles=True), shown=(), primary=clock.turn > 0),
        Action("run", f"Run only {phase.title}", texts(to_battles=False), shown=()),
    ]


def _advance(view: View) -> Action:
    if holding_up(view):
        return Action("run", "Roll what is missing, and go on", texts(to_battles=True, roll_battles=True))
    return Action("advance", "Advance with defaults", filled=texts(to_battles=True), shown=("to-battles",))
