"""The front door, which shows nothing private, and the host link: my campaigns, a new one, and the demo."""

from functools import partial

from flask import Blueprint, Response, abort, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue

from campaign.club.campaign import Campaign
from campaign.club.demo import make_demo
from campaign.club.maps import shipped_maps
from campaign.club.shelf import link_paths
from campaign.club.snapshots import moment
from campaign.rules import REFEREES, REGISTRY, rule_set
from campaign.web.access import host_link
from campaign.web.downloads import SVG, lasting
from campaign.web.new_campaign import new_campaign
from campaign.web.pages import new_key
from campaign.web.phone_door import PhoneDoor
from campaign.web.visit import shelf
from hexmap import draw
from hexmap.heraldry import COLOURS, EMBLEMS
from hexmap.refusal import Refusal
from hexmap.scene import Banner

front = Blueprint("front", __name__)
pages = Blueprint("host", __name__)


@front.get("/")
def door() -> str:
    return render_template("door.html")


@front.get("/badge/<colour>/<emblem>.svg")
def badge(colour: str, emblem: str) -> Response:
    if colour not in COLOURS or emblem not in EMBLEMS:
        abort(404)
    return lasting(Response(draw.badge_svg(Banner("", colour, emblem)), mimetype=SVG))


@front.get("/thumbnails/<name>.svg")
def shipped_map(name: str) -> Response:
    return lasting(Response(draw.terrain_svg(shipped_maps().get(name) or abort(404)), mimetype=SVG))


@pages.context_processor
def _for_forms() -> dict[str, str]:
    return {"host": host_link(), "key": new_key()}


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
    return redirect(host_link(), 303)


@pages.post("/demo")
def demo() -> ResponseReturnValue:
    if (rules := request.form.get("rules") or next(iter(REGISTRY))) not in REGISTRY:
        abort(400)
    key = request.form.get("key", "") and f"{request.form['key']} {rules}"
    return redirect(_desk(shelf().add("demo", partial(make_demo, rules=rules), key)), 303)


@pages.route("/new", methods=("GET", "POST"))
def new() -> ResponseReturnValue:
    made = new_campaign()
    return redirect(_desk(made), 303) if isinstance(made, Campaign) else made


def _desk(campaign: Campaign) -> str:
    return request.script_root + link_paths(campaign)["organiser"]
