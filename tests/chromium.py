"""Finds the Chromium that the browser tests drive. Run as `python -m tests.chromium`, it installs one if need be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find() -> str | None:
    """The one that HEXMARCH_CHROMIUM names, the system's, or the one that Playwright installed."""
    if named := os.environ.get("HEXMARCH_CHROMIUM"):
        return shutil.which(named) or sys.exit(f"HEXMARCH_CHROMIUM names {named}, which is not a program.")
    return next((path for name in NAMES if (path := shutil.which(name)) and _starts(path)), None) or _playwrights()


def installers() -> list[list[list[str]]]:
    """Ways to get one, best first. Debian's package brings its libraries, and works behind a package mirror."""
    ways = [[[sys.executable, "-m", "playwright", "install", "chromium"]]]
    if shutil.which("apt-get") and os.geteuid() == 0:
        ways.insert(0, [["apt-get", "update", "-qq"], ["apt-get", "install", "-qq", "--yes", "chromium"]])
    return ways


def main() -> None:
    ways = iter(installers())
    while not (path := find()):
        commands = next(ways, None) or sys.exit(
            "The browser tests need Chromium, and none could be installed. Install it with your package manager, "
            "or set HEXMARCH_CHROMIUM to the path of Chromium or Chrome."
        )
        for command in commands:
            print("Installing Chromium:", *command, flush=True)
            subprocess.run(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, check=False)
    print(f"Browser tests use {path}")


def _starts(path: str) -> bool:
    """Ubuntu's chromium-browser may be only a note that says to install the snap."""
    return subprocess.run([path, "--version"], capture_output=True, check=False).returncode == 0


def _playwrights() -> str | None:
    # In a process of its own, since Playwright cannot be started twice in one thread and the caller may have begun.
    ask = "from playwright.sync_api import sync_playwright as s\nwith s() as p: print(p.chromium.executable_path)"
    path = subprocess.run([sys.executable, "-c", ask], capture_output=True, text=True, check=False).stdout.strip()
    return path if Path(path).is_file() else None


if __name__ == "__main__":
    main()
