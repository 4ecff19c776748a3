"""Whatever a release has offered goes on working."""

import pytest

from tests.saves.surface import breaches, offered, promised


def test_nothing_that_was_promised_has_gone():
    assert list(breaches(promised(), offered())) == []


def test_all_that_is_offered_is_promised():
    assert offered() == promised(), "Run python -m tests.saves.make"


@pytest.mark.parametrize(
    ("now", "found"),
    [
        ({}, ["hexmarch new has gone"]),
        ({"hexmarch new": {"file!"}}, ["hexmarch new has lost --seed"]),
        ({"hexmarch new": {"file!", "--seed!"}}, ["hexmarch new now needs --seed!"]),
        ({"hexmarch new": {"file", "--seed", "--title"}, "hexmarch old": {"file!"}}, []),
    ],
)
def test_a_breach_is_noticed(now, found):
    assert list(breaches({"hexmarch new": {"file!", "--seed"}}, now)) == found
