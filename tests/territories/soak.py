"""Thirty seeded campaigns of ten rounds by stand-ins, and twelve by senseless players. Run it with `make soak`."""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from campaign.engine.commands import ORGANISER, call
from tests.territories import campaigns

SEATS = (10, 2, 3, 4, 5, 7)
HAPPENINGS = (
    "takes the new", "is left the new", "keep their stakes", "will fight beside", "beating two armies", "is dead",
    "lasting wound", "is captured", "now hates", "cause fear", "carried to the temple", "reaches level",
    "a wizard's skill", "learns nothing", "earned the honour", "back for", "heroic peasant", "king of the hill",
)  # fmt: skip


def by_stand_ins(folder, seed):
    seats = SEATS[seed % len(SEATS)]
    with campaigns.start(folder, seed, seats, allies=int(seats > 4 and seed % 2 == 0)) as campaign:
        campaigns.play_by_stand_ins(campaign)
        return campaign.log()


def by_monkeys(folder, seed):
    with campaigns.start(folder, seed, 4, turns=6, auto_setup=seed % 2 == 0) as campaign:
        campaign.do(ORGANISER, call("settings", real_dice=seed % 3 == 2))
        campaigns.play_by_monkeys(campaign, seed)
        return campaign.log()


def main():
    plays = [(by_stand_ins, seed) for seed in range(30)] + [(by_monkeys, seed) for seed in range(12)]
    seen, failures = Counter(), 0
    for play, seed in plays:
        with tempfile.TemporaryDirectory() as folder:
            try:
                seen.update(words for line in play(Path(folder), seed) for words in HAPPENINGS if words in line.text)
            except Exception as error:
                failures += 1
                print(f"FAILED {play.__name__}({seed}): {error!r}", flush=True)
    for words in HAPPENINGS:
        print(f"{seen[words]:6}  {words}")
    missing = [words for words in HAPPENINGS if not seen[words]]
    print(f"{len(plays) - failures} of {len(plays)} campaigns of Territories ended well.")
    print(f"Never happened: {', '.join(missing)}." if missing else "Everything listed happened.")
    return int(bool(failures or missing))


if __name__ == "__main__":
    sys.exit(main())
