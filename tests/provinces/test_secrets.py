"""Non-interference: change a secret, and every byte sent to another seat or to the organiser stays the same."""

import random
from contextlib import ExitStack, suppress

import pytest

from campaign.club import stand_ins
from campaign.club.shelf import Shelf, link_paths
from campaign.club.sitting import Sitting
from campaign.club.snapshots import snapshot
from campaign.club.summary import log_summary
from campaign.club.upkeep import backup
from campaign.engine.battles import Battle
from campaign.engine.commands import call
from campaign.rules.provinces.armies import armies_of, pay
from campaign.rules.provinces.records import Army, Dispatch, Pin
from campaign.rules.provinces.ruleset import RULES
from campaign.store import links
from campaign.web import create_app
from hexmap.refusal import Refusal
from tests.provinces import campaigns, monkey
from tests.table import ANN, BO, CY, DESK, end_turn, give

SECRET = {
    "move", "hold", "support", "fortify", "raze", "recover", "march", "tunnel", "emerge", "disband", "cancel", "raise",
    "upgrade", "raid", "defend", "retreat", "item", "check-list",
}  # fmt: skip
SEEN = {"place", "place-rest", "name-army", "detachment", "betray", "ally", "decline", "renounce", "no-show"}
SKAVEN = 2
"""A seed that gives the first seat tunnels."""


def test_every_command_is_known_to_be_secret_or_not():
    assert {command.name for command in RULES.commands if command.by == "seat"} == SECRET | SEEN


@pytest.fixture
def split(tmp_path):
    """Turns one campaign into two copies, each served."""
    with ExitStack() as stack:

        def split(campaign):
            # A sheet's codes are drawn when first wanted, and the twins must have the same ones.
            for seat in campaign.state().seats:
                links.sheet_token(campaign.file, "raid-1-1", seat.id)
            backup(campaign, tmp_path / "twin.hexmarch")
            campaign.close()
            return [stack.enter_context(Shelf([path])) for path in (campaign.file.path, tmp_path / "twin.hexmarch")]

        yield split


def everything_sent(shelf, client, seat):
    """Pages are asked for as an open page polls them, which leaves out each form's random key."""
    campaign = shelf.campaigns()[0]
    view, paths = campaign.view(seat), link_paths(campaign)
    pages = ["", "/board", "/state.json", "/board.svg", "/pins.svg", "/chronicle", "/gazette", "/fixtures"]
    pages += [f"/page/{page.name}" for page in RULES.screens.pages if seat]
    pages += [f"/battle/{battle.id}" for battle in view.all(Battle)]
    pages += [f"/board?hex={view.label(pin.hex)}" for pin in view.all(Pin) if pin.seat in (ANN.seat, seat)][:3]
    link = paths["seats"][view.name(seat)] if seat else paths["organiser"]
    sent = {"log": log_summary(campaign.log(seat)), "json": snapshot(view, ".json"), "svg": snapshot(view, ".svg")}
    for page in [*pages, *["/corrections"] * (not seat)]:
        reply = client.get(link + page, headers={"Hexmarch-Live": "1"})
        assert reply.status_code == 200, page
        sent[page] = reply.headers.get("ETag"), reply.data
    return sent


def replies(campaign, actor):
    rng, heard = random.Random(2), []
    with campaign.batch():
        for _ in range(120):
            given = monkey.any_call(campaign.view(actor.seat), actor, rng, SECRET | {"ally", "result"})
            try:
                heard.append((given, campaign.do(actor, given)))
            except Refusal as refusal:
                heard.append((given, str(refusal)))
    return heard


def assert_nobody_can_tell(shelves, rival):
    twins = [shelf.campaigns()[0] for shelf in shelves]
    assert len({snapshot(each.view(ANN.seat), ".json") for each in twins}) == 2, "no secret differs"
    served = [(shelf, create_app(shelf).test_client()) for shelf in shelves]
    for seat in (None, rival.seat):
        plain, changed = (everything_sent(*each, seat) for each in served)
        assert [name for name in plain if plain[name] != changed[name]] == []
    plain, changed = (replies(campaign, rival) for campaign in twins)
    assert plain == changed
    assert any(isinstance(reply, str) for _, reply in plain)


@pytest.mark.parametrize("secrets", ["pins", "fog"])
def test_sealed_orders_points_and_gold_even_on_club_night(tmp_path, split, secrets):
    campaign = campaigns.start(tmp_path, SKAVEN, 3, crowded=True, secrets=secrets, pacing="club-night")
    list(stand_ins.simulate(campaign, 2))
    shelves, rng = split(campaign), random.Random(1)
    with (twin := shelves[1].campaigns()[0]).batch() as state:
        game = Sitting(twin, state)
        pay(game, ANN.seat, 4321, "A windfall")
        for army in armies_of(game, ANN.seat):
            game.change(army, points=777, risen=250)
        twin.store(game, ANN, [call("hold")])
        view = twin.view(ANN.seat)
        calls = (monkey.any_call(view, ANN, rng, SECRET) for _ in range(100))
        for given in (*calls, *(monkey.press(action, view, ANN, rng) for action in monkey.board_moves(view, rng))):
            with suppress(Refusal):
                twin.do(ANN, given)
    assert any(order.path for order in twin.state().current(Dispatch))
    assert_nobody_can_tell(shelves, BO)


@pytest.mark.parametrize("moment", ["to be played", "successful"])
def test_who_hired_a_raid(tmp_path, split, moment):
    shelves = split(campaigns.start(tmp_path, SKAVEN, 3, crowded=True, secrets="pins"))
    for shelf, hirer in zip(shelves, (ANN, BO), strict=True):
        give(twin := shelf.campaigns()[0], hirer, "raid", target=CY.seat)
        give(twin, DESK, "advance", to_battles=True)
        assert twin.state().get(Battle, "raid-1-1")
        for outcome in ("first-won", "second-won") if moment == "successful" else ():
            give(twin, DESK, "result", battle="raid-1-1", outcome=outcome)
            if any("succeeds" in line for line in give(twin, DESK, "advance", to_battles=True)):
                break
            give(twin, DESK, "undo", reason="Try the other")
    assert_nobody_can_tell(shelves, CY)


def test_an_army_underground(tmp_path, split):
    """In one twin the army is below and about to come up. In the other it is no more."""
    campaign = campaigns.start(tmp_path, SKAVEN, 3, crowded=True, secrets="pins")
    give(campaign, ANN, "tunnel", army="First Army")
    end_turn(campaign)
    end_turn(campaign)
    shelves = split(campaign)
    below, gone = (shelf.campaigns()[0] for shelf in shelves)
    give(below, ANN, "emerge", army="First Army", astray="capital")
    with gone.batch() as state:
        game = Sitting(gone, state)
        game.drop(next(army.id for army in game.all(Army) if army.underground))
        gone.store(game, ANN, [call("hold")])
    assert_nobody_can_tell(shelves, BO)
