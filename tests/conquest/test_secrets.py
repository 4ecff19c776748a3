"""Non-interference: change one seat's secrets, and every byte sent to anyone else stays the same."""

import random
from contextlib import ExitStack, suppress

import pytest

from campaign.club import stand_ins
from campaign.club.catalogue import commands_for
from campaign.club.seating import sheet_codes
from campaign.club.shelf import Shelf, link_paths
from campaign.club.sitting import Sitting
from campaign.club.snapshots import snapshot
from campaign.club.summary import log_summary
from campaign.club.upkeep import backup
from campaign.engine.battles import Battle
from campaign.engine.commands import Actor, call
from campaign.engine.records import Record
from campaign.rules import rule_set
from campaign.rules.conquest.accounts import credit
from campaign.rules.conquest.forces import armies_of, gain
from campaign.rules.conquest.records import Pin, Settlement
from campaign.web import create_app
from hexmap.refusal import Refusal
from tests.conquest import campaigns, monkey

KEEPER, RIVAL = Actor("s1"), Actor("s2")
SECRET = {
    "move", "charge", "hold", "journey", "react", "rally", "buy", "upgrade", "found", "cast", "restate", "split",
    "standing-orders", "usual-orders", "cancel", "ask-me", "muster", "disband", "enlist", "unlist",
    "roster", "fortify", "exchange", "discharge", "honours",
    "name-character", "fallen-character", "restate-character", "appoint", "strike-character", "muster-special",
    "recruit", "rebuy", "pass-character", "fate", "item-fate", "promote", "vision", "crusade", "forge", "list-item",
    "can-use", "strike-item",
}  # fmt: skip
"""Under sealed orders, nobody else can tell that these were given."""
SEEN = {
    "mark", "keep-mark", "unmark",
    "place", "place-rest", "pass", "name-army", "name-settlement", "transfer", "merge", "losses", "lead", "keep",
    "reward", "ally", "end-alliance", "share", "stop", "banner", "ready", "answer", "result", "concede",
    "trade", "gift", "accept", "decline",
    "approve", "act-for", "away", "back",
    "lost-item", "discard", "pass-item",
}  # fmt: skip
"""These can change a pin, the lost list, or something else that another seat is meant to see."""


def test_every_command_is_known_to_be_secret_or_not():
    assert {command.name for command in commands_for(rule_set("conquest"), KEEPER)} == SECRET | SEEN


@pytest.fixture(params=[("pins", "muster"), ("pins", "orders"), ("pins", "battles"), ("fog", "orders")], ids="-".join)
def twins(request, tmp_path):
    """Two copies of one campaign, in one of which the first seat's secrets differ."""
    secrets, moment = request.param
    plan = {"side": 19, "secrets": secrets, "pacing": "from-home", "auto_setup": moment != "muster"}
    with campaigns.start(tmp_path, 5, 4, **plan) as campaign:
        _play_to(campaign, moment)
        # A sheet's codes are drawn when first wanted, and the twins must have the same ones.
        for battle in campaign.view().all(Battle):
            sheet_codes.tokens_for(campaign, Actor(organiser=True), battle)
        backup(campaign, tmp_path / "twin.hexmarch")
    with ExitStack() as stack:
        shelves = [stack.enter_context(Shelf([path])) for path in (campaign.file.path, tmp_path / "twin.hexmarch")]
        _change_secrets(shelves[1].campaigns()[0])
        yield shelves


def _play_to(campaign, moment):
    if moment == "muster":
        campaign.do(Actor(organiser=True), call("advance"))
        return
    list(stand_ins.simulate(campaign, 4))
    while moment == "battles" and not campaign.state().current(Battle):
        stand_ins.play_turn(campaign, "battles")


