"""How many pages are open, whether orders are coming in a rush, and the line in which work waits for the one core."""

import heapq
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock
from time import monotonic

LEAST_PAUSE, MOST_PAUSE = 1.2, 6.0
POLLS_A_SECOND = 75
"""The pause grows so that all open pages together send no more."""
RUSH_LINKS, RUSH_SECONDS = 4, 2
"""It is a rush while so many links have sent a form within so many seconds."""
FULL_LINE = 3
LONGEST_WAIT = 1


class Crowd:
    def __init__(self, now: Callable[[], float] = monotonic) -> None:
        self.now = now
        self._lock = Lock()
        self._due_back: list[float] = []
        self._ordered: dict[str, float] = {}
        self._line: dict[Event, bool] = {}
        """Whether each is for watchers, by the event that says that it is done."""

    def pause(self) -> float:
        """The seconds until the page that has just polled should poll again. It counts as open until then."""
        with self._lock:
            now = self.now()
            while self._due_back and self._due_back[0] <= now:
                heapq.heappop(self._due_back)
            # In half seconds, so that one page more or less changes nothing.
            pause = min(max(round(2 * len(self._due_back) / POLLS_A_SECOND) / 2, LEAST_PAUSE), MOST_PAUSE)
            heapq.heappush(self._due_back, now + pause)
            return pause

    def note_order(self, link: str) -> None:
        with self._lock:
            self._ordered.pop(link, None)
            self._ordered[link] = self.now()
            self._ordered = dict(list(self._ordered.items())[-RUSH_LINKS:])

    def is_rushing(self) -> bool:
        with self._lock:
            return len(self._ordered) == RUSH_LINKS and self.now() - min(self._ordered.values()) < RUSH_SECONDS

    def is_line_full(self, *, watching: bool = False) -> bool:
        """Whether a poll that joined it would keep the next order waiting too long. Watchers always have one place."""
        with self._lock:
            return len(self._line) >= FULL_LINE and (not watching or any(self._line.values()))

    @contextmanager
    def in_line(self, *, watching: bool = False) -> Iterator[None]:
        """First come, first served: threads that took turns at the core would all finish last.

        The wait is bounded, since the one ahead may be waiting for a disk or a notice service.
        """
        done = Event()
        with self._lock:
            ahead = next(reversed(self._line), None)
            self._line[done] = watching
        try:
            if ahead:
                ahead.wait(LONGEST_WAIT)
            yield
        finally:
            with self._lock:
                del self._line[done]
            done.set()
