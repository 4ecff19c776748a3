"""apprise's own plugin for a real service, against one of ours on the loopback interface."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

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


@pytest.mark.parametrize("status", [400, 413])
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
