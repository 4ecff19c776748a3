"""64 seats and 200 watchers keep their pages open on a real server, and every seat orders a move at the deadline."""

import random
import statistics
import threading
import time
from bisect import bisect_left
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from campaign.rules.conquest.records import Army
from campaign.rules.conquest.turn_records import March
from tests.benchmarks.samples import LARGE
from tests.benchmarks.server import Server, served
from tests.benchmarks.serving import moves
from tests.benchmarks.timing import at_most
from tests.benchmarks.visitor import Reply, Visitor

_WATCHERS = 200
_RUSH, _HARSH_RUSH = 10, 1
"""The seconds within which every order is sent."""
_SETTLING, _QUIET = 5, 5
"""Before a rush the pages poll for so many seconds, and then for so many more while that is measured."""
_LONGEST_CATCHING_UP = 120


@dataclass
class _Person:
    visitor: Visitor
    form: dict[str, str] | None = None
    """A seat's order, with the route on its screen and only the button left to press."""
    answered: float = 0
    waited: float = 0
    sights: list[tuple[float, int]] = field(default_factory=list)
    """When it looked, and how many orders' arrows were on its board."""
    lateness: list[float] = field(default_factory=list)
    """How long after it was due each of its requests was sent, which is this process's fault and not the server's."""


class _Instant(NamedTuple):
    clock: float
    server: float
    client: float

    @classmethod
    def of(cls, server: Server) -> "_Instant":
        return cls(time.monotonic(), server.seconds(), time.process_time())


def main() -> None:
    for seconds in (_RUSH, _HARSH_RUSH):
        with served(LARGE) as server:
            seats, watchers = _gather(server)
            instants = _rush(server, seats, watchers, seconds)
            _report(server, seats, watchers, seconds, *instants)


def _gather(server: Server) -> tuple[list[_Person], list[_Person]]:
    """Every other seat is on My turn, and the rest are on the board."""
    campaign, seats = server.campaign, []
    for seat in campaign.view().seats:
        view, move, visitor = campaign.view(seat.id), moves(campaign, seat.id)[0].values, Visitor(server.port)
        visitor.open(server.links["seats"][seat.name] + "/board" * (seat.number % 2))
        visitor.poll()
        visitor.tap(hex=view.label(view.one(Army, move["army"]).hex), force=move["army"], to=move["to"])
        seats.append(_Person(visitor, visitor.route_form()))
    watchers = [_Person(Visitor(server.port)) for _ in range(_WATCHERS)]
    for watcher in watchers:
        watcher.visitor.open(server.links["public"])
    for person in (*seats, *watchers):
        # The server may have closed it by now, and a browser would open another.
        person.visitor.connection.close()
    return seats, watchers


def _rush(server: Server, seats: list[_Person], watchers: list[_Person], seconds: float) -> list[_Instant]:
    """Returns when the quiet began, when the rush began, when it ended, and when everyone had seen all of it."""
    people, over = [*seats, *watchers], threading.Event()
    start = time.monotonic() + _SETTLING + _QUIET
    with ThreadPoolExecutor(len(people)) as pool:
        attending = [
            pool.submit(_attend, person, random.Random(number), start, seconds, over)
            for number, person in enumerate(people)
        ]

        def after(has_happened) -> _Instant:
            while not (has_happened() or any(each.done() for each in attending)):
                assert time.monotonic() < start + _LONGEST_CATCHING_UP, "some pages never showed every order"
                time.sleep(0.02)
            return _Instant.of(server)

        try:
            instants = [
                after(lambda: time.monotonic() >= start - _QUIET),
                after(lambda: time.monotonic() >= start),
                after(lambda: all(seat.answered for seat in seats)),
                after(lambda: all(person.sights[-1][1] == len(seats) for person in people)),
            ]
        finally:
            over.set()
    for each in attending:
        each.result()
    return instants


