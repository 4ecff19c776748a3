import pytest

from tests.table import ANN, give


@pytest.fixture
def saved(wager):
    """A closed campaign, in which Ann has 7 coins."""
    give(wager, ANN, "spend", amount=3)
    wager.close()
    return wager.file.path
