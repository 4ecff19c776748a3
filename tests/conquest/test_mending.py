"""Corrections: any pin and number, old results, and the second player's approval."""

import pytest

from campaign.club import stand_ins
from campaign.club.amending import old_battles, preview
from campaign.club.campaign import Campaign
from campaign.club.founding import Plan, Player, found
from campaign.club.replay import played
from campaign.club.summary import summary, waiting
from campaign.club.upkeep import verify
from campaign.engine.battles import Battle
from campaign.engine.commands import ORGANISER, Actor, call
from campaign.rules.conquest.accounts import account
from campaign.rules.conquest.records import Army, Fame, Settlement
from campaign.rules.conquest.sight import Pin
from hexmap.formats.toml_map import loads
from hexmap.hexes import Hex
from hexmap.refusal import Refusal
from tests.conquest import campaigns, invariants

ANN, BO = Actor("s1"), Actor("s2")
PLAIN = 'format = 1\nname = "Plain"\ngrid = """\n' + ("p " * 24 + "\n") * 12 + '"""\n[legend]\np = "plains"\n'


def desk(campaign, name, /, **values):
    return campaign.do(ORGANISER, call(name, **values))


@pytest.fixture
def start(tmp_path):
    opened = []

    def start(**changes):
        """Ann's Wolves stand at 1205, beside Bo's Rams in the town of Mill at 1206."""
        path = tmp_path / f"{len(opened)}.hexmarch"
        plan = {
            "title": "Mill",
            "map": loads(PLAIN, "plain"),
            "seed": 1,
            "auto_setup": True,
            "pacing": "from-home",
        } | changes
        found(path, Plan([Player("Ann"), Player("Bo"), Player("Cy")], **plan))
        opened.append(campaign := Campaign(path))
        desk(campaign, "set-settlement", hex="1206", seat="Bo", level="town", name="Mill", reason="staged")
        desk(campaign, "add-force", seat="Ann", hex="1205", points=2000, name="Wolves", reason="staged")
        desk(campaign, "add-force", seat="Bo", hex="1206", points=2000, name="Rams", reason="staged")
        return campaign

    yield start
    for campaign in opened:
        campaign.close()


def army(campaign, name):
    return next(army for army in campaign.state().all(Army) if army.name == name)


def charge(campaign):
    campaign.do(ANN, call("charge", army="Wolves", target="1206"))
    desk(campaign, "advance", to_battles=True)
    (battle,) = campaign.state().all(Battle)
    return battle


def fight(campaign, attacker, defender, closing="advance"):
    battle = charge(campaign)
    for seat, force in zip((ANN, BO), (side.forces[0] for side in battle.sides), strict=True):
        result = call("result", battle=battle.id, attacker=attacker, defender=defender)
        campaign.do(seat, result, call("losses", force=force, standing=1500))
    desk(campaign, closing, to_battles=True)
    return battle.id


def mill(campaign):
    return campaign.state().at(Settlement, Hex(12, 6))[0]


def test_a_replay_gives_the_present_that_the_true_result_would_have(start):
    wrong, right = start(), start()
    for campaign, scores in ((wrong, (3, 5)), (right, (5, 3))):
        battle = fight(campaign, *scores)
        campaign.do(ANN, call("buy", settlement="settlement-s1-0-1", points=300))
        desk(campaign, "advance", to_battles=True)
    board_as_played = wrong.view(None, 1).all(Pin)

    desk(wrong, "amend", battle=battle, attacker=5, defender=3, how="replay", reason="sides swapped")

    assert (mill(wrong).seat, mill(wrong).level) == ("s1", "village")
    assert played(wrong.state()) == played(right.state())
    assert wrong.view(None, 1).all(Pin) == board_as_played
    assert "sides swapped" in wrong.log()[-1].text
    assert old_battles(wrong)[0].result.winner == 0
    verify(wrong)


def test_a_preview_changes_nothing_and_shows_only_what_is_public(start):
    campaign = start()
    battle = fight(campaign, 3, 5)
    last = campaign.journal.last()
    seen = preview(campaign, battle, (5, 3))
    assert "Mill (1206) is Ann's village, not Bo's town." in seen.changes
    assert "Ann's Wolves is off the board, not at 1205." in seen.changes
    assert "1500" not in " ".join(seen.changes)
    assert campaign.journal.last() == last


def test_a_result_can_be_replayed_twice_and_undone(start):
    campaign = start()
    battle = fight(campaign, 3, 5)
    before = played(campaign.state())
    desk(campaign, "amend", battle=battle, attacker=5, defender=3, how="replay", reason="one")
    desk(campaign, "amend", battle=battle, attacker=3, defender=5, how="replay", reason="two")
    assert played(campaign.state()) == before
    desk(campaign, "undo", reason="three")
    assert mill(campaign).seat == "s1"


def test_a_later_command_that_would_be_refused_leaves_only_the_patch(start):
    campaign = start()
    battle = fight(campaign, 3, 5)
    campaign.do(BO, call("buy", settlement="Mill", points=444))
    obstacle = preview(campaign, battle, (5, 3)).obstacle
    assert "a command by Bo in turn 2 would be refused" in obstacle
    with pytest.raises(Refusal, match="Patch the present instead"):
        desk(campaign, "amend", battle=battle, attacker=5, defender=3, how="replay", reason="late")

    desk(campaign, "amend", battle=battle, attacker=5, defender=3, how="patch", reason="late")
    assert mill(campaign).seat == "s2"
    assert [fame.won for fame in campaign.state().all(Fame)] == [1, 0, 0]


def test_a_question_that_nobody_was_asked_leaves_only_the_patch(start):
    campaign = start(pacing="club-night")
    battle = fight(campaign, 3, 5, closing="run")
    assert "Bo would have a new question to answer in turn 1 (retreat)" in preview(campaign, battle, (5, 3)).obstacle


