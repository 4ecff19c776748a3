"""The odds of a whole combat, shot or spell, against playing the rule itself with every throw of the dice."""

import re
from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from campaign.club.campaign import Campaign
from campaign.engine.commands import ORGANISER, call
from campaign.engine.game import Game
from campaign.rules.mighty.referee import combat, groups, magic, shooting
from campaign.rules.mighty.referee.console import console
from campaign.rules.mighty.referee.field import divisions, fighting_with, fray, pieces
from campaign.rules.mighty.referee.play import Play, Wanted
from campaign.rules.mighty.referee.prospects import Outcome, combat_prospects, shot_prospects, spell_prospects
from campaign.rules.mighty.referee.records import Piece
from campaign.rules.mighty.referee.scores import Ticks, match_up
from tests.referee.battlefield import one_off


class Thrown(Exception):
    """Ends a play, so that what it changed is taken back."""


@pytest.fixture(scope="module")
def opening(tmp_path_factory):
    with Campaign(one_off(tmp_path_factory.mktemp("odds") / "b.hexmarch")) as battle:
        battle.do(ORGANISER, call("deploy"), call("begin"), call("real-dice"))
        yield battle


def arranged(battle, ours, theirs):
    """Each side is its empire, its favour, and changes to some plain units, which stand as one group."""
    game, sides = Game(battle.state().copy(), battle.dice), []
    game.change(fray(game), active=0)
    for side, (empire, favour, *changes) in enumerate((ours, theirs)):
        game.change(divisions(game, side)[0], empire=empire, favour=favour, mp=6)
        units = pieces(game, side)
        for piece in units[len(changes) :]:
            game.drop(piece.id)
        plain = {"fighting": 2, "abilities": (), "shooting": 0}
        units = [game.change(p, unit=replace(p.unit, **plain | each)) for p, each in zip(units, changes, strict=False)]
        if units[1:]:
            groups.form(Play(game), units, ())
        sides.append(game.one(Piece, units[0].id))
    return game, *sides


def every_throw(game, work, outcome, replies=()):
    """The chance of each outcome. A general re-rolls when losing, favour is spent, and a loser chooses its best."""
    try:
        with game.attempt():
            work(play := Play(game, replies))
            raise Thrown(outcome(play))
    except Thrown as end:
        return Counter({end.args[0]: Fraction(1)})
    except Wanted as asked:
        wanted = asked

    def after(reply):
        return every_throw(game, work, outcome, (*replies, reply))

    if not wanted.options:
        return Counter({key: p / 6 for key, p in sum(map(after, "123456"), Counter()).items()})
    if totals := re.search(r"has (\d+) against (\d+)", wanted.text):
        return after("yes" if int(totals[1]) < int(totals[2]) else "no")
    if "favour" in wanted.text:
        return after("yes")
    ids = [option.value for option in wanted.options]
    choices = (after(" ".join((ids * 2)[start : start + wanted.least])) for start in range(len(ids)))
    return min(choices, key=lambda chances: sum(p for key, p in chances.items() if key.loss))


def having(*abilities, **numbers):
    return {"abilities": abilities, **numbers}


PLAIN, LEGION = having(), "legion-of-the-damned"
COMBATS = {
    "favour on both sides": (("", 1, PLAIN), ("", 2, having(fighting=3)), {}),
    "generals with favour": (("", 1, having("general")), ("", 0, having("general", fighting=6)), {}),
    "a general who cannot catch up": (("", 0, having("general", fighting=6)), ("", 0, having(fighting=11)), {}),
    "a monster's save": (("", 0, PLAIN, PLAIN), ("", 1, having("monstrous", fighting=1), PLAIN), {}),
    "the undying, cut off": (("", 0, having(fighting=3)), (LEGION, 0, PLAIN), {"rear": True}),
    "an undying group": (("", 1, having(fighting=7)), (LEGION, 0, having(fighting=1), having(fighting=1)), {}),
    "mounts": (("", 1, having(bite=1)), ("", 0, PLAIN), {}),
    "the enemy's mounts, against the fearless": (("", 0, having("fearless")), ("", 1, having(bite=1)), {}),
}


@pytest.mark.parametrize("name", COMBATS)
def test_a_combats_odds_are_those_of_fighting_it(opening, name):
    ours, theirs, ticks = COMBATS[name]
    game, unit, foe = arranged(opening, ours, theirs)

    def outcome(play):
        a, b = (int(tally.total) for tally in play.tallies[-2:])
        lead = (a > b) - (a < b) + (a >= 2 * b) - (b >= 2 * a)
        lead = lead if unit.name in play.tallies[-2].title else -lead
        return Outcome(lead, any(each.where == "destroyed" for each in pieces(game)))

    scores = match_up(game, fighting_with(game, unit), fighting_with(game, foe), Ticks(**ticks))
    shown = combat_prospects(game, scores, bite=True)
    assert shown == every_throw(game, lambda play: combat.fight.run(play, unit.id, foe.id, **ticks), outcome)


def test_death_or_glory_costs_a_third_of_those_that_would_fall_back(opening):
    game, unit, foe = arranged(opening, ("", 0, having(fighting=8)), ("avenging-nomads", 0, having("disciplined")))
    odds = combat_prospects(game, match_up(game, [unit], [foe], Ticks()), bite=True)
    assert odds[Outcome(1, loss=False)] == 2 * odds[Outcome(1, loss=True)] > 0


def test_the_page_gives_a_save_a_line_of_its_own(opening):
    game, unit, foe = arranged(opening, ("", 0, PLAIN, PLAIN), ("", 0, having("monstrous")))
    page = console(game.view(None), {"unit": unit.id, "other": foe.id, "mode": "fight"})
    assert [(each.label, each.fraction) for pad in page.above for each in pad.chances][:3] == [
        ("Big Boss doubled: destroyed", "1/4"),
        ("Big Boss beaten: destroyed", "17/54"),
        ("Big Boss beaten: driven back", "17/108"),
    ]


@pytest.mark.parametrize("favour", [(0, 0), (1, 0), (0, 1), (2, 2)])
def test_a_shots_odds_are_those_of_shooting(opening, favour):
    archer, target = ("", favour[0], having(shooting=1)), (LEGION, favour[1], having("general", "scout"))
    game, unit, foe = arranged(opening, archer, target)
    fates = every_throw(
        game, lambda play: shooting.shoot.run(play, unit.id, foe.id), lambda _: game.one(Piece, foe.id).where
    )
    assert shot_prospects(game, unit, 1, foe)[0] == fates["destroyed"]


@pytest.mark.parametrize(
    ("spell", "favour", "abilities"),
    [("bind", (1, 1), ()), ("lightning", (1, 0), ("magic-resistant",)), ("fireball", (2, 1), ("magic-resistant",))],
)
def test_a_spells_odds_are_those_of_casting_it_at_a_shield(opening, spell, favour, abilities):
    game, unit, foe = arranged(opening, ("", favour[0], having("spellcaster")), ("", favour[1], having(*abilities)))
    game.change(fray(game), shielded=(1,))
    works = every_throw(
        game,
        lambda play: magic.cast.run(play, unit.id, spell, foe.id),
        lambda _: game.one(Piece, foe.id).bound or game.one(Piece, foe.id).where == "destroyed",
    )
    assert spell_prospects(game, magic.check_casting(game, unit.id, spell, foe.id)) == works[True] > 0
