"""A crowd's polls: one rendering serves every watcher, and a rush puts polls off without losing a change."""

import re
from contextlib import ExitStack

import pytest
from flask import request

from campaign.club.campaign import Campaign
from campaign.store import links
from campaign.web import crowd
from campaign.web.polling import PATIENCE, PAUSE_HEADER, WATCHERS_PATIENCE
from tests.table import ANN, DESK, end_turn, give

LIVE = {"Hexmarch-Live": "1"}


class Polled:
    """A site whose clock the test moves, and which notes each request that gets as far as Flask."""

    def __init__(self, site):
        self.site, self.campaign, self.now, self.rendered = site, site.campaign, 0.0, []
        app = site.client.application
        app.before_request(lambda: self.rendered.append(request.path))
        self.crowd = app.wsgi_app.crowd
        self.crowd.now = lambda: self.now

    def poll(self, link, earlier=None, path="", **headers):
        known = {"If-None-Match": earlier.headers["ETag"]} if earlier else {}
        return self.site.client.get(self.site.links[link] + path, headers=LIVE | known | headers)

    def retitle(self, title="A New Name"):
        give(self.campaign, DESK, "settings", title=title)

    def rush(self, seconds=0):
        self.now += seconds
        for number in range(crowd.RUSH_LINKS):
            self.crowd.note_order(str(number))


@pytest.fixture
def polled(site):
    return Polled(site)


def test_an_unchanged_page_is_not_rendered_again(polled):
    first = polled.poll("s1")
    assert [polled.poll("s1", first).status_code for _ in range(3)] == [304] * 3
    assert polled.poll("s1", **{"If-None-Match": f"W/{first.headers['ETag']}"}).status_code == 304
    assert len(polled.rendered) == 1


def test_watchers_share_a_rendering_and_seats_do_not(polled):
    before = polled.poll("public")
    polled.retitle()
    first, second = polled.poll("public", before), polled.poll("public", before)
    assert len(polled.rendered) == 2
    assert (second.status_code, second.data, second.headers) == (200, first.data, first.headers)
    assert "Content-Security-Policy" in second.headers
    assert polled.poll("public", before, **{"Accept-Encoding": "gzip"}).content_encoding == "gzip"
    others = [polled.poll(link, before) for link in ("s1", "s2", "organiser")]
    assert len({reply.data for reply in (before, first, *others)}) == 5


def test_no_news_looks_the_same_whether_or_not_a_secret_command_lies_behind_it(polled):
    first = polled.poll("s2")
    quiet = polled.poll("s2", first)
    give(polled.campaign, ANN, "spend", amount=1)
    rendered = polled.poll("s2", first)
    give(polled.campaign, ANN, "spend", amount=1)
    polled.rush()
    put_off = polled.poll("s2", first)
    assert len(polled.rendered) == 2
    for reply in (quiet, rendered, put_off):
        assert (reply.status_code, reply.data, list(reply.headers)) == (304, b"", list(quiet.headers))


@pytest.mark.parametrize("link", ["s1", "public"])
@pytest.mark.parametrize("rushing", [False, True])
def test_a_link_that_another_program_replaces_dies_at_once(polled, link, rushing):
    first = polled.poll(link)
    if rushing:
        polled.rush()
    with Campaign(polled.campaign.file.path) as other:
        links.issue(other.file, link)
    assert [polled.poll(link, earlier).status_code for earlier in (first, None)] == [404, 404]


def test_an_open_tab_is_covered_once_the_laptop_has_moved_on(polled):
    polled.site.open("organiser", "/cover/s1").send("Open my turn")
    first = polled.poll("organiser", path="/as/s1")
    assert polled.poll("organiser", first, "/as/s1").status_code == 304
    polled.site.open("organiser", "/after/s1")
    assert "/cover/s1" in polled.poll("organiser", first, "/as/s1").location


