"""A second listener, on the computer's network address, which the host page opens and shuts.

It is shut at every start, so a laptop that moves to a stranger's network exposes nothing until it is asked to.
"""

import socket
import threading
from collections.abc import Callable
from typing import Any

from flask import Flask
from waitress import wasyncore

from campaign.web import network
from hexmap.refusal import Refusal

# waitress does not publish the types of its servers or of their socket maps.
MakeServer = Callable[[socket.socket, dict[int, Any]], Any]


class PhoneDoor:
    def __init__(self, app: Flask, make_server: MakeServer) -> None:
        self._app, self._make_server = app, make_server
        self._at_first: tuple[str, int] = app.config["LISTENING"]
        self._stop: Callable[[], None] | None = None
        self._lock = threading.RLock()
        self.address = ""
        """Where phones come in, or empty while it is shut."""

    def open(self) -> None:
        """Opening it again follows the computer to another network."""
        with self._lock:
            host = next(iter(network.own_addresses()), None)
            if host is None:
                raise Refusal("This computer is on no network. Join the club's Wi-Fi or a hotspot, and try again.")
            if self.address and self._app.config["LISTENING"][0] == host:
                return
            try:
                listener = socket.create_server((host, self._at_first[1]))
            except OSError as error:
                raise Refusal(
                    f"Hexmarch cannot listen on {host}, port {self._at_first[1]}. Another program may have that port: "
                    "stop it, or start Hexmarch with another (hexmarch serve --port N)."
                ) from error
            self.shut()
            self._serve(listener)

    def shut(self) -> None:
        """Phones that are connected are cut off too."""
        with self._lock:
            if self._stop:
                self._stop()
            self._stop, self.address = None, ""
            self._app.config["LISTENING"] = self._at_first

    def _serve(self, listener: socket.socket) -> None:
        place = listener.getsockname()
        connections: dict[int, Any] = {}
        server = self._make_server(listener, connections)

        def run() -> None:
            server.run()
            server.task_dispatcher.shutdown()

        def stop() -> None:
            # Only the server's own thread may touch its connections.
            server.trigger.pull_trigger(lambda: wasyncore.close_all(connections))
            thread.join(timeout=2)

        (thread := threading.Thread(target=run, daemon=True)).start()
        self._stop, self.address = stop, network.http_address(*place)
        self._app.config["LISTENING"] = place
