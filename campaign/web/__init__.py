"""The pinboard in a browser. Each page parses a request, calls the club and renders a view."""

import mimetypes

from flask import Flask
from jinja2 import StrictUndefined

from campaign.assets import assets_root
from campaign.club.shelf import HOST_PREFIX, LINK_PREFIX, Shelf
from campaign.web import (
    battles,
    board,
    chronicle,
    console,
    desk,
    downloads,
    editor,
    entrances,
    exports,
    host,
    laptop,
    mending,
    my_maps,
    noticeboard,
    one_off,
    pasting,
    play,
    redrawing,
    seats,
    tables,
    tools,
    transfer,
    week,
)
from campaign.web.guards import guard
from campaign.web.visit import open_visit

__all__ = ["create_app"]


def create_app(shelf: Shelf, public_url: str | None = None) -> Flask:
    """`public_url` is the address that players reach, where that is not the one in the organiser's browser."""
    # Windows takes these from its registry, where they are often wrong, and a browser then refuses the modules.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    root = assets_root()
    app = Flask(__name__, template_folder=root / "templates", static_folder=root / "static")
    app.config.update(SHELF=shelf, PUBLIC_URL=public_url)
    app.url_map.strict_slashes = False
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.add_template_filter(board.badge)
    app.add_template_filter(board.diagram)
    app.add_template_filter(transfer.digest)
    guard(app)
    app.url_value_preprocessor(open_visit)
    laptop.cover_seats(app)
    transfer.economise(app)

    app.register_blueprint(host.front)
    app.register_blueprint(entrances.pages)
    app.register_blueprint(host.pages, url_prefix=f"{HOST_PREFIX}/<host_token>")
    app.register_blueprint(tools.pages, url_prefix=f"{HOST_PREFIX}/<host_token>")
    link = f"{LINK_PREFIX}/<token>"
    app.register_blueprint(desk.pages, url_prefix=link)
    app.register_blueprint(seats.pages, url_prefix=link)
    app.register_blueprint(pasting.pages, url_prefix=link)
    app.register_blueprint(week.pages, url_prefix=link)
    app.register_blueprint(mending.pages, url_prefix=link)
    app.register_blueprint(redrawing.pages, url_prefix=link)
    app.register_blueprint(one_off.pages, url_prefix=f"{HOST_PREFIX}/<host_token>")
    app.register_blueprint(my_maps.pages, url_prefix=f"{HOST_PREFIX}/<host_token>")
    app.register_blueprint(editor.pages, url_prefix=f"{HOST_PREFIX}/<host_token>/editor", name="host-editor")
    app.register_blueprint(editor.pages, url_prefix=f"{link}/editor")
    for pages in (
        play.pages,
        board.pages,
        battles.pages,
        console.pages,
        chronicle.pages,
        tables.pages,
        noticeboard.pages,
        downloads.pages,
        exports.pages,
    ):
        app.register_blueprint(pages, url_prefix=link)
        app.register_blueprint(pages, url_prefix=f"{link}/as/<acting>", name=f"{pages.name}-acting")
    return app
