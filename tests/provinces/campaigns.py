"""Whole seeded campaigns, checked at every rest. The tests play a few, and the soak plays thirty."""

import random

from campaign.club import stand_ins
from campaign.club.campaign import Campaign
from campaign.club.founding import Plan, Player, found
from campaign.engine.commands import ORGANISER, Actor, call
from campaign.engine.decisions import Decision
from campaign.engine.turn import holding_up
from campaign.engine.verdicts import verdicts_for
from campaign.rules.provinces.ruleset import RULES
from campaign.rules.provinces.tables import BOOK
from hexmap.country import Allotment, Country
from hexmap.generate.settled import generate_settled
from hexmap.refusal import Refusal
from tests.provinces import invariants, monkey

FACTIONS = (*BOOK.shipped["factions"].values, "", "Sky Pirates")
SECRETS = ("pins", "fog", "open")
CROWDED = Country(16, (Allotment("town", 2), Allotment("ruin", 2)), spacing=3)
OWN = {command.name for command in RULES.commands}
_RARE = {"disband", "no-show", "drop-out"}


def start(folder, seed, seats, *, crowded=False, **changes):
    """Factions and the secrets setting turn with the seed."""
    players = [Player(f"Seat {n + 1}", FACTIONS[(seed * 5 + n) % len(FACTIONS)]) for n in range(seats)]
    plan = {"seed": seed, "secrets": SECRETS[seed % 3], "auto_setup": True, "title": "Trial", "players": players}
    if crowded:
        plan["map"] = generate_settled(CROWDED, seats, seed)
    path = folder / f"campaign-{seed}-{len(list(folder.glob('*.hexmarch')))}.hexmarch"
    found(path, Plan(rules="provinces", **plan | changes))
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
                decision = rng.choice(state.all(Decision))
                choice = rng.choice(decision.options).value
                campaign.do(Actor(decision.seat), call("answer", question=decision.id, choice=choice))
                continue
            for seat in state.seats if state.clock.phase != "raids" else ():
                _visit(campaign, Actor(seat.id), rng)
            _meddle(campaign, rng)
            campaign.do(ORGANISER, call(rng.choice(("run", "run", "advance")), roll_battles=True))
            invariants.check(state)
    raise AssertionError("the campaign stalled")


def _visit(campaign, actor, rng):
    view, sparing = campaign.view(actor.seat), _RARE if rng.random() < 0.93 else set()
    forms = [action for action in monkey.offered(view) if action.command not in sparing]
    for action in rng.sample(forms, min(3, len(forms))):
        attempt(campaign, actor, monkey.press(action, view, actor, rng))
    for action in list(monkey.board_moves(view, rng)):
        attempt(campaign, actor, monkey.press(action, view, actor, rng))
    for _ in range(3):
        if given := monkey.any_call(view, actor, rng, OWN - sparing | {"result", "concede"}):
            attempt(campaign, actor, given)


def _meddle(campaign, rng):
    """The desk corrects things at random, and settles each battle in any of its ways."""
    view = campaign.view()
    monkey.offered(view)
    if given := monkey.any_call(view, ORGANISER, rng, OWN - (_RARE if rng.random() < 0.7 else set())):
        attempt(campaign, ORGANISER, given)
    for battle in holding_up(campaign.state()):
        way_out = rng.choice(("carry-over", "concede", "substitute", "result", "result", "result"))
        if given := monkey.any_call(view, ORGANISER, rng, {way_out}):
            outcome = {"outcome": rng.choice(verdicts_for(view, battle)).value} if way_out == "result" else {}
            attempt(campaign, ORGANISER, given._replace(values={**given.values, "battle": battle.id, **outcome}))
