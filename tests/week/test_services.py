"""apprise's own plugin for a real service, against one of ours on the loopback interface or in place of the network."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
import requests
from apprise import URLBase

from campaign.club.notices.services import Undelivered, deliver

TITLE, TEXT, PICTURE = "Zoë’s 大戦", "Ann took Ashby.\nBo lost 大軍.", b"\x89PNG a board"


class Ntfy(BaseHTTPRequestHandler):
    """Text comes as JSON. A picture is the body, with its text in the address."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if query := {name: value for name, [value] in parse_qs(urlsplit(self.path).query).items()}:
            post, status = query | {"picture": body}, self.server.for_pictures
        else:
            post, status = json.loads(body), self.server.for_text
        if status == 200:
            self.server.heard.append((post["title"], post["message"], post.get("picture")))
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def ntfy():
    with HTTPServer(("127.0.0.1", 0), Ntfy) as server:
        server.heard, server.for_text, server.for_pictures = [], 200, 200
        server.url = f"ntfy://127.0.0.1:{server.server_port}/club?mode=private"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("picture", [None, PICTURE])
def test_a_notice_arrives_as_it_was_written(ntfy, picture):
    deliver(ntfy.url, TITLE, TEXT, picture)
    assert ntfy.heard == [(TITLE, TEXT, picture)]


@pytest.mark.parametrize("status", [400, 413, 414, 431])
def test_a_service_that_will_not_take_the_picture_still_gets_the_text(ntfy, status):
    ntfy.for_pictures = status
    deliver(ntfy.url, TITLE, TEXT, PICTURE)
    assert ntfy.heard == [(TITLE, TEXT, None)]


def test_a_service_that_is_failing_keeps_the_picture_for_the_next_try(ntfy):
    ntfy.for_pictures = 503
    with pytest.raises(Undelivered, match="error 503"):
        deliver(ntfy.url, TITLE, TEXT, PICTURE)
    assert ntfy.heard == []


def test_no_option_in_the_address_makes_a_failure_count_as_delivered(ntfy):
    ntfy.for_text = 500
    with pytest.raises(Undelivered, match="error 500"):
        deliver(f"{ntfy.url}&optional=yes", TITLE, TEXT)


@pytest.fixture
def wire(monkeypatch):
    """Answers every request in place of the network, and keeps the bodies of those that it accepts."""
    wire = SimpleNamespace(bodies=[], for_pictures=200)
    said = {"ok": True, "result": {}, "access_token": "t", "user_id": "@a:b", "room_id": "!a:b", "content_uri": "m"}

    def send(adapter, request, **options):
        body = request.body.encode() if isinstance(request.body, str) else request.body or b""
        response = requests.Response()
        response.status_code = wire.for_pictures if PICTURE in body else 200
        response.request, response.raw = request, BytesIO(json.dumps(said).encode())
        wire.bodies += [body] * response.ok
        return response

    monkeypatch.setattr(requests.adapters.HTTPAdapter, "send", send)
    monkeypatch.setattr(URLBase, "throttle", lambda *given, **named: None)
    return wire


@pytest.mark.parametrize(
    "url",
    [
        "matrix://ann:word@club.invalid/#news",
        "mailgun://ann@club.invalid/key/bo@club.invalid",
        "apprise://club.invalid/news",
        "form://club.invalid",
    ],
)
def test_a_plugin_that_opens_the_picture_by_its_path_gets_it(wire, url):
    deliver(url, TITLE, TEXT, PICTURE)
    assert [sum(part in body for body in wire.bodies) for part in (b"Ashby", PICTURE)] == [1, 1]


@pytest.mark.parametrize("status", [200, 413, 503])
@pytest.mark.parametrize("url", ["discord://1234/token", "guilded://1234/token", "tgram://1234:token/56"])
def test_text_that_is_posted_before_its_picture_is_never_posted_twice(wire, url, status):
    wire.for_pictures = status
    deliver(url, TITLE, TEXT + "\nNothing else happened." * 60, PICTURE)
    assert [sum(part in body for body in wire.bodies) for part in (b"Ashby", PICTURE)] == [1, status == 200]