def test_turns_of_stand_ins_play_again_exactly(tmp_path):
    with campaigns.start(tmp_path, 3, 3, side=17) as campaign:
        while not (drawn := [battle for battle in old_battles(campaign) if battle.result.winner is None]):
            stand_ins.play_turn(campaign)
        list(stand_ins.simulate(campaign, 2))
        seen = preview(campaign, drawn[0].id, (0, 0))
        assert (seen.obstacle, seen.changes) == ("", ())


def test_a_pin_moves_anywhere_free_and_loses_its_order(start):
    campaign = start()
    campaign.do(ANN, call("move", army="Wolves", to="1305"))
    with pytest.raises(Refusal, match="Mill is not Ann's"):
        desk(campaign, "move-pin", force="Wolves", to="1206", reason="slip")
    lines = desk(campaign, "move-pin", force="Wolves", to="1201", reason="slip")
    assert [line.text for line in lines] == ["The organiser moves Ann's Wolves from 1205 to 1201. Reason: slip"]
    desk(campaign, "advance", to_battles=True)
    assert army(campaign, "Wolves").hex == Hex(12, 1)


def test_corrected_figures_are_told_only_to_their_owner(start):
    campaign = start()
    desk(campaign, "set-force", force="Wolves", points=1777, reason="miscounted")
    desk(campaign, "set-treasury", seat="Ann", by=-123, reason="fine")
    assert (army(campaign, "Wolves").points, account(campaign.state(), "s1").treasury) == (1777, 3377)
    assert not any("1777" in line.text or "3377" in line.text for line in campaign.log("s2"))
    assert sum("1777" in line.text or "3377" in line.text for line in campaign.log("s1")) == 2
    invariants.check(campaign.state())


def test_correcting_a_force_in_battle_judges_its_scores_again(start):
    campaign = start()
    battle = charge(campaign)
    campaign.do(ANN, call("result", battle=battle.id, attacker=4, defender=3))
    assert campaign.state().one(Battle, battle.id).result.winner is None
    desk(campaign, "set-force", force="Wolves", points=1500, reason="miscounted")
    assert campaign.state().one(Battle, battle.id).result.winner == 0


def test_a_battle_that_is_called_off_sends_the_attackers_back(start):
    campaign = start()
    desk(campaign, "call-off", battle=charge(campaign).id, reason="meant as a move")
    desk(campaign, "advance", to_battles=True)
    assert (campaign.state().turn, army(campaign, "Wolves").hex) == (2, Hex(12, 5))
    invariants.check(campaign.state())


def test_under_fog_the_desk_cannot_look_for_pins_unseen(start):
    campaign = start(secrets="fog")
    assert "found none" in desk(campaign, "move-pin", at="1201", to="1202", reason="peek")[0].text
    assert "1202" not in desk(campaign, "move-pin", at="1205", to="1202", reason="slip")[0].text
    assert army(campaign, "Wolves").hex == Hex(12, 2)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("move-pin", {"at": "1205", "to": "1205"}),
        ("move-pin", {"at": "1205", "to": "1206"}),
        ("add-force", {"seat": "Cy", "hex": "1205", "points": 1}),
        ("set-settlement", {"seat": "Cy", "hex": "1205", "level": "village"}),
    ],
)
def test_under_fog_finding_a_hex_held_leaves_a_public_line_too(start, name, values):
    campaign = start(secrets="fog")
    before = campaign.state().all(Army), campaign.state().all(Settlement)
    desk(campaign, name, reason="peek", **values)
    assert "nothing changed" in (said := campaign.log()[-1].text) and "1205" not in said
    assert (campaign.state().all(Army), campaign.state().all(Settlement)) == before


def test_json_says_when_it_is_private_or_shows_no_forces(start):
    campaign = start(secrets="fog")
    assert summary(campaign.view())["stamp"] == "Fog: no forces are shown"
    assert summary(campaign.view("s2"))["stamp"] == "Private: Bo's view"
    assert "stamp" not in summary(start().view())


def test_the_view_just_after_set_up_waits_for_nobody(start):
    assert waiting(start().view(turn=0)) == []


def test_a_correction_of_the_organisers_seat_waits_for_the_second_player(start):
    campaign = start()
    desk(campaign, "settings", organiser="Ann")
    with pytest.raises(Refusal, match="a second player must approve"):
        desk(campaign, "set-treasury", seat="Ann", to=9000, reason="owed")
    desk(campaign, "second-player", seat="Bo")
    desk(campaign, "set-treasury", seat="Cy", to=10, reason="no approval needed")
    for amount in (9000, 4000):
        desk(campaign, "set-treasury", seat="Ann", to=amount, reason="owed")
    assert [account(campaign.state(), seat).treasury for seat in ("s1", "s3")] == [3500, 10]

    for other in (ANN, Actor("s3")):
        with pytest.raises(Refusal, match="No correction is waiting"):
            campaign.do(other, call("approve"))
    campaign.do(BO, call("approve", agree=False))
    assert account(campaign.state(), "s1").treasury == 3500
    campaign.do(BO, call("approve"))
    assert account(campaign.state(), "s1").treasury == 4000


def test_amending_the_organisers_own_battle_waits_too(start):
    campaign = start()
    battle = fight(campaign, 3, 5)
    desk(campaign, "settings", organiser="Ann")
    desk(campaign, "second-player", seat="Cy")
    desk(campaign, "amend", battle=battle, attacker=5, defender=3, how="replay", reason="sides swapped")
    assert mill(campaign).seat == "s2"
    campaign.do(Actor("s3"), call("approve"))
    assert mill(campaign).seat == "s1"
