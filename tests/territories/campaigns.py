"""Whole seeded campaigns, and what must stay true of them after every command."""

import random
from collections import Counter

from campaign.club import stand_ins
from campaign.club.campaign import Campaign
from campaign.club.founding import Plan, Player, found
from campaign.engine.battles import Battle
from campaign.engine.commands import ORGANISER, Actor, call
from campaign.engine.decisions import Decision
from campaign.engine.turn import holding_up
from campaign.rules.territories.characters import fielded, level
from campaign.rules.territories.land import held
from campaign.rules.territories.records import Character, Force, Item, Match, Pick, Territory, forces_in, realm
from campaign.rules.territories.tables import tables
from hexmap.refusal import Refusal
from tests.territories import monkey

FACTIONS = ("empire", "dark-elves", "high-elves", "vampire-counts", "orcs", "", "lizardmen", "Sky Pirates", "wight")
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu")


def start(folder, seed=1, seats=3, allies=0, **changes):
    """The last `allies` seats are only allies."""
    players = [Player(NAMES[n], FACTIONS[(seed + n) % len(FACTIONS)]) for n in range(seats)]
    path = folder / f"campaign-{len(list(folder.glob('*.hexmarch')))}.hexmarch"
    found(path, Plan(players, "Trial", "territories", **{"seed": seed, "auto_setup": not allies} | changes))
    campaign = Campaign(path)
    for seat in campaign.state().seats[seats - allies :]:
        campaign.do(Actor(seat.id), call("muster", ally_only=True))
    if allies:
        campaign.do(ORGANISER, call("advance"))
    return campaign


def check(state):
    open_matches = [match for match in state.all(Match) if match.agreed and not match.settled]
    fighting = Counter(force.seat for match in open_matches for force in forces_in(state, match))
    assert set(fighting.values()) <= {1}, "a seat is in two battles at once"
    assert {force.match for force in state.all(Force)} == {match.id for match in state.all(Match)}
    assert {each.id for each in held(state, "")} == {match.land_id for match in open_matches if match.scenario}
    for match in open_matches:
        assert not any(realm(state, seat).ally_only for seat in match.seats)
        assert not any(each.dead or each.misses for force in forces_in(state, match) for each in fielded(state, force))
        if match.scenario:
            assert tuple(state.one(Territory, id).seat for id in match.prizes) == match.seats[::-1]
            assert not state.one(Battle, match.battle).applied
    for each in state.all(Character):
        warriors = [skill for skill in each.skills if skill in tables(state).skills]
        assert len(warriors) == len(set(warriors))
    assert not any(state.one(Character, pick.character).dead for pick in state.all(Pick))
    for item in state.all(Item):
        if item.bearer:
            bearer = state.one(Character, item.bearer)
            assert (bearer.seat, bearer.dead) == (item.seat, False) and bearer.post != "peasant"


def check_round(before, after):
    """Stand-ins fight once a round and sell no land, so each seat's gain is its wins."""
    for seat in before.seats:
        won = realm(after, seat.id).won - realm(before, seat.id).won
        assert len(held(after, seat.id)) - len(held(before, seat.id)) == won
    assert {item.id for item in before.all(Item)} <= {item.id for item in after.all(Item)}
    for old in before.all(Character):
        new, cap = after.one(Character, old.id), tables(after).race(old.race).cap or 99
        assert new.dead or level(after, new) - level(before, old) in (0, 1)
        assert new.dead or not old.dead
        assert new.strength + new.changes.get("Strength", 0) <= cap
        assert new.toughness + new.changes.get("Toughness", 0) <= cap


def play_by_stand_ins(campaign):
    def refused(given, refusal):
        raise AssertionError(f"a stand-in's {given} was refused: {refusal}")

    while not (before := campaign.state()).clock.finished:
        stand_ins.play_turn(campaign, "battles", refused)
        assert holding_up(campaign.state()), "a round had no battle"
        check(campaign.state())
        stand_ins.play_turn(campaign, "end", refused)
        after = campaign.state()
        assert after.turn == before.turn + 1 or after.clock.finished, "the round stalled"
        check(after)
        check_round(before, after)


def attempt(campaign, actor, given):
    """A call may be refused, and then nothing changes. It may never crash."""
    before = dict(campaign.state().records)
    try:
        campaign.do(actor, given)
    except Refusal:
        assert campaign.state().records == before, f"{given} was refused, and changed something"
    check(campaign.state())


def play_by_monkeys(campaign, seed):
    rng = random.Random(seed)
    for _ in range(60 * campaign.state().settings.turns):
        with campaign.batch() as state:
            if state.clock.finished:
                return
            while state.all(Decision):
                campaign.do(ORGANISER, call("dice"))
            for actor in (*(Actor(seat.id) for seat in state.seats), ORGANISER):
                for given in monkey.visit(campaign.view(actor.seat), actor, rng):
                    attempt(campaign, actor, given)
            if rng.random() < 0.5:
                attempt(campaign, ORGANISER, call("run", roll_battles=True))
    raise AssertionError("the campaign stalled")