def test_a_page_that_changes_without_an_entry_is_always_rendered(polled):
    first = polled.poll("organiser", path="/links")
    polled.poll("s1")
    assert polled.poll("organiser", first, "/links").status_code == 200


@pytest.mark.parametrize(("link", "patience"), [("s1", PATIENCE), ("public", WATCHERS_PATIENCE)])
def test_a_rush_leaves_a_page_behind_only_for_so_long(polled, link, patience):
    page = polled.poll(link)
    for title in ("First", "Second"):
        polled.retitle(title)
        polled.rush()
        assert polled.poll(link, page).status_code == 304
        polled.rush(patience - 0.5)
        assert polled.poll(link, page).status_code == 304
        polled.rush(0.5)
        assert title in (page := polled.poll(link, page)).text


def test_a_page_catches_up_when_the_rush_ends(polled):
    first = polled.poll("s1")
    polled.retitle()
    polled.rush()
    assert polled.poll("s1", first).status_code == 304
    polled.now += crowd.RUSH_SECONDS
    assert "A New Name" in polled.poll("s1", first).text


def test_a_rush_holds_up_neither_a_tap_nor_new_pins(polled):
    pins = polled.poll("s1", path="/pins.svg?version=old")
    give(polled.campaign, ANN, "plant", at="0202")
    end_turn(polled.campaign)
    polled.rush()
    assert polled.poll("s1", path="/board?hex=0202").status_code == 200
    assert polled.poll("s1", pins, "/pins.svg?version=new").status_code == 200


def test_forms_from_many_links_make_a_rush_and_from_one_or_from_wrong_ones_do_not(polled, monkeypatch):
    monkeypatch.setattr(crowd, "RUSH_LINKS", 3)
    for link in (*[polled.site.links["s1"]] * 3, "/c/wrong", "/c/worse", polled.site.links["s2"]):
        polled.site.client.post(link, data={"0": "spend", "0.amount": "1"}, headers=LIVE)
    assert not polled.crowd.is_rushing()
    polled.site.client.post(polled.site.links["s3"], data={"0": "spend", "0.amount": "1"}, headers=LIVE)
    assert polled.crowd.is_rushing()


def test_a_full_line_turns_away_a_seats_poll_but_not_an_order_or_the_watchers(polled, monkeypatch):
    monkeypatch.setattr(crowd, "LONGEST_WAIT", 0)
    seat, public = polled.poll("s1"), polled.poll("public")
    polled.retitle()
    with ExitStack() as line:
        for _ in range(crowd.FULL_LINE):
            line.enter_context(polled.crowd.in_line())
        assert [polled.poll("s1", seat).status_code, polled.poll("public", public).status_code] == [304, 200]
        assert polled.site.client.post(polled.site.links["s2"], data={"0": "ready"}, headers=LIVE).status_code == 303
    assert polled.poll("s1", seat).status_code == 200


def test_the_pause_grows_with_the_open_pages_and_comes_back(polled):
    first = polled.poll("public")

    def pause():
        return float(polled.poll("public", first).headers[PAUSE_HEADER])

    assert {pause() for _ in range(64)} == {crowd.LEAST_PAUSE}
    assert [pause() for _ in range(200)][-1] == 3.5
    assert [polled.crowd.pause() for _ in range(1000)][-1] == crowd.MOST_PAUSE
    polled.now += crowd.MOST_PAUSE
    assert pause() == crowd.LEAST_PAUSE


def test_a_page_names_the_version_of_its_pins_which_changes_only_with_them(polled):
    def versions():
        named = re.search(r"pins&#34;: &#34;(\w+)", polled.poll("s2", path="/board").text)[1]
        assert polled.poll("s2", path="/pins.svg").text.startswith(f'<svg data-version="{named}"')
        return named

    before = versions()
    polled.retitle()
    give(polled.campaign, ANN, "spend", amount=1)
    assert versions() == before
    give(polled.campaign, ANN, "plant", at="0202")
    end_turn(polled.campaign)
    assert versions() != before
