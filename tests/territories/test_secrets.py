"""A seat's magic items and army list change nothing that is sent to anyone else."""

import random
import shutil

import pytest

from campaign.club.seating.sheet_codes import tokens_for
from campaign.club.shelf import Shelf, link_paths
from campaign.club.summary import log_summary, summary
from campaign.engine.battles import Battle
from campaign.engine.records import Record
from campaign.rules import rule_set
from campaign.web import create_app
from hexmap.refusal import Refusal
from tests.table import ANN, BO, CY, DESK, give
from tests.territories import campaigns, monkey


@pytest.fixture
def twins(tmp_path):
    """Two copies of a campaign in which Ann is about to fight Bo. In the second she has an item and a list."""
    with campaigns.start(tmp_path) as campaign:
        give(campaign, DESK, "pair", seats="Ann, Bo")
        give(campaign, DESK, "advance")
        # A sheet's codes are random, and are made when first asked for.
        tokens_for(campaign, DESK, campaign.state().all(Battle)[0])
        path = campaign.file.path
    with Shelf([path]) as plain, Shelf([type(path)(shutil.copy(path, tmp_path / "twin.hexmarch"))]) as changed:
        keeper = changed.campaigns()[0]
        give(keeper, ANN, "item", name="Heirloom", points=45)
        give(keeper, ANN, "list", roster="Spears, 1900, core")
        yield plain, changed


def _everything_sent(shelf, seat):
    """Pages are asked for as an open page polls them, which leaves out each form's random key."""
    campaign, client = shelf.campaigns()[0], create_app(shelf).test_client()
    view, links = campaign.view(seat), link_paths(campaign)
    paths = ["", "/board", "/board?hex=0102", "/state.json", "/board.svg", "/pins.svg", "/chronicle", "/gazette"]
    paths += ["/fixtures", "/page/characters", "/page/characters/character-s1-0-1", *["/page/army"] * bool(seat)]
    paths += [f"/battle/{battle.id}" for battle in view.all(Battle)]
    sent = {"log": log_summary(campaign.log(seat))}
    for link in [links["seats"][view.name(seat)]] if seat else [links["public"], links["organiser"]]:
        for path in paths:
            reply = client.get(link + path, headers={"Hexmarch-Live": "1"})
            assert reply.status_code == 200, path
            sent[link + path] = reply.headers.get("ETag"), reply.data
    return sent


def _differing(twins, seat):
    plain, changed = (_everything_sent(shelf, seat) for shelf in twins)
    return [name for name in plain if plain[name] != changed[name]]


def _views_differ(twins, seat):
    plain, changed = (summary(shelf.campaigns()[0].view(seat)) for shelf in twins)
    return plain != changed


def test_nothing_sent_to_others_depends_on_a_seats_item_or_list(twins):
    assert _differing(twins, None) == _differing(twins, BO.seat) == []
    assert _views_differ(twins, ANN.seat), "the secrets were not changed, so this shows nothing"


def test_looting_is_known_only_to_the_two_seats(twins):
    for campaign in (shelf.campaigns()[0] for shelf in twins):
        give(campaign, DESK, "table", path="characters.looting", value=1)
        give(campaign, ANN, "deeds", character="character-s1-0-1", fell=True)
        give(campaign, DESK, "roll-battle", battle="Ann v Bo")
    give(twins[1].campaigns()[0], BO, "sell", item="Heirloom", price="A pint")
    assert _differing(twins, CY.seat) == []
    assert _views_differ(twins, BO.seat)


def test_replies_and_refusals_do_not_depend_on_them(twins):
    def replies(campaign):
        rng, heard = random.Random(2), []
        with campaign.batch():
            for _ in range(200):
                given = monkey.any_call(campaign.view(BO.seat), BO, rng)
                try:
                    heard.append(campaign.do(BO, given))
                except Refusal as refusal:
                    heard.append(str(refusal))
        return heard

    plain, changed = (replies(shelf.campaigns()[0]) for shelf in twins)
    assert plain == changed
    assert sum(isinstance(reply, str) for reply in plain) > 5


def test_every_kind_of_record_says_who_sees_it():
    assert all(kind.audience is not Record.audience for kind in rule_set("territories").records)
