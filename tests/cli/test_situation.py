import sys
from types import SimpleNamespace

import pytest

from hexmap.refusal import Refusal


@pytest.fixture(autouse=True)
def situations(monkeypatch):
    def play_situation(path):
        if path.name == "empty":
            raise Refusal("empty expects nothing.")
        return ["the army is at 0101, not 0102"] * (path.name == "bad")

    monkeypatch.setitem(sys.modules, "campaign.club.situations", SimpleNamespace(play_situation=play_situation))


def test_situations_that_hold_exit_with_zero(hexmarch):
    assert hexmarch("situation good fine").endswith("2 passed, 0 failed\n")


@pytest.mark.parametrize(("name", "told"), [("bad", "FAILED bad\n  the army is at 0101"), ("empty", "expects nothing")])
def test_one_that_fails_or_is_refused_is_named_and_the_rest_are_still_played(hexmarch, name, told):
    result = hexmarch.result(f"situation {name} good")
    assert (result.exit_code, told in result.output) == (1, True)
    assert result.stdout.endswith("1 passed, 1 failed\n")
