"""The front door, which shows nothing private, and the host link: my campaigns, a new one, and the demo."""

from collections.abc import Mapping
from functools import partial
from typing import cast, get_args

from flask import Blueprint, Response, abort, current_app, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from campaign.club.campaign import Campaign
from campaign.club.demo import make_demo
from campaign.club.founding import Plan, Player, found
from campaign.club.maps import shipped_maps
from campaign.club.shelf import HOST_PREFIX, link_paths, shipped_factions
from campaign.club.snapshots import moment
from campaign.engine.desk import SECRETS
from campaign.engine.records import MOST_SEATS, Secrets
from campaign.rules import REFEREES, REGISTRY, rule_set
from campaign.web.downloads import SVG, lasting
from campaign.web.my_maps import MINE, atlas
from campaign.web.pages import new_key
from campaign.web.phone_door import PhoneDoor
from campaign.web.transfer import digest
from campaign.web.uploads import GRIDS, Upload, uploaded
from campaign.web.visit import shelf
from hexmap import draw
from hexmap.heraldry import COLOURS, EMBLEMS
from hexmap.model import HexMap
from hexmap.refusal import Refusal
from hexmap.scene import Banner

front = Blueprint("front", __name__)
pages = Blueprint("host", __name__)

_FIRST_ROWS, _MORE_ROWS = 4, 3


@front.get("/")
def door() -> str:
    return render_template("door.html")


@front.get("/badge/<colour>/<emblem>.svg")
def badge(colour: str, emblem: str) -> Response:
    if colour not in COLOURS or emblem not in EMBLEMS:
        abort(404)
    return lasting(Response(draw.badge_svg(Banner("", colour, emblem)), mimetype=SVG))


@pages.context_processor
def _host_link() -> dict[str, str]:
    return {"host": f"{request.script_root}{HOST_PREFIX}/{g.host_token}", "key": new_key()}


@pages.get("")
def campaigns(refusal: str = "") -> str:
    listed = [
        (view := campaign.view(), moment(view), campaign.file.path.name, _desk(campaign))
        for campaign in shelf().campaigns()
    ]
    return render_template(
        "host.html", referees=list(map(rule_set, REFEREES)),
        campaigns=listed, rule_sets=list(map(rule_set, REGISTRY)), shelf=shelf(), refusal=refusal,
        door=current_app.config.get("PHONE_DOOR"),
    )  # fmt: skip


@pages.post("/phones")
def phones() -> ResponseReturnValue:
    door: PhoneDoor = current_app.config.get("PHONE_DOOR") or abort(404)
    try:
        (door.open if request.form.get("let") == "in" else door.shut)()
    except Refusal as refusal:
        return campaigns(str(refusal)), 422
    return redirect(_host_link()["host"], 303)


@pages.post("/demo")
def demo() -> ResponseReturnValue:
    if (rules := request.form.get("rules") or next(iter(REGISTRY))) not in REGISTRY:
        abort(400)
    key = request.form.get("key", "") and f"{request.form['key']} {rules}"
    return redirect(_desk(shelf().add("demo", partial(make_demo, rules=rules), key)), 303)


@pages.get("/maps/<name>.svg")
def thumbnail(name: str) -> Response:
    return lasting(Response(draw.terrain_svg(shipped_maps().get(name) or abort(404)), mimetype=SVG))


@pages.route("/new", methods=("GET", "POST"))
def new() -> ResponseReturnValue:
    typed, refusal, upload = request.form or request.args, "", None
    rows = sum(f"name-{row}" in typed for row in range(MOST_SEATS))
    rows += _MORE_ROWS * ("more" in typed)
    if request.method == "POST":
        try:
            upload = uploaded() if typed.get("map") == "upload" else None
            if "more" not in typed and "preview" not in typed:
                plan = _plan(typed, rows, upload)
                key = typed.get("key", "") and digest(sorted(typed.items()))
                return redirect(_desk(shelf().add(plan.title, partial(found, plan=plan), key)), 303)
        except Refusal as problem:
            refusal = str(problem)
    rule_sets = [rule_set(name) for name in REGISTRY]
    html = render_template(
        "new.html", typed=typed, refusal=refusal, rows=min(max(rows, _FIRST_ROWS), MOST_SEATS), most=MOST_SEATS,
        rule_sets=rule_sets, factions=dict.fromkeys(f.label for rules in rule_sets for f in shipped_factions(rules)),
        colours=list(COLOURS), emblems=EMBLEMS, maps=shipped_maps(), secrets=SECRETS,
        mine=atlas().leaves()[0], upload=upload, grids=GRIDS,
    )  # fmt: skip
    return html, 422 if refusal else 200


def _desk(campaign: Campaign) -> str:
    return request.script_root + link_paths(campaign)["organiser"]


def _plan(typed: Mapping[str, str], rows: int, upload: Upload | None) -> Plan:
    players = {
        str(row): player
        for row in range(rows)
        if (player := Player(*(typed.get(f"{field}-{row}", "").strip() for field in Player._fields))).name
    }
    own, turns, secrets = typed.get("organiser", ""), typed.get("turns", "").strip(), typed.get("secrets", "pins")
    if not (title := typed.get("title", "").strip()):
        raise Refusal("The campaign has no title. Give it one; it can be changed later.")
    if own and own not in players:
        raise Refusal("The seat that is marked as yours has no name. Name it, or mark another.")
    if turns and not (turns.isdecimal() and len(turns) < 5):
        raise Refusal("The number of turns must be a whole number, from 1 to 1000.")
    if not ((joining := typed.get("joining", "").strip() or "0").isdecimal() and len(joining) < 5):
        raise Refusal("The number of players who will join must be a whole number. A guess will do.")
    if secrets not in get_args(Secrets):
        abort(400)
    rules = rule_set(typed.get("rules") or next(iter(REGISTRY)))
    # One map is always ticked, even while the choice is hidden.
    hexmap = (upload.finished() if upload else _map(typed.get("map", ""))) if rules.has_map else None
    return Plan(
        list(players.values()), title, rules.name, hexmap,
        turns=int(turns) if turns else None, secrets=cast(Secrets, secrets),
        organiser=players[own].name if own else "", auto_setup="auto-setup" in typed, joining=int(joining),
    )  # fmt: skip


def _map(choice: str) -> HexMap | None:
    """A choice is never read as a path, so the host link cannot reach the server's files."""
    if not choice.startswith(MINE):
        return shipped_maps().get(choice)
    if (leaf := atlas().find(choice.removeprefix(MINE))) is None:
        raise Refusal("That map's file has gone from the folder. Choose another map.")
    return leaf.map
