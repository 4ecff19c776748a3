"""What can be told of a database from outside, without the cost of loading SQLite."""

import os
from pathlib import Path


def is_database(path: Path) -> bool:
    """Not for a file that this process has open: closing any handle on it would drop SQLite's locks."""
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def log_of(path: Path) -> Path:
    """The write-ahead log, which lies beside a database while it is open. SQLite follows links to place it."""
    return Path(f"{os.path.realpath(path)}-wal")


def has_log(path: Path) -> bool:
    """Whether the log may hold commits that the file itself lacks."""
    try:
        return log_of(path).stat().st_size > 0
    except FileNotFoundError:
        return False
