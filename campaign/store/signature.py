"""Telling a database by its first bytes, without the cost of loading SQLite."""

from pathlib import Path


def is_database(path: Path) -> bool:
    """Not for a file that this process has open: closing any handle on it would drop SQLite's locks."""
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
