"""Every situation file that ships."""

from pathlib import Path

import pytest

from campaign.club.situations import play_situation

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", sorted(path.relative_to(HERE).as_posix() for path in HERE.rglob("*.toml")))
def test_situation(name: str) -> None:
    failures = play_situation(HERE / name)
    assert not failures, "\n".join(failures)