def _attend(person: _Person, chance: random.Random, start: float, seconds: float, over: threading.Event) -> None:
    visitor, before = person.visitor, _arrows(person.visitor.pins)
    order_due = start + chance.uniform(0, seconds) if person.form else float("inf")
    poll_due = time.monotonic() + chance.uniform(0, visitor.pause(chance))
    while not over.wait((due := min(order_due, poll_due)) - time.monotonic()):
        person.lateness.append(time.monotonic() - due)
        if due == order_due:
            person.waited, order_due = visitor.send(person.form), float("inf")
            person.answered = due + person.lateness[-1] + person.waited
        else:
            visitor.poll()
        # A poll that falls due during an order is left out.
        if poll_due <= time.monotonic():
            poll_due = time.monotonic() + visitor.pause(chance)
        person.sights.append((time.monotonic(), _arrows(visitor.pins) - before))


@lru_cache(maxsize=128)
def _arrows(pins: str) -> int:
    return pins.count('class="arrow planned-move"')


def _report(server: Server, seats: list[_Person], watchers: list[_Person], seconds: float, *instants: _Instant) -> None:
    (quiet, began, ended, seen), people, view = instants, [*seats, *watchers], server.campaign.view()
    name = "the crowd" if seconds == _RUSH else "the harsher crowd"

    def replies(first: _Instant, last: _Instant) -> list[Reply]:
        return [each for person in people for each in person.visitor.replies if first.clock <= each.began < last.clock]

    def share(first: _Instant, last: _Instant, whose: str = "server") -> str:
        return f"{(getattr(last, whose) - getattr(first, whose)) / (last.clock - first.clock):.0%}"

    every = [reply for person in people for reply in person.visitor.replies]
    stored = {(march.army, view.label(march.path[-1])) for march in server.campaign.state().current(March)}
    lost = {(seat.form["0.army"], seat.form["0.to"]) for seat in seats} - stored
    at_most(f"{name}'s errors", sum(reply.status >= 400 for reply in every), 0, f"of {len(every)} replies")
    at_most(f"{name}'s lost orders", len(lost), 0, f"of {len(seats)}, sent within {seconds} s")
    during, afterwards = ([each.seconds for each in replies(*span)] for span in ((began, ended), (ended, seen)))
    detail = f"of {len(during)} replies in the rush; {_slow(afterwards) * 1000:.0f} ms while pages then catch up"
    if seconds == _RUSH:
        at_most(f"{name}'s 95th percentile", _slow(during) * 1000, 300, "ms", detail)
    else:
        print(f"       {name}'s 95th percentile: {_slow(during) * 1000:.0f} ms; {detail}")
    per_poll = (began.server - quiet.server) / len(replies(quiet, began))
    for line in (
        f"an order and its page: {_spread([seat.waited for seat in seats], 1000, 'ms')}",
        f"a watcher sees an order after: {_spread(_delays(seats, watchers), 1, 's')}",
        f"another seat sees it after: {_spread(_delays(seats, seats), 1, 's')}",
        f"the server's share of a core: {share(quiet, began)} before, at {per_poll * 1000:.2f} ms a poll; "
        f"{share(began, ended)} in the rush's {ended.clock - began.clock:.1f} s; {share(ended, seen)} catching up",
        f"the benchmark's own share: {share(began, ended, 'client')}; it sent 95% of its requests within "
        f"{_slow(late for person in people for late in person.lateness) * 1000:.0f} ms of their time",
    ):
        print(f"       {line}")
    at_most(f"the server's memory after {name}", server.megabytes(), 500, "MB")


def _delays(seats: list[_Person], lookers: list[_Person]) -> list[float]:
    """From the page that confirms the nth order until a board has n arrows, for every order and every looker."""
    return [
        max(person.sights[bisect_left(person.sights, count, key=lambda sight: sight[1])][0] - answered, 0)
        for person in lookers
        for count, answered in enumerate(sorted(seat.answered for seat in seats), start=1)
    ]


def _slow(values: Iterable[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[18]


def _spread(values: list[float], scale: float, unit: str) -> str:
    digits = 0 if unit == "ms" else 1
    return (
        f"median {statistics.median(values) * scale:.{digits}f} {unit}, 95% within {_slow(values) * scale:.{digits}f}"
    )