def _change_secrets(campaign):
    rng = random.Random(1)
    with campaign.batch() as state:
        game = Sitting(campaign, state)
        credit(game, KEEPER.seat, 4321, "A windfall")
        for army in armies_of(game, KEEPER.seat):
            game.change(gain(game, army, 777, "granted"), move=9, wizard="lord", leadership=5, wounds="A scratch")
        campaign.store(game, KEEPER, [call("restate")])
        for hex in sorted(army.hex for army in armies_of(game, KEEPER.seat)):
            campaign.do(KEEPER, call("mark", hex=game.label(hex), note="A plan", keep=True))
        for _ in range(250):
            view = campaign.view(KEEPER.seat)
            if given := monkey.any_call(view, KEEPER, rng, among=SECRET):
                with suppress(Refusal):
                    campaign.do(KEEPER, given)
        for action in list(monkey.board_moves(view, rng)):
            with suppress(Refusal):
                campaign.do(KEEPER, monkey.press(action, view, KEEPER, rng))


def _everything_sent(shelf, seat):
    """Pages are asked for as an open page polls them, which leaves out each form's random key."""
    campaign, client = shelf.campaigns()[0], create_app(shelf).test_client()
    view, links = campaign.view(seat), link_paths(campaign)
    paths = ["", "/board", "/state.json", "/board.svg", "/pins.svg", "/chronicle", "/rules", "/state.json?turn=0"]
    paths += ["/gazette", f"/gazette/{view.turn}", "/fixtures"]
    paths += ["/files", "/standings.csv", "/battles.csv", *["/ledger.csv"] * bool(seat)]
    paths += ["/board.svg?region=0101-1212&save-ink=yes"]
    paths += [f"/page/{page.name}" for page in view.rules.screens.pages]
    paths += [f"/battle/{battle.id}" for battle in view.all(Battle)]
    paths += [
        f"/board?hex={view.label(each.hex)}" for each in (*view.all(Pin), *view.all(Settlement)) if each.seat == "s1"
    ]
    paths += [f"/board?hex={view.label(army.hex)}&force={army.id}" for army in armies_of(view, seat or "")]
    sent = {"log": log_summary(campaign.log(seat)), "json": snapshot(view, ".json"), "svg": snapshot(view, ".svg")}
    for link in [links["seats"][view.name(seat)]] if seat else [links["public"], links["organiser"]]:
        for path in paths:
            reply = client.get(link + path, headers={"Hexmarch-Live": "1"})
            assert reply.status_code == 200 or (path.startswith("/page/") and not seat), path
            sent[link + path] = reply.headers.get("ETag"), reply.data
    return sent


def test_pages_pictures_and_logs_do_not_depend_on_another_seats_secrets(twins):
    for seat in (None, RIVAL.seat):
        plain, changed = (_everything_sent(shelf, seat) for shelf in twins)
        assert [name for name in plain if plain[name] != changed[name]] == []
    plain, changed = (snapshot(shelf.campaigns()[0].view(KEEPER.seat), ".json") for shelf in twins)
    assert plain != changed, "the secrets were not changed, so this shows nothing"


@pytest.mark.parametrize("twins", [("pins", "battles")], indirect=True)
def test_posters_time_lapses_and_sites_do_not_depend_on_another_seats_secrets(twins):
    for path in ("/board.pdf?tiled=yes&hex-size=8", "/time-lapse.gif?size=300", "/site.zip"):
        plain, changed = (
            create_app(shelf).test_client().get(link_paths(shelf.campaigns()[0])["seats"]["Seat 2"] + path)
            for shelf in twins
        )
        assert (plain.status_code, plain.data) == (200, changed.data)


def test_replies_and_refusals_do_not_depend_on_another_seats_secrets(twins):
    def replies(campaign):
        rng, heard = random.Random(2), []
        with campaign.batch():
            for _ in range(300):
                given = monkey.any_call(campaign.view(RIVAL.seat), RIVAL, rng)
                try:
                    heard.append((given, campaign.do(RIVAL, given)))
                except Refusal as refusal:
                    heard.append((given, str(refusal)))
        return heard

    plain, changed = (replies(shelf.campaigns()[0]) for shelf in twins)
    assert plain == changed
    assert sum(isinstance(reply, str) for _, reply in plain) > 5


def test_every_kind_of_record_says_who_sees_it():
    assert all(kind.audience is not Record.audience for kind in rule_set("conquest").records)
