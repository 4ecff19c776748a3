"""Whole campaigns: every empire by its stand-in, and some by players with no sense."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from campaign.club import stand_ins
from campaign.engine.commands import Actor, call
from campaign.rules import rule_set
from campaign.rules.mighty.empires.catalogue import empires
from hexmap.refusal import Refusal
from tests.mighty import monkey
from tests.mighty.campaigns import check, start
from tests.table import DESK, records

EMPIRES = list(empires())
OWN = {command.name for command in rule_set("mighty").commands}


def fail(given, refusal):
    pytest.fail(f"The stand-in's {given} was refused: {refusal}")


@pytest.mark.parametrize("number", range(len(EMPIRES)), ids=EMPIRES)
def test_each_empire_plays_a_whole_campaign_against_two_others(tmp_path, number):
    """Each is the first seat here, and the second seat in one other run."""
    with start(tmp_path, EMPIRES[number], EMPIRES[(number + 7) % len(EMPIRES)], seed=number) as campaign:
        for turn in stand_ins.simulate(campaign, 5, fail):
            check(campaign.view(None, turn))
        log = campaign.log()
        assert campaign.state().clock.finished
        assert Counter(line.kind for line in log)["battle"] == campaign.state().turn
        assert log[-1].kind == "ending"
        assert not any("assigned nothing" in line.text for line in log)


@pytest.mark.parametrize(
    ("seed", "ann", "bo"),
    [(1, "gazzan", "kaludera"), (2, "the-lost", "dark-forest"), (3, "wise-men", "wise-men"), (4, "", "kakarazzk")],
)
def test_players_with_no_sense_neither_crash_nor_stall_it(tmp_path, seed, ann, bo):
    rng, accepted = random.Random(seed), Counter()
    with start(tmp_path, ann, bo, seed, auto_setup=False, turns=3) as campaign:
        with campaign.batch() as state:
            for _ in range(40):
                for actor in (Actor("s1"), Actor("s2"), DESK):
                    for given in _whims(campaign, actor, rng):
                        with suppress(Refusal):
                            campaign.do(actor, given)
                            accepted[given.name] += 1
                    check(state)
                if state.clock.finished:
                    break
                campaign.do(DESK, call(rng.choice(("run", "advance")), roll_battles=True))
        assert campaign.state().clock.finished
        assert accepted["assign"] and len(accepted) > 8
        records(campaign)


def _whims(campaign, actor, rng):
    forms, clock = monkey.offered(campaign.view(actor.seat)), campaign.state().clock
    for _ in range(6 if actor.seat else 1):
        view = campaign.view(actor.seat)
        if forms and view.clock == clock and rng.random() < 0.6:
            yield monkey.press(rng.choice(forms), view, actor, rng)
        elif given := monkey.any_call(view, actor, rng, OWN | {"answer", "result", "banner", "undo"}):
            yield given


def test_the_same_seed_gives_the_same_chronicle(tmp_path):
    logs = []
    for folder in (tmp_path / "a", tmp_path / "b"):
        folder.mkdir()
        with start(folder, "", "", seed=9, turns=2) as campaign:
            list(stand_ins.simulate(campaign, 2))
            logs.append(campaign.log())
    assert logs[0] == logs[1]
