"""The pinboard for any WSGI server: `waitress-serve --call app:create_app`."""

from flask import Flask

from campaign import web
from campaign.club.shelf import Shelf


def create_app() -> Flask:
    """Serves the folder `HEXMARCH_HOME`, or the default one. The host link is in its `host-link.txt`."""
    return web.create_app(Shelf())
