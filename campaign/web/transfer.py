"""Sending little: compression, ETags that hash the bytes sent, and a quick answer to a poll when nothing is new."""

import gzip
import hashlib
import threading

from flask import Flask, Response, current_app, g, request

from campaign.engine.commands import Actor

_TEXT = ("text/html", "image/svg+xml", "application/json")
_MOST_REMEMBERED = 2000
_MOST_REPLIES = 100
_MOST_REDRAWS = 2
"""How many polls are rendered at once. The other threads stay free for orders, and for pages that someone opens."""


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def is_poll() -> bool:
    """Whether an open page is asking, to update itself. It gets the same bytes until its view changes."""
    return "Hexmarch-Live" in request.headers


def always_render() -> None:
    """For a page that can change without a new entry."""
    g.pop("edition", None)


def economise(app: Flask) -> None:
    app.extensions["etags"] = {}
    app.extensions["replies"] = {}
    app.extensions["redraws"] = threading.Semaphore(_MOST_REDRAWS)
    app.before_request(_answer_unchanged)
    app.teardown_request(_end_redraw)
    app.after_request(_compress_and_tag)


def _answer_unchanged() -> Response | None:
    """The entry's number only keys what is remembered here. Sent out, it would betray secret commands."""
    if "visit" in g and (request.method == "POST" or "done" in request.args):
        # An order, and the page that confirms it, never wait for a place but do take one from the polls.
        g.redrawing = current_app.extensions["redraws"].acquire(blocking=False)
        return None
    if "visit" not in g or request.method != "GET" or not is_poll():
        return None
    g.edition = (hashlib.sha256(request.full_path.encode()).digest(), g.visit.last_entry, g.visit.deadline)
    etag = current_app.extensions["etags"].get(g.edition)
    if etag is not None and etag in request.if_none_match:
        return Response(status=304, headers={"ETag": f'"{etag}"'})
    return _catch_up(etag) if request.if_none_match else None


def _catch_up(etag: str | None) -> Response | None:
    """An open page that is behind gets what its link was last sent, a fresh rendering, or in a rush its next poll."""
    reply = current_app.extensions["replies"].get(g.edition[0])
    if reply and reply.get_etag()[0] == etag and request.accept_encodings["gzip"]:
        return Response(reply.get_data(), headers=reply.headers.copy())
    g.redrawing = current_app.extensions["redraws"].acquire(blocking=False)
    return None if g.redrawing else Response(status=304, headers={"ETag": request.if_none_match.to_header()})


def _end_redraw(error: BaseException | None) -> None:
    if g.pop("redrawing", False):
        current_app.extensions["redraws"].release()


def _remember(response: Response, etag: str) -> None:
    """By address, which holds the link's token, so a reply goes again only to holders of the same link."""
    etags, replies = current_app.extensions["etags"], current_app.extensions["replies"]
    if len(etags) > _MOST_REMEMBERED:
        etags.clear()
    if len(replies) > _MOST_REPLIES:
        replies.clear()
    etags[g.edition] = etag
    # A seat has one reader, and only the public link has a crowd.
    if response.content_encoding and g.visit.actor == Actor():
        replies[g.edition[0]] = Response(response.get_data(), headers=response.headers.copy())


def _compress_and_tag(response: Response) -> Response:
    if response.status_code != 200 or response.direct_passthrough or response.mimetype not in _TEXT:
        return response
    if response.content_encoding:
        return response
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        # What is polled is compressed again after every move, so there a few more bytes are the cheaper loss.
        response.set_data(gzip.compress(response.get_data(), 3 if is_poll() else 6, mtime=0))
        response.content_encoding = "gzip"
    etag = hashlib.sha256(response.get_data()).hexdigest()
    response.set_etag(etag)
    if "edition" in g:
        _remember(response, etag)
    response.make_conditional(request)
    return response
