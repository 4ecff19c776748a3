import pytest

from campaign.rules import REGISTRY
from tests.safety.any_rules import start
from tests.safety.histories import History


@pytest.mark.parametrize("rules", REGISTRY)
def test_the_entries_fold_to_the_live_state_and_a_redo_rolls_the_same_dice(tmp_path, rules):
    seen = History(start(tmp_path / "club", rules), seed=1).play(120)
    assert all(seen[what] for what in ("refused", "undone", "redone", "reopened")), seen
