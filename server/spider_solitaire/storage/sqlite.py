"""SQLite: one file, one server."""

import os
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from .migrations import MIGRATIONS, migrate, schema_version
from .sql import BrokenConstraint, CannotOpenStore, Conflict, Row, Sql, StoreUnavailable
from .store import Store

sqlite3.register_converter("BOOLEAN", lambda stored: stored != b"0")

_KEY_TAKEN = (
    sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY,
    sqlite3.SQLITE_CONSTRAINT_UNIQUE,
    sqlite3.SQLITE_CONSTRAINT_TRIGGER,
)
_INSTRUCTIONS_PER_STEP = 500
# The write-ahead log grows while a backup reads the store, and is cut back to this afterwards.
_LOG_BYTES_KEPT = 64 * 1024 * 1024


def file_uri(path: PurePath) -> str:
    """Not `as_uri`, which makes a Windows network path's server a host. SQLite refuses those."""
    return f"file:{quote(os.fsencode(path), safe='')}"


class SqliteConnection(Sql):
    """A connection to a SQLite file."""

    begin_statement = "BEGIN IMMEDIATE"
    clustered = "WITHOUT ROWID"
    now_ms = "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)"
    conflict_if = "SELECT RAISE(ABORT, 'the key is taken') WHERE {}"

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        try:
            self._connection = sqlite3.connect(
                file_uri(path.resolve()) + ("?mode=ro" if read_only else ""),
                uri=True,
                isolation_level=None,
                detect_types=sqlite3.PARSE_DECLTYPES,
                cached_statements=512,
                check_same_thread=False,  # only to let the store close it
            )
        except sqlite3.Error as error:
            raise StoreUnavailable(str(error)) from error
        self.execute("PRAGMA foreign_keys = ON")
        self.execute("PRAGMA synchronous = FULL")
        self.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
        self.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES_KEPT}")

    def execute(self, statement: str, *parameters: object) -> int:
        try:
            return self._connection.execute(statement, parameters).rowcount
        except sqlite3.IntegrityError as error:
            failure = Conflict if error.sqlite_errorcode in _KEY_TAKEN else BrokenConstraint
            raise failure(str(error)) from error
        except sqlite3.DatabaseError as error:
            raise StoreUnavailable(str(error)) from error

    def rows(self, query: str, *parameters: object) -> list[Row]:
        try:
            return self._connection.execute(query, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            raise StoreUnavailable(str(error)) from error

    def stream(self, query: str) -> Iterator[Row]:
        try:
            yield from self._connection.execute(query)
        except sqlite3.DatabaseError as error:
            raise StoreUnavailable(str(error)) from error

    def interrupt_when(self, should_stop: Callable[[], bool]) -> None:
        """It is asked again and again while a long statement runs."""
        self._connection.set_progress_handler(should_stop, _INSTRUCTIONS_PER_STEP)

    def tables(self) -> set[str]:
        return {name for (name,) in self.rows("SELECT name FROM sqlite_master WHERE type='table'")}

    def lock_schema(self) -> None:
        """`BEGIN IMMEDIATE` has locked the whole file already."""

    def create_trigger(self, name: str, event: str, condition: str, statements: str) -> None:
        self.execute(
            f"CREATE TRIGGER {name} AFTER {event} WHEN {condition} BEGIN {statements}; END"
        )

    def abort(self) -> None:
        """There is no network, and a wait for the disk cannot be broken off."""

    def close(self) -> None:
        self._connection.close()


class SqliteStore(Store):
    """A SQLite file, locked against other servers. `before_upgrade` gets its schema version."""

    def __init__(self, path: Path, before_upgrade: Callable[[int], None] | None = None) -> None:
        super().__init__(name=str(path), readers=2)
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists():
                # Read-only first, so that a store which we refuse is left exactly as it was.
                with closing(SqliteConnection(path, read_only=True)) as sql:
                    schema_version(sql, self.name)
            with ExitStack() as on_failure:
                self._lock = on_failure.enter_context(closing(lock_out_other_servers(path)))
                _keep_private(path)
                with closing(self.connect()) as sql:
                    sql.rows("PRAGMA journal_mode = WAL")
                    upgrade(sql, self.name, before_upgrade)
                on_failure.pop_all()
        except (OSError, sqlite3.Error, StoreUnavailable) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise _unwritable(path, cause) from error

    def connect(self) -> Sql:
        return SqliteConnection(self.path)

    async def close(self) -> None:
        await super().close()
        self._lock.close()


def upgrade(sql: Sql, name: str, before_upgrade: Callable[[int], None] | None) -> None:
    """Migrate a store that this process has locked."""
    if before_upgrade and 0 < (version := schema_version(sql, name)) < len(MIGRATIONS):
        before_upgrade(version)
    migrate(sql, name)


def open_existing(path: Path, name: str | None = None) -> SqliteConnection:
    """For reading only. Refuses anything but a store that this release understands."""
    name = name or str(path)
    if not path.is_file():
        raise CannotOpenStore(f"there is no store at {name}")
    try:
        with closing(SqliteConnection(path, read_only=True)) as sql:
            if not schema_version(sql, name):
                raise CannotOpenStore(f"{name} is empty")
        return SqliteConnection(path, read_only=True)
    except StoreUnavailable as error:
        raise CannotOpenStore(f"cannot read {name} ({error})") from error


def lock_out_other_servers(path: Path) -> sqlite3.Connection:
    """SQLite's own locking works on every system, and dies with the process."""
    lock = None
    try:
        lock = sqlite3.connect(f"{path.resolve()}.lock", isolation_level=None, timeout=0.5)
        lock.execute("PRAGMA journal_mode = MEMORY")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if lock is not None:
            lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise _unwritable(path, error) from error
        raise CannotOpenStore(f"another server is using {path}; stop it first") from error
    return lock


def _keep_private(path: Path) -> None:
    """A store holds every hidden card. SQLite gives its side files the mode of the main one."""
    if not path.exists():
        path.touch(mode=0o600)
    for suffix in ("", "-wal", "-shm"):
        file = Path(f"{path.resolve()}{suffix}")
        with suppress(OSError):  # it is absent, or another user's
            file.chmod(file.stat().st_mode & ~stat.S_IRWXO)


def _unwritable(path: Path, cause: object) -> CannotOpenStore:
    return CannotOpenStore(f"cannot write the store {path} ({cause}); choose another with --store")
