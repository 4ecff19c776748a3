"""An open page, without the browser. `tests/browser/test_live.py` checks that both send the same requests."""

import gzip
import html
import random
import re
import secrets
import time
from functools import lru_cache
from http.client import HTTPConnection, HTTPResponse
from typing import NamedTuple
from urllib.parse import urlencode

from campaign.assets import assets_root
from campaign.web.crowd import LEAST_PAUSE
from campaign.web.polling import PAUSE_HEADER
from campaign.web.transfer import LIVE_HEADER

HOST = "127.0.0.1"

_JITTER = float(re.search(r"JITTER = ([\d.]+)", (assets_root() / "static/js/live.js").read_text(encoding="utf-8"))[1])
_WANTED = re.compile(r'&#34;pins&#34;: &#34;(\w+)&#34;.*?data-pins="([^"]*)"', re.DOTALL)
_HELD = re.compile(r'<svg data-version="(\w+)"')
_HIDDEN = re.compile(r'<input type="hidden" name="([^"]*)" value="([^"]*)"')


class Reply(NamedTuple):
    status: int
    began: float
    seconds: float


class Visitor:
    """One tab, with its board in sight."""

    def __init__(self, port: int) -> None:
        self.replies: list[Reply] = []
        self.page = self.pins = ""
        self.connection = HTTPConnection(HOST, port, timeout=300)
        self._address = self._page_tag = self._pins_tag = ""
        self._pause = LEAST_PAUSE

    def pause(self, chance: random.Random) -> float:
        """The seconds until its next poll."""
        return self._pause * chance.uniform(1 - _JITTER, 1 + _JITTER)

    def get(self, path: str) -> str:
        return self._ask(path, {})[1]

    def open(self, address: str) -> None:
        self._address, self.page, self._page_tag = address, self.get(address), ""
        self.pins = self._pins_tag = ""
        self._fetch_pins()

    def poll(self) -> None:
        response, page = self._fetch_newer(self._address, self._page_tag)
        self._pause = float(response.headers[PAUSE_HEADER] or self._pause)
        if response.status == 200:
            self._adopt(response, page)
        self._fetch_pins()

    def tap(self, **query: str) -> None:
        self._address = f"{self._address.partition('?')[0]}?{urlencode(query)}"
        self._adopt(*self._fetch_newer(self._address, ""))
        self._fetch_pins()

    def route_form(self) -> dict[str, str]:
        """What the button under the route that is shown would send."""
        form = self.page.partition('<div class="route">')[2].partition("</form>")[0]
        return {name: html.unescape(value) for name, value in _HIDDEN.findall(form)}

    def send(self, form: dict[str, str]) -> float:
        """Returns the seconds until the page that confirms it had come."""
        began, headers = time.monotonic(), {LIVE_HEADER: "1", "Content-Type": "application/x-www-form-urlencoded"}
        response, page = self._ask(self._address, headers, urlencode(form | {"key": secrets.token_hex(8)}))
        if response.status == 303:
            self._address = re.sub(r"[?&]done=\w+$", "", response.headers["Location"])
            response, page = self._fetch_newer(response.headers["Location"], "")
        seconds = time.monotonic() - began
        self._adopt(response, page)
        self._fetch_pins()
        return seconds

    def _adopt(self, response: HTTPResponse, page: str) -> None:
        self.page, self._page_tag = page, response.headers["ETag"] or ""

    def _fetch_pins(self) -> None:
        wanted, held = _WANTED.search(self.page), _HELD.match(self.pins)
        if wanted and wanted[1] != (held and held[1]):
            response, pins = self._fetch_newer(f"{wanted[2]}?version={wanted[1]}", self._pins_tag)
            if response.status == 200:
                self.pins, self._pins_tag = pins, response.headers["ETag"]

    def _fetch_newer(self, path: str, known: str) -> tuple[HTTPResponse, str]:
        return self._ask(path, {LIVE_HEADER: "1"} | ({"If-None-Match": known} if known else {}))

    def _ask(self, path: str, headers: dict[str, str], form: str | None = None) -> tuple[HTTPResponse, str]:
        began = time.monotonic()
        self.connection.request("POST" if form else "GET", path, form, headers | {"Accept-Encoding": "gzip"})
        response = self.connection.getresponse()
        body = response.read()
        self.replies.append(Reply(response.status, began, time.monotonic() - began))
        return response, _unpacked(body) if response.headers["Content-Encoding"] else body.decode(errors="replace")


@lru_cache(maxsize=16)
def _unpacked(body: bytes) -> str:
    """Watchers get the same bytes, and in life each has a processor of its own to unpack them."""
    return gzip.decompress(body).decode()
