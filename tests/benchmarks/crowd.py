"""64 seats and 200 watchers poll a real server as their pages do, and every seat orders a move at the deadline."""

import random
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from campaign.engine.commands import Call
from campaign.rules.conquest.turn_records import March
from tests.benchmarks.samples import LARGE
from tests.benchmarks.server import Visitor, served
from tests.benchmarks.serving import moves
from tests.benchmarks.timing import at_most

_WATCHERS = 200
_PAUSE = 1.2
"""Between a page's polls, as in `static/js/live.js`."""
_RUSH = 10
"""The seconds within which every order is sent."""


def main() -> None:
    with served(LARGE) as server:
        campaign = server.campaign
        orders = {seat.name: moves(campaign, seat.id)[:1] for seat in campaign.view().seats}
        people = [(link, orders[name]) for name, link in server.links["seats"].items()]
        people += [(server.links["public"], [])] * _WATCHERS
        first = Visitor(server)
        for link in dict(people):
            _look(first, link)
        visitors = [first.twin(server) for _ in people]
        before, began = server.seconds(), time.monotonic()
        _rush(visitors, people)
        busy, lasted = server.seconds() - before, time.monotonic() - began
        stored = {(march.army, campaign.view().label(march.path[-1])) for march in campaign.state().current(March)}
        megabytes = server.megabytes()
    given = [(call.values["army"], call.values["to"]) for calls in orders.values() for call in calls]
    replies = [reply for visitor in visitors for reply in visitor.replies]
    waits = statistics.quantiles([reply.seconds * 1000 for reply in replies], n=20)
    at_most("the crowd's errors", sum(reply.status >= 400 for reply in replies), 0, f"of {len(replies)} replies")
    at_most("the crowd's lost orders", len(set(given) - stored), 0, f"of {len(given)}")
    detail = f"the median is {waits[9]:.0f} ms; the server worked {busy:.1f} s of {lasted:.1f}"
    at_most("the crowd's 95th percentile", waits[18], 300, "ms", detail)
    at_most("the server's memory after the crowd", megabytes, 500, "MB")


def _look(visitor: Visitor, link: str) -> None:
    visitor.poll(link)
    visitor.poll(f"{link}/pins.svg")


def _rush(visitors: list[Visitor], people: list[tuple[str, list[Call]]]) -> None:
    chance, over = random.Random(1), threading.Event()

    def attend(visitor: Visitor, link: str, calls: list[Call], first: float, due: float) -> None:
        time.sleep(first)
        while calls or not over.is_set():
            if calls and time.monotonic() >= due:
                given = calls.pop()
                visitor.give(link, given.name, **given.values)
            _look(visitor, link)
            time.sleep(min(_PAUSE, max(due - time.monotonic(), 0)) if calls else _PAUSE)

    now = time.monotonic()
    with ThreadPoolExecutor(len(people)) as pool:
        attending = [
            pool.submit(attend, visitor, link, list(calls), chance.uniform(0, _PAUSE), now + chance.uniform(0, _RUSH))
            for visitor, (link, calls) in zip(visitors, people, strict=True)
        ]
        time.sleep(_RUSH + _PAUSE)
        over.set()
    for each in attending:
        each.result()
