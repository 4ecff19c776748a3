"""Sending little: compression, ETags that hash the bytes sent, and a quick answer to a poll when nothing is new."""

import gzip
import hashlib

from flask import Flask, Response, current_app, g, request

_TEXT = ("text/html", "image/svg+xml", "application/json")
_MOST_REMEMBERED = 2000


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
    app.before_request(_answer_unchanged)
    app.after_request(_compress_and_tag)


def _answer_unchanged() -> Response | None:
    """The entry's number only keys what is remembered here. Sent out, it would betray secret commands."""
    if "visit" not in g or request.method != "GET" or not is_poll():
        return None
    g.edition = (request.full_path, g.visit.last_entry, g.visit.deadline)
    etag = current_app.extensions["etags"].get(g.edition)
    if etag is None or etag not in request.if_none_match:
        return None
    return Response(status=304, headers={"ETag": f'"{etag}"'})


def _compress_and_tag(response: Response) -> Response:
    if response.status_code != 200 or response.direct_passthrough or response.mimetype not in _TEXT:
        return response
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), 6, mtime=0))
        response.content_encoding = "gzip"
    etag = hashlib.sha256(response.get_data()).hexdigest()
    response.set_etag(etag)
    if "edition" in g:
        etags = current_app.extensions["etags"]
        if len(etags) > _MOST_REMEMBERED:
            etags.clear()
        etags[g.edition] = etag
    response.make_conditional(request)
    return response
