"""Opening, creating, copying and closing a campaign file, and its transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from campaign.store import schema
from hexmap.refusal import Refusal

_WAIT_FOR_WRITERS = 30


def is_database(path: Path) -> bool:
    """Not for a file that this process has open: closing any handle on it would drop SQLite's locks."""
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


class CampaignFile:
    """One connection, which threads take in turn. Other processes may have the file open too."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self._lock = threading.RLock()
        if not create and not path.is_file():
            problem = "is a folder" if path.is_dir() else "does not exist"
            raise Refusal(f"{path} {problem}. Name a campaign file, or start one with hexmarch new.")
        with self._explained():
            connection = sqlite3.connect(path, timeout=_WAIT_FOR_WRITERS, check_same_thread=False)
        self.db = Database(connection, execute_plugins=False)
        try:
            with self._explained():
                if create:
                    self.db.enable_wal()
                    schema.create_tables(self.db)
                self._check_format()
                self.db.execute("PRAGMA synchronous = FULL")
        except BaseException:
            self.db.close()
            raise

    def close(self) -> None:
        """The last connection to close folds the write-ahead log back, so that the one file is whole."""
        with self._lock:
            self.db.close()

    @contextmanager
    def reading(self) -> Iterator[Database]:
        """Queries inside see one moment, whatever another process commits meanwhile."""
        with self._transaction("BEGIN"):
            yield self.db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """All of the writes inside, or none. Taking the write lock first keeps two writers from deadlocking."""
        with self._transaction("BEGIN IMMEDIATE"):
            yield self.db

    def meta(self, name: str) -> str | None:
        with self.reading() as db:
            row = db.execute("select value from meta where name = ?", [name]).fetchone()
        return str(row[0]) if row else None

    def set_meta(self, name: str, value: str) -> None:
        with self.writing() as db:
            db.table("meta").insert({"name": name, "value": value}, replace=True)

    def copy_to(self, target: Path) -> None:
        """A whole copy, also while others write."""
        with self._lock, self._explained(), closing(sqlite3.connect(target)) as copy:
            self.db.conn.backup(copy)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._lock, self._explained():
            if self.db.conn.in_transaction:
                yield
                return
            self.db.execute(begin)
            with self.db.conn:
                yield

    def _check_format(self) -> None:
        if self.db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
            raise self._not_a_campaign()
        found = self.db.execute("PRAGMA user_version").fetchone()[0]
        if found > schema.FORMAT:
            raise Refusal(
                f"{self.path} was saved by a newer Hexmarch (format {found}; this one reads up to {schema.FORMAT}). "
                "Upgrade Hexmarch to open it."
            )
        if found < min(schema.MIGRATIONS, default=schema.FORMAT):
            raise self._not_a_campaign()
        # SQLite notices whole pages that are missing, but fills out a short last one with zeros.
        if self.path.stat().st_size % self.db.execute("PRAGMA page_size").fetchone()[0]:
            raise Refusal(f"{self.path} is damaged: its end is cut off. Copy it again, or restore it from a backup.")
        if found < schema.FORMAT:
            self.copy_to(self.path.with_name(f"{self.path.name}.format-{found}.bak"))
            with self.writing() as db:
                for step in range(db.execute("PRAGMA user_version").fetchone()[0], schema.FORMAT):
                    schema.MIGRATIONS[step](db)
                db.execute(f"PRAGMA user_version = {schema.FORMAT}")

    def _not_a_campaign(self) -> Refusal:
        return Refusal(f"{self.path} is not a Hexmarch campaign. Name a file that hexmarch new or backup made.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise self._not_a_campaign() from error
            if code == sqlite3.SQLITE_CORRUPT or "no such" in str(error):
                raise Refusal(f"{self.path} is damaged ({error}). Restore it from a backup.") from error
            if code == sqlite3.SQLITE_BUSY:
                raise Refusal(f"{self.path} is busy in another program. Wait for that, then try again.") from error
            if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise Refusal(
                    f"{self.path} cannot be used ({error}). Check that its folder exists, can be written to, "
                    "and has room."
                ) from error
            raise
