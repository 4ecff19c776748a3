import json
import shlex

import pytest
from click.testing import CliRunner

from campaign.cli import main
from campaign.rules import REGISTRY
from tests.conftest import MEADOW


class Terminal:
    """Runs `hexmarch` lines in this process. Anything that would be a traceback fails the test."""

    def result(self, line):
        return CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)

    def __call__(self, line):
        result = self.result(line)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def refused(self, line):
        result = self.result(line)
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1), result.output
        return result.stderr


@pytest.fixture
def hexmarch(tmp_path, monkeypatch):
    """A terminal in a folder that holds only meadow.toml."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HEXMARCH_HOME", str(tmp_path / "home"))
    monkeypatch.setitem(REGISTRY, "wager", "tests.wager")
    (tmp_path / "meadow.toml").write_text(MEADOW)
    return Terminal()


@pytest.fixture
def club(hexmarch, tmp_path):
    """The file `club`: a game of Wager in turn 1, for Ann and Bo."""
    hexmarch("new club --rules wager --map meadow.toml --player Ann --player Bo --seed 1 --auto-setup")
    return tmp_path / "club"
