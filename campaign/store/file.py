"""Opening, creating, copying and closing a campaign file, and its transactions."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from campaign.store import schema
from campaign.store.troubles import Unavailable, code_of, damaged, explained, not_a_campaign
from hexmap.refusal import Refusal

_WAIT_FOR_WRITERS = 5
"""Seconds in which whoever holds the file commits nothing. A queue that is moving is waited for six times as long."""
_BETWEEN_TRIES = 0.005
_PRAGMAS = (
    "synchronous = FULL",
    # On macOS a plain fsync stops at the drive's cache.
    "fullfsync = ON",
    # Otherwise a removed destination's password would linger in the file's free space.
    "secure_delete = ON",
    # Campaigns are passed from one organiser to the next.
    "trusted_schema = OFF",
    f"journal_size_limit = {8 << 20}",
)


def has_log(path: Path) -> bool:
    """Whether a write-ahead log beside the file may hold commits that the file itself lacks."""
    try:
        return Path(f"{path.resolve()}-wal").stat().st_size > 0
    except FileNotFoundError:
        return False


class CampaignFile:
    """One connection, which threads take in turn. Other processes may have the file open too."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._depth = 0
        self._failure: Refusal | None = None
        self._frozen: tuple[int, Unavailable] | None = None
        """For a file that can only be read: when it was last changed, and why it cannot be written."""
        if not create and not path.is_file():
            problem = "is a folder" if path.is_dir() else "does not exist"
            raise Refusal(f"{path} {problem}. Name a campaign file, or start one with hexmarch new.")
        with self._explained():
            self.db = _connect(path, "mode=rwc") if create else self._open()
        try:
            with self._explained():
                if create:
                    self.db.enable_wal()
                    with self.writing():
                        schema.create_tables(self.db)
                self._check_format()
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
        with self._lock, self._explained():
            if not self._depth:
                self._thaw(to_write=False)
                self.db.execute("BEGIN")
            with self._transaction():
                yield self.db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """All of the writes inside, or none. Taking the write lock first keeps two writers from deadlocking.

        The wait is here and not in SQLite, so that other threads can read meanwhile.
        """
        began = moved = time.monotonic()
        seen = None
        while True:
            with self._lock, self._explained():
                now = time.monotonic()
                last_try = now - moved >= _WAIT_FOR_WRITERS or now - began >= 6 * _WAIT_FOR_WRITERS
                if self._depth or self._begin_writing(last_try):
                    with self._transaction():
                        yield self.db
                    return
                if (version := self.db.execute("PRAGMA data_version").fetchone()) != seen:
                    moved, seen = now, version
            time.sleep(_BETWEEN_TRIES)

    def meta(self, name: str) -> str | None:
        with self.reading() as db:
            row = db.execute("select value from meta where name = ?", [name]).fetchone()
        return str(row[0]) if row else None

    def set_meta(self, name: str, value: str) -> None:
        with self.writing() as db:
            db.table("meta").insert({"name": name, "value": value}, replace=True)

    def copy_to(self, target: Path) -> None:
        """All that is committed, also while others write. A connection of its own keeps this one free meanwhile."""
        with self._explained(), closing(_connect(self.path, "immutable=1" if self._frozen else "mode=rw")) as source:
            try:
                with closing(_connect(target, "mode=rwc")) as copy:
                    source.conn.backup(copy.conn)
            except sqlite3.OperationalError as error:
                raise Unavailable(
                    f"{self.path} could not be copied ({error}), and is unchanged. "
                    "Check that the copy's folder can be written to, and that its disk has room."
                ) from error

    def _open(self) -> Database:
        """Even reading makes two files beside the campaign. Where it cannot, the file is read as it lies."""
        changed = self.path.stat().st_mtime_ns
        try:
            # SQLite would open it anyway, and leave read-only files behind that block writing ever after.
            if not os.access(self.path, os.W_OK) and not has_log(self.path):
                error = sqlite3.OperationalError("read-only")
                error.sqlite_errorcode = sqlite3.SQLITE_READONLY
                raise error
            db, self._frozen = _connect(self.path, "mode=rw"), None
        except sqlite3.OperationalError as error:
            why = explained(self.path, error)
            if not isinstance(why, Unavailable) or code_of(error) == sqlite3.SQLITE_BUSY or has_log(self.path):
                raise
            db, self._frozen = _connect(self.path, "immutable=1"), (changed, why)
        return db

    def _thaw(self, *, to_write: bool) -> None:
        """A file that is read as it lies is opened again once someone else writes to it, or we want to."""
        if self._frozen and (to_write or has_log(self.path) or self.path.stat().st_mtime_ns != self._frozen[0]):
            old, self.db = self.db, self._open()
            old.close()
        if self._frozen and to_write:
            raise self._frozen[1]

    def _begin_writing(self, last_try: bool) -> bool:
        self._thaw(to_write=True)
        self.db.execute("PRAGMA busy_timeout = 0")
        try:
            self.db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if last_try or code_of(error) != sqlite3.SQLITE_BUSY:
                raise
        finally:
            self.db.execute(f"PRAGMA busy_timeout = {_WAIT_FOR_WRITERS * 1000:.0f}")
        return self.db.conn.in_transaction

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        """After a full disk SQLite may have dropped one statement or all, so carrying on would store half a command."""
        self._depth += 1
        try:
            if self._failure:
                raise self._failure
            yield
            if self._failure:
                raise self._failure
            if self._depth == 1:
                self.db.conn.commit()
        finally:
            self._depth -= 1
            if not self._depth:
                self._failure = None
                self.db.conn.rollback()

    def _check_format(self) -> None:
        if self.db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
            raise not_a_campaign(self.path)
        found = self.db.execute("PRAGMA user_version").fetchone()[0]
        if found > schema.FORMAT:
            raise Refusal(
                f"{self.path} was saved by a newer Hexmarch (format {found}; this one reads up to {schema.FORMAT}). "
                "Upgrade Hexmarch to open it."
            )
        if found < min(schema.MIGRATIONS, default=schema.FORMAT):
            raise not_a_campaign(self.path)
        # SQLite notices whole pages that are missing, but fills out a short last one with zeros. A disk that filled
        # as the log was folded back leaves one too, and then the log still has the page.
        if self.path.stat().st_size % self.db.execute("PRAGMA page_size").fetchone()[0] and not has_log(self.path):
            raise Refusal(f"{self.path} is damaged: its end is cut off. Copy it again, or restore it from a backup.")
        if found < schema.FORMAT:
            self._migrate()

    def _migrate(self) -> None:
        with self.writing() as db:
            # Asked again under the write lock, or the second of two programs would replace the spare with a new file.
            if (found := db.execute("PRAGMA user_version").fetchone()[0]) < schema.FORMAT:
                spare = self.path.with_name(f"{self.path.name}.format-{found}.bak")
                draft = spare.with_name(f".{spare.name}.unfinished")
                try:
                    draft.unlink(missing_ok=True)
                    self.copy_to(draft)
                    draft.replace(spare)
                finally:
                    draft.unlink(missing_ok=True)
                for step in range(found, schema.FORMAT):
                    schema.MIGRATIONS[step](db)
                db.execute(f"PRAGMA user_version = {schema.FORMAT}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if (refusal := explained(self.path, error)) is None:
                raise
            if self._depth:
                self._failure = refusal
            raise refusal from error


def _connect(path: Path, how: str) -> Database:
    uri = f"{path.absolute().as_uri()}?{how}"
    connection = sqlite3.connect(uri, timeout=_WAIT_FOR_WRITERS, check_same_thread=False, uri=True)
    with ExitStack() as failing:
        failing.callback(connection.close)
        try:
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}").close()
        except UnicodeDecodeError as error:
            raise damaged(path, "its list of tables cannot be read") from error
        db = Database(connection, execute_plugins=False)
        failing.pop_all()
    return db
