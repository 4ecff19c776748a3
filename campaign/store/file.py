"""Opening, creating, copying and closing a campaign file, and its transactions."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

from campaign.store import schema
from campaign.store.drafts import whole_file
from campaign.store.signature import has_log, log_of
from campaign.store.troubles import Unavailable, code_of, damaged, explained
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


def in_use(path: Path) -> bool:
    """Whether any program has the file open, even a file that is too damaged to be opened again."""
    if not (path.exists() and log_of(path).exists()):
        return False
    try:
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        return code_of(error) == sqlite3.SQLITE_BUSY
    return False


class CampaignFile:
    """One connection, which threads take in turn. Other processes may have the file open too."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path, self._place = path, path.absolute()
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
        self._identity = _identity(path)
        try:
            with self._explained():
                if create:
                    self.db.enable_wal()
                    with self.writing():
                        schema.create_tables(self.db)
                schema.check_file(path, self.db)
                # A copy that VACUUM INTO made has lost the mode. One that cannot be changed now can still be read.
                if not self._frozen:
                    with suppress(sqlite3.OperationalError):
                        self.db.enable_wal()
                if schema.format_of(path, self.db) < schema.FORMAT:
                    self._migrate()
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

        The wait is here and not in SQLite, so that other threads can read meanwhile. It may be nested in another
        write, but not in a read, whose moment another process may since have left behind.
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

    def text(self, sql: str, *values: object) -> str | None:
        """The one value that a query finds, if it finds any."""
        with self.reading() as db:
            row = db.execute(sql, values).fetchone()
        return str(row[0]) if row else None

    def meta(self, name: schema.Meta) -> str | None:
        return self.text("select value from meta where name = ?", name)

    def set_meta(self, name: schema.Meta, value: str) -> None:
        with self.writing() as db:
            db.execute("replace into meta (name, value) values (?, ?)", [name, value])

    def fold_log(self) -> None:
        """Make the one file whole while it stays open, unless that means waiting for another program."""
        with self._lock, self._explained():
            if has_log(self._place) and not (self._depth or self._frozen or self._moved()):
                with self._without_waiting():
                    self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").close()

    def copy_to(self, target: Path) -> None:
        """All that is committed, also while others write. A connection of its own keeps this one free meanwhile."""
        with self._explained(), ExitStack() as held:
            if self._moved():
                source = held.enter_context(self.reading())
            else:
                source = held.enter_context(_connect(self._place, "immutable=1" if self._frozen else "mode=rw"))
            try:
                with _connect(target, "mode=rwc") as copy:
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
        if not self._frozen or not self.path.exists():
            return
        if to_write or has_log(self.path) or self.path.stat().st_mtime_ns != self._frozen[0]:
            old, self.db = self.db, self._open()
            old.close()
            self._identity = _identity(self.path)
        if self._frozen and to_write:
            raise self._frozen[1]

    def _begin_writing(self, last_try: bool) -> bool:
        self._thaw(to_write=True)
        if self._moved():
            # SQLite would go on writing to a log that nothing will read again, and say that all was well.
            raise Unavailable(
                f"{self.path} was moved, replaced or deleted while Hexmarch had it open, so nothing was changed. "
                "Put it back, or download a backup from the desk's Settings before you stop Hexmarch."
            )
        try:
            with self._without_waiting():
                self.db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if last_try or code_of(error) != sqlite3.SQLITE_BUSY:
                raise
        return self.db.conn.in_transaction

    @contextmanager
    def _without_waiting(self) -> Iterator[None]:
        self.db.execute("PRAGMA busy_timeout = 0")
        try:
            yield
        finally:
            self.db.execute(f"PRAGMA busy_timeout = {_WAIT_FOR_WRITERS * 1000:.0f}")

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        """After a full disk SQLite may have dropped one statement or all, so carrying on would store half a command."""
        self._depth += 1
        try:
            if self._failure:
                raise self._failure
            if self._depth == 1:
                # A newer Hexmarch may have upgraded the file since this one opened it.
                schema.format_of(self.path, self.db)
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

    def _migrate(self) -> None:
        with self.writing() as db:
            # Asked again under the write lock, or the second of two programs would replace the spare with a new file.
            if (found := schema.format_of(self.path, db)) < schema.FORMAT:
                with whole_file(self.path.with_name(f"{self.path.name}.format-{found}.bak"), force=True) as spare:
                    self.copy_to(spare)
                schema.migrate(db, found)

    def _moved(self) -> bool:
        return _identity(self._place) != self._identity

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


def _identity(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
