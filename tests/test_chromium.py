"""`make test` finding or installing a browser, with every installer faked."""

import pytest

from tests import chromium


@pytest.fixture
def machine(monkeypatch):
    """A machine with apt-get and no browser. `working` names the installer that succeeds."""

    def set_up(user, working):
        ran = []
        monkeypatch.setattr(chromium.os, "geteuid", lambda: user)
        monkeypatch.setattr(chromium.shutil, "which", lambda name: name)
        monkeypatch.setattr(chromium, "find", lambda: "chromium" if working in (None, *ran) else None)
        monkeypatch.setattr(
            chromium.subprocess, "run", lambda words, **_: ran.append("apt" if "apt-get" in words else "playwright")
        )
        return ran

    return set_up


@pytest.mark.parametrize(
    ("user", "working", "expected"),
    [
        (0, None, []),
        (0, "apt", ["apt", "apt"]),
        (0, "playwright", ["apt", "apt", "playwright"]),
        (1000, "playwright", ["playwright"]),
    ],
)
def test_installers_are_tried_in_turn_until_there_is_a_browser(machine, user, working, expected):
    ran = machine(user, working)
    chromium.main()
    assert ran == expected


def test_no_browser_is_a_failure_that_says_what_to_do(machine):
    machine(1000, "nothing")
    with pytest.raises(SystemExit, match="HEXMARCH_CHROMIUM"):
        chromium.main()
