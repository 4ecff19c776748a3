"""`hexmarch status` against the libraries that it needs, and opening an old campaign against a young one."""

import sys
from functools import partial
from pathlib import Path

from campaign.club.campaign import Campaign
from tests.benchmarks.samples import LARGE, USUAL, kept
from tests.benchmarks.timing import HEXMARCH, against, at_most, in_turn, process


def main() -> None:
    young, usual, old = (kept(USUAL._replace(turn=turn)) for turn in (5, USUAL.turn, 100))
    statuses = (process(*HEXMARCH, "status", path) for path in (usual, kept(LARGE), young, old))
    floor, *costs, early, late = in_turn(31, process(sys.executable, "-c", "import click, sqlite_utils"), *statuses)
    for size, ours in zip((USUAL, LARGE), costs, strict=True):
        at_most(f"status, {size.name}", ours / floor, 2, "times the imports", against(ours, floor))
    at_most("opening turn 100 against turn 5, by status", late / early, 1.5, "times", against(late, early))
    (late, early), (more, fewer) = in_turn(21, partial(_open, old), partial(_open, young)), map(_open, (old, young))
    detail = f"{late * 1000:.1f} ms for {more} records against {early * 1000:.1f} for {fewer}"
    at_most("opening turn 100 against turn 5, in a running program", late / early, 1.5, "times", detail)


def _open(path: Path) -> int:
    with Campaign(path) as campaign:
        return len(campaign.state().records)
