"""Whole seeded campaigns, checked at every rest. The tests play a few, and the soak plays fifty."""

import random

from campaign.club import stand_ins
from campaign.club.campaign import Campaign
from campaign.club.founding import Plan, Player, found
from campaign.engine.commands import ORGANISER, Actor, call
from campaign.engine.decisions import Decision
from campaign.engine.turn import holding_up
from campaign.rules.conquest.tables import shipped_tables
from hexmap.generate import generate
from hexmap.refusal import Refusal
from tests.conquest import invariants, monkey

FACTIONS = (*shipped_tables().factions, "", "Sky Pirates")
SECRETS = ("pins", "fog", "open")


def start(folder, seed, seats, side=None, **changes):
    """Factions and the secrets setting turn with the seed. A small `side` makes a crowded map."""
    players = [Player(f"Seat {n + 1}", FACTIONS[(seed * 3 + n) % len(FACTIONS)]) for n in range(seats)]
    plan = {"seed": seed, "secrets": SECRETS[seed % 3], "auto_setup": True, "title": "Trial"}
    if side:
        plan["map"] = generate(side, side, seats, seed)
    path = folder / f"campaign-{seed}-{len(list(folder.glob('*.hexmarch')))}.hexmarch"
    found(path, Plan(players, **plan | changes))
    return Campaign(path)


def play_by_stand_ins(campaign):
    def refused(given, refusal):
        raise AssertionError(f"a stand-in's {given} was refused: {refusal}")

    while not (before := campaign.state()).clock.finished:
        stand_ins.play_turn(campaign, "battles", refused)
        invariants.check(campaign.state())
        if campaign.state().turn == before.turn and not campaign.state().clock.finished:
            stand_ins.play_turn(campaign, "end", refused)
        after = campaign.state()
        assert after.turn == before.turn + 1 or after.clock.finished, "the turn stalled"
        invariants.check(after)
        invariants.check_treasuries(before, after)


def attempt(campaign, actor, given):
    """A call may be refused, and then nothing changes. It may never crash."""
    before = dict(campaign.state().records)
    try:
        campaign.do(actor, given)
    except Refusal:
        assert campaign.state().records == before, f"{given} was refused, and changed something"
    invariants.check(campaign.state())


def play_by_monkeys(campaign, seed):
    rng = random.Random(seed)
    for _ in range(100 * campaign.state().settings.turns):
        with campaign.batch() as state:
            if state.clock.finished:
                return
            if state.clock.running:
                _answer(campaign, rng.choice(state.all(Decision)), rng)
                continue
            if state.clock.phase in ("placement", "muster", "initiative", "combat") or rng.random() < 0.1:
                for seat in state.seats:
                    _visit(campaign, Actor(seat.id), rng)
            for battle in holding_up(state):
                way_out = rng.choice(("carry-over", "concede", "substitute", "result", "roll-battle"))
                if given := monkey.any_call(campaign.view(), ORGANISER, rng, among=[way_out]):
                    attempt(campaign, ORGANISER, given._replace(values={**given.values, "battle": battle.id}))
            campaign.do(ORGANISER, call(rng.choice(("run", "run", "advance")), roll_battles=True))
            invariants.check(state)
    raise AssertionError("the campaign stalled")


def _answer(campaign, decision, rng):
    given = call("answer", question=decision.id, choice=rng.choice(decision.options).value)
    campaign.do(Actor(decision.seat), given)
    invariants.check(campaign.state())


def _visit(campaign, actor, rng):
    view = campaign.view(actor.seat)
    forms = monkey.offered(view)
    for action in rng.sample(forms, min(5, len(forms))):
        attempt(campaign, actor, monkey.press(action, view, actor, rng))
    for action in list(monkey.board_moves(view, rng)):
        attempt(campaign, actor, monkey.press(action, view, actor, rng))
    for _ in range(6):
        if given := monkey.any_call(view, actor, rng):
            attempt(campaign, actor, given)
