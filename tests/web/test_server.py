"""The server as a process: its port, its address and how it stops."""

import signal
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from campaign.web.server import serve
from hexmap.refusal import Refusal

SERVE = """
import sys
from pathlib import Path
from campaign.club.founding import Plan, Player, found
from campaign.club.maps import load_map
from campaign.club.shelf import link_paths
from campaign.rules import REGISTRY
from campaign.web.server import serve

REGISTRY["wager"] = "tests.wager"
path = Path(sys.argv[1])
found(path, Plan([Player("Ann"), Player("Bo")], rules="wager", map=load_map("twin-fords")))
def announce(base, shelf):
    print(base + link_paths(shelf.campaigns()[0])["seats"]["Ann"], flush=True)
serve([path], None, "127.0.0.1", 0, None, announce, False)
"""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_leaves_one_whole_file_and_says_nothing(tmp_path, request, stop):
    command = [sys.executable, "-c", SERVE, str(tmp_path / "war.hexmarch")]
    # A test run in the background inherits a Ctrl-C that is ignored.
    hear_ctrl_c = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
    with subprocess.Popen(
        command, cwd=request.config.rootpath, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
        preexec_fn=hear_ctrl_c,
    ) as server:  # fmt: skip
        try:
            with build_opener(ProxyHandler({})).open(server.stdout.readline().strip(), timeout=30) as page:
                assert b"My turn" in page.read()
            assert (tmp_path / "war.hexmarch-wal").exists()
            server.send_signal(stop)
            assert server.communicate(timeout=30) == ("", "")
        finally:
            server.kill()
    assert server.returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == ["war.hexmarch"]


def test_a_port_in_use_is_refused_by_number(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(Refusal, match=f"Port {port} is in use"):
            serve([], tmp_path, "127.0.0.1", port, None, print, False)


def test_a_public_address_needs_its_scheme(tmp_path):
    with pytest.raises(Refusal, match="is not a public address"):
        serve([], tmp_path, "127.0.0.1", 0, "club.example/war", print, False)
