"""A crowd's polls: one rendering serves every watcher, and a rush puts polls off without losing a change."""

import gzip

import pytest

from campaign.club import stand_ins
from campaign.club.shelf import Shelf, link_paths
from campaign.web import create_app, downloads
from tests.conquest import campaigns

LIVE = {"Hexmarch-Live": "1", "Accept-Encoding": "gzip"}


@pytest.fixture
def played(tmp_path):
    with campaigns.start(tmp_path, 3, 2, 16) as founded:
        path = founded.file.path
    with Shelf([path]) as shelf:
        [campaign] = shelf.campaigns()
        yield campaign, create_app(shelf), link_paths(campaign)


def poll(app, link, earlier=None):
    known = {"If-None-Match": earlier.headers["ETag"]} if earlier else {}
    return app.test_client().get(f"{link}/pins.svg", headers=LIVE | known)


def test_watchers_share_a_rendering_and_seats_do_not(played, monkeypatch):
    campaign, app, links = played
    before, drawn, scene = poll(app, links["public"]), [], downloads.scene
    stand_ins.play_turn(campaign)
    monkeypatch.setattr(downloads, "scene", lambda view: drawn.append(view.seat) or scene(view))
    first, second = poll(app, links["public"], before), poll(app, links["public"], before)
    assert drawn == [None]
    assert (second.status_code, second.data) == (200, first.data)
    assert all(second.headers[name] == value for name, value in first.headers if name != "Date")
    seats = [poll(app, link, before) for link in links["seats"].values()]
    assert len({gzip.decompress(reply.data) for reply in (before, first, *seats)}) == 4


def test_a_poll_that_is_put_off_gets_the_change_next_time(played):
    campaign, app, links = played
    before, redraws = poll(app, links["public"]), app.extensions["redraws"]
    stand_ins.play_turn(campaign)
    while redraws.acquire(blocking=False):
        pass
    put_off = poll(app, links["public"], before)
    assert (put_off.status_code, put_off.headers["ETag"]) == (304, before.headers["ETag"])
    assert all(poll(app, link).status_code == 200 for link in links["seats"].values())
    redraws.release()
    for link in (links["public"], *links["seats"].values()):
        assert poll(app, link, before).status_code == 200
