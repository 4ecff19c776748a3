"""Thirty campaigns by stand-ins and ten by random players. Run it as `python -m tests.provinces.soak`."""

import tempfile
from collections import Counter
from pathlib import Path

from tests.provinces import campaigns

MUST_HAPPEN = (
    "battle", "support", "terrain", "passing", "march", "tunnel", "initiative", "siege", "sack", "capital", "pirates",
    "raid", "ruins", "alliance", "fortify", "raze", "recover", "retreat", "swarm", "curse", "ending",
)  # fmt: skip


def main():
    kinds = Counter()
    for seed in range(40):
        seats, random_players = (2, 3, 4, 6, 8, 10)[seed % 6], seed >= 30
        with (
            tempfile.TemporaryDirectory() as folder,
            campaigns.start(Path(folder), seed, seats, crowded=random_players) as campaign,
        ):
            campaign.file.db.execute("PRAGMA synchronous = OFF")
            campaigns.play_by_monkeys(campaign, seed) if random_players else campaigns.play_by_stand_ins(campaign)
            kinds.update(line.kind for line in campaign.log())
            who = "random players" if random_players else "stand-ins"
            print(f"seed {seed}: {seats} {who} finished in turn {campaign.state().turn}", flush=True)
    print(", ".join(f"{kind} {kinds[kind]}" for kind in MUST_HAPPEN))
    assert all(kinds[kind] for kind in MUST_HAPPEN), "some rule was never met"


if __name__ == "__main__":
    main()
