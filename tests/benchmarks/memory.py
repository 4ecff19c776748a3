"""The server's memory while ten players read a twenty-turn campaign on 50 x 50, and save pictures of it.

Run it as `python -m tests.benchmarks.memory`.
"""

import html
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil

from campaign.club.campaign import Campaign
from campaign.club.shelf import link_paths
from campaign.club.stand_ins import play_turn
from tests.benchmarks.turns import TURNS, found_ten_seats

MOST_MEGABYTES = 150
_PAGES_A_VISITOR = 40
_direct = build_opener(ProxyHandler({}))


def visit(address: str, link: str) -> int:
    """Follow a link's pages, ask for every turn's board and save one picture. Returns the number of requests."""
    paths = [link, f"{link}/board.png", f"{link}/state.json", *(f"{link}/board.svg?turn={n}" for n in range(TURNS))]
    most = len(paths) + _PAGES_A_VISITOR
    for path in paths:
        with _direct.open(address + path) as response:
            body = response.read()
        if response.headers.get_content_type() == "text/html":
            for found in map(html.unescape, re.findall(rf'(?:href|src)="({link}[^"#]*)', body.decode())):
                if found not in paths and ".png" not in found and len(paths) < most:
                    paths.append(found)
    return len(paths)


def measure(server: psutil.Process, address: str, links: list[str]) -> tuple[int, float, float]:
    """The requests made, and the most megabytes resident in the server and in any process that it started."""
    own = child = 0
    with ThreadPoolExecutor(len(links)) as visitors:
        visits = [visitors.submit(visit, address, link) for link in links]
        while wait(visits, timeout=0.02).not_done:
            own = max(own, server.memory_info().rss)
            with suppress(psutil.NoSuchProcess):
                child = max(child, sum(each.memory_info().rss for each in server.children()))
    return sum(each.result() for each in visits), own / 1e6, child / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        found_ten_seats(path := Path(folder) / "bench.hexmarch")
        with Campaign(path) as campaign:
            for _ in range(TURNS):
                play_turn(campaign)
            play_turn(campaign, "battles")
            paths = link_paths(campaign)
        command = [sys.executable, "-m", "campaign.cli", "serve", path, "--port", "0"]
        with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                address = next(found[0] for line in server.stdout if (found := re.search(r"http://[^/]+", line)))
                idle = server.memory_info().rss / 1e6
                links = [paths["public"], paths["organiser"], *paths["seats"].values()]
                requests, own, child = measure(server, address, links)
            finally:
                server.terminate()
    print(f"The server: {idle:.0f} MB at the start, and at most {own:.0f} MB over {requests} requests from 12 visitors")
    print(f"  target: under {MOST_MEGABYTES} MB")
    print(f"  each PNG is made by a passing process of its own, one at a time, of at most {child:.0f} MB")


if __name__ == "__main__":
    main()
