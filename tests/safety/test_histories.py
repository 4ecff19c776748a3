import pytest

from campaign.rules import rule_set
from tests.safety.any_rules import EVERY, start
from tests.safety.histories import History


@pytest.mark.parametrize("rules", EVERY)
def test_the_entries_fold_to_the_live_state_and_a_redo_rolls_the_same_dice(tmp_path, rules):
    seen = History(start(tmp_path / "club", rules, turns=20), seed=1).play(140)
    wanted = ["refused", "undone", "redone", "reopened", "corrected", *["refereed"] * bool(rule_set(rules).refereed_by)]
    assert [what for what in wanted if not seen[what]] == []
