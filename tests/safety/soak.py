"""Two hundred kills, and ten long histories of each rule set. Run it with `make soak`."""

import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from campaign.rules import REGISTRY
from tests.safety import kills
from tests.safety.any_rules import start
from tests.safety.histories import History

KILLS, HISTORIES, STEPS = 200, 10, 200


def killed(saved, seed):
    job, rules = kills.JOBS[seed % len(kills.JOBS)], list(saved)[seed // len(kills.JOBS) % len(saved)]
    with tempfile.TemporaryDirectory() as folder:
        kills.trial(saved[rules], Path(folder), job, seed)
    return Counter([f"kills survived in {job.__name__}"])


def history(rules, seed):
    with tempfile.TemporaryDirectory() as folder:
        seen = History(start(Path(folder) / "club", rules, seed, auto_setup=seed % 4 > 0), seed).play(STEPS)
    return Counter({f"{what} in {rules}": times for what, times in seen.items()})


def main(parts):
    seen, failures = Counter(), 0
    with tempfile.TemporaryDirectory() as folder:
        saved = {rules: start(Path(folder) / rules, rules) for rules in REGISTRY}
        trials = [(killed, saved, seed) for seed in range(KILLS) if "kills" in parts]
        trials += [(history, rules, seed) for rules in REGISTRY for seed in range(HISTORIES) if "histories" in parts]
        for trial, subject, seed in trials:
            try:
                seen += trial(subject, seed)
            except Exception:
                failures += 1
                print(f"FAILED {trial.__name__}, seed {seed}: {traceback.format_exc(-5)}", flush=True)
    for what, times in sorted(seen.items()):
        print(f"{times:6}  {what}")
    print(f"{len(trials) - failures} of {len(trials)} trials ended well.")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ("kills", "histories")))
