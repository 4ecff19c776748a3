"""Fifty seeded campaigns of twenty turns by stand-ins, and twelve by senseless players. Run it with `make soak`."""

import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.conquest import campaigns

SEATS = (10, 4, 4, 2, 3, 6, 4, 5)
HAPPENINGS = {
    "Gate": ("spell", "casts Gate"),
    "Plague": ("spell", "casts Plague"),
    "Sustenance": ("spell", "^Sustenance feeds"),
    "Cavalry": ("spell", "casts Cavalry"),
    "Settle Down": ("spell", "casts Settle Down"),
    "Mirror": ("spell", "^Report from the Mirror"),
    "Bandaid": ("spell", "^Bandaid heals"),
    "Take This": ("spell", "casts Take This"),
    "a dispel": ("spell", "is dispelled"),
    "a march through a portal": ("move", "through the portal"),
    "a ruin": ("obstacle", "searches the ruin"),
    "a temple": ("obstacle", "the temple at"),
    "a chasm": ("obstacle", "leave the chasm"),
    "a tunnel": ("tunnel", "tunnels under"),
    "a scouts' report": ("scout", "^Report from"),
    "an alliance": ("alliance", "are now allies"),
}
"""What must each happen in some campaign: a kind of line, and what it says."""
TRADES = {"troops": "points", "treasury": "treasury", "items": "items", "settlements": "settlements"}


def by_stand_ins(seed):
    with tempfile.TemporaryDirectory() as folder, campaigns.start(Path(folder), seed, SEATS[seed % 8]) as campaign:
        campaigns.play_by_stand_ins(campaign)
        lines = campaign.log()
        seen = Counter(
            name
            for name, (kind, words) in HAPPENINGS.items()
            for line in lines
            if line.kind == kind and re.search(words, line.text)
        )
        return seen + _trades(campaign)


def _trades(campaign):
    """Each accepted offer, by what changed hands."""
    seen = Counter()
    for given in campaign.journal.standing():
        if given.calls[0].name == "accept":
            offer = campaign.journal.before(given.number, given.calls[0].values["offer"])
            traded = (
                name for name, field in TRADES.items() if getattr(offer.gives, field) or getattr(offer.asks, field)
            )
            seen.update(f"a trade of {name}" for name in traded)
    return seen


def by_monkeys(seed):
    with tempfile.TemporaryDirectory() as folder:
        with campaigns.start(Path(folder), seed, 4, side=19, turns=12, auto_setup=seed % 4 > 0) as campaign:
            campaigns.play_by_monkeys(campaign, seed)
        return Counter()


def main():
    seen, failures = Counter(), 0
    with ProcessPoolExecutor() as pool:
        plays = [(by_stand_ins, seed) for seed in range(50)] + [(by_monkeys, seed) for seed in range(12)]
        for (play, seed), future in [(each, pool.submit(*each)) for each in plays]:
            if error := future.exception():
                failures += 1
                print(f"FAILED {play.__name__}({seed}): {error!r}", flush=True)
            else:
                seen += future.result()
    wanted = [*HAPPENINGS, *(f"a trade of {name}" for name in TRADES)]
    for name in wanted:
        print(f"{seen[name]:6}  {name}")
    missing = [name for name in wanted if not seen[name]]
    print(f"{len(plays) - failures} of {len(plays)} campaigns ended well.")
    print(f"Never happened: {', '.join(missing)}." if missing else "Everything listed happened.")
    return int(bool(failures or missing))


if __name__ == "__main__":
    sys.exit(main())
