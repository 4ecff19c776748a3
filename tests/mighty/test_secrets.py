"""Non-interference: change one seat's secrets, and every byte sent to anyone else stays the same."""

import random
from contextlib import ExitStack

import pytest

from campaign.club.shelf import Shelf, link_paths
from campaign.club.snapshots import snapshot
from campaign.club.summary import log_summary
from campaign.club.upkeep import backup
from campaign.engine.commands import call
from campaign.rules import rule_set
from campaign.rules.mighty.records import host
from campaign.web import create_app
from hexmap.refusal import Refusal
from tests.mighty import monkey
from tests.mighty.campaigns import start
from tests.table import ANN, BO, DESK, give

OWN = {command.name for command in rule_set("mighty").commands}
SECRETS = {
    "armies": ([call("ready-made")], [call("add-unit", class_="gazzan", name="Secret")]),
    "points": ([call("assign", ambush=1, arm=1), call("ready")], [call("assign", raid=2, improve=1), call("ready")]),
    "declare": ([call("assign", ambush=1)], [call("assign", raid=2)]),
    "spied": ([call("assign", ambush=1, raid=2), call("ready")], [call("assign", arm=1, raid=2), call("ready")]),
    "patrol": ([call("assign", raid=1, ambush=1), call("ready")], [call("assign", raid=2, scout=1), call("ready")]),
    "muster": ([call("arm", units="Gazzan")], [call("arm", units="Nosferir"), call("leave-out", units="Choppers")]),
}
"""For each moment, two things that Ann might do in secret."""


def _play_to(campaign, moment):
    if moment in ("declare", "spied"):
        _win_a_spy_mission(campaign)
        give(campaign, BO, "spy-on", category="tactical")
    if moment != "armies":
        give(campaign, DESK, "advance")
    if moment == "spied":
        campaign.do(ANN, call("assign", raid=2), call("ready"))
    if moment == "patrol":
        campaign.do(BO, call("assign", patrol=2), call("ready"))
    if moment == "muster":
        give(campaign, ANN, "assign", arm=1)
        give(campaign, BO, "assign", arm=1)
        give(campaign, DESK, "advance")
    assert campaign.state().clock.phase == {"spied": "points", "patrol": "points"}.get(moment, moment)


def _win_a_spy_mission(campaign):
    give(campaign, DESK, "advance")
    give(campaign, DESK, "fix-points", seat="Bo", tactical=20, reason="To be sure")
    give(campaign, BO, "assign", spy=20)
    give(campaign, DESK, "advance", to_battles=True, roll_battles=True)
    assert host(campaign.state(), "s2").spying == 2


@pytest.fixture(params=SECRETS)
def twins(request, tmp_path):
    """Two copies of one campaign, in which Ann's secrets differ."""
    with start(tmp_path, "gazzan", "stryrik", 2, auto_setup=request.param != "armies") as campaign:
        _play_to(campaign, request.param)
        backup(campaign, tmp_path / "twin.hexmarch")
    with ExitStack() as stack:
        shelves = [stack.enter_context(Shelf([path])) for path in (campaign.file.path, tmp_path / "twin.hexmarch")]
        for shelf, calls in zip(shelves, SECRETS[request.param], strict=True):
            shelf.campaigns()[0].do(ANN, *calls)
        assert shelves[0].campaigns()[0].state().clock.running == (request.param == "patrol")
        yield shelves


def _everything_sent(shelf, client, seat):
    """Pages are asked for as an open page polls them, which leaves out each form's random key."""
    campaign = shelf.campaigns()[0]
    view, links = campaign.view(seat), link_paths(campaign)
    paths = ["", "/state.json", "/board.svg", "/chronicle", f"/gazette/{view.turn}"]
    paths += ["/board?hex=0103", "/page/armies", *("/page/cards", "/page/odds") * bool(seat)]
    sent = {"log": log_summary(campaign.log(seat))}
    for link, some in (
        [(links["seats"]["Bo"], paths)] if seat else [(links["public"], paths), (links["organiser"], [""])]
    ):
        for path in some:
            reply = client.get(link + path, headers={"Hexmarch-Live": "1"})
            assert reply.status_code == 200, path
            sent[link + path] = reply.headers.get("ETag"), reply.data
    return sent


def _replies(campaign):
    """Without Ready or an answer, which would bring on the reveal."""
    rng, heard, clock = random.Random(2), [], campaign.state().clock
    with campaign.batch():
        while len(heard) < 25 and campaign.state().clock == clock:
            given = monkey.any_call(campaign.view(BO.seat), BO, rng, OWN) or call("assign", raid=len(heard))
            try:
                heard.append((given, campaign.do(BO, given)))
            except Refusal as refusal:
                heard.append((given, str(refusal)))
    return heard


def test_nothing_sent_to_others_depends_on_a_seats_secrets(twins):
    app = create_app(twins[0])
    for seat in (None, BO.seat):
        sent = []
        for shelf in twins:
            app.config["SHELF"] = shelf
            sent.append(_everything_sent(shelf, app.test_client(), seat))
        assert [name for name in sent[0] if sent[0][name] != sent[1][name]] == []
    campaigns = [shelf.campaigns()[0] for shelf in twins]
    assert campaigns[0].state().records != campaigns[1].state().records, (
        "the secrets were not changed, so this shows nothing"
    )
    plain, changed = map(_replies, campaigns)
    assert plain == changed
    assert any(isinstance(reply, str) for _, reply in plain)


def test_a_won_spy_mission_opens_its_category_to_the_spy_alone(tmp_path):
    with start(tmp_path, "gazzan", "stryrik", 2) as campaign:
        _play_to(campaign, "spied")
        opened = b'"declared"'
        assert opened in snapshot(campaign.view(BO.seat), ".json")
        assert opened not in snapshot(campaign.view(), ".json")
        assert "Ann declares Tactical: 2 on Raid." in [line.text for line in campaign.log(BO.seat)]
