"""A real `hexmarch serve` on a copy of a sample campaign, and a visitor who speaks to it as a browser does."""

import gzip
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from subprocess import DEVNULL, PIPE
from typing import NamedTuple
from urllib.parse import urlencode

import psutil

from campaign.club.campaign import Campaign
from campaign.club.shelf import LinkPaths, link_paths
from tests.benchmarks.samples import Size, copied
from tests.benchmarks.timing import ENVIRONMENT, HEXMARCH

HOST = "127.0.0.1"


class Server(NamedTuple):
    process: psutil.Process
    port: int
    links: LinkPaths
    campaign: Campaign
    """The same file, open in this process."""

    def seconds(self) -> float:
        """On the processor, so far."""
        return sum(self.process.cpu_times()[:2])

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6


@contextmanager
def served(size: Size) -> Iterator[Server]:
    with copied(size) as path, Campaign(path) as campaign:
        command = [*HEXMARCH, "serve", path, "--host", HOST, "--port", "0"]
        with psutil.Popen(command, stdout=PIPE, stderr=DEVNULL, text=True, env=ENVIRONMENT) as process:
            try:
                port = next(found[1] for line in process.stdout if (found := re.search(rf"{HOST}:(\d+)", line)))
                yield Server(process, int(port), link_paths(campaign), campaign)
            finally:
                process.terminate()


class Reply(NamedTuple):
    status: int
    began: float
    seconds: float


class Visitor:
    """One connection, kept open. It takes gzip, and a poll sends the ETag that it last had."""

    def __init__(self, server: Server) -> None:
        self.replies: list[Reply] = []
        self._connection = HTTPConnection(HOST, server.port, timeout=300)
        self._etags: dict[str, str] = {}

    def twin(self, server: Server) -> "Visitor":
        """Another visitor on a new connection, who has already seen what this one has."""
        twin = Visitor(server)
        twin._etags = dict(self._etags)
        return twin

    def get(self, path: str) -> bytes:
        return self._ask("GET", path, {})

    def poll(self, path: str) -> bytes:
        known = {"If-None-Match": self._etags[path]} if path in self._etags else {}
        return self._ask("GET", path, {"Hexmarch-Live": "1", **known})

    def give(self, path: str, command: str, **fields: str) -> None:
        """Send a form, and follow it to the page that it leads to."""
        form = urlencode({"0": command} | {f"0.{name}": value for name, value in fields.items()})
        self._ask("POST", path, {"Content-Type": "application/x-www-form-urlencoded"}, form)

    def _ask(self, method: str, path: str, headers: dict[str, str], form: str | None = None) -> bytes:
        began = time.monotonic()
        self._connection.request(method, path, form, headers | {"Accept-Encoding": "gzip"})
        response = self._connection.getresponse()
        body = response.read()
        self.replies.append(Reply(response.status, began, time.monotonic() - began))
        if response.status == 303:
            return self.get(response.headers["Location"])
        if etag := response.headers["ETag"]:
            self._etags[path] = etag
        return gzip.decompress(body) if body and response.headers["Content-Encoding"] else body
