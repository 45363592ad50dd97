"""One connection to PostgreSQL, which another thread can break off."""

import socket
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

import psycopg

from .sql import BrokenConstraint, Conflict, Row, Sql, StoreUnavailable, first_line

# An advisory lock that every running node shares, which tells a starting one that others run.
RUNNING_LOCK = 0x5350_0001
_SCHEMA_LOCK = RUNNING_LOCK + 1
REBUILD_LOCK = RUNNING_LOCK + 2
_SET_UP_SECONDS = 5
# A frozen node must not keep its locks, and no statement may wait for one for long. The rest
# undoes settings of the database's own that would break our promises.
_SESSION_SETTINGS = """
SET idle_in_transaction_session_timeout = '3s';
SET statement_timeout = '8s';
SET default_transaction_isolation = 'read committed';
SELECT set_config('synchronous_commit', 'on', FALSE)
WHERE current_setting('synchronous_commit') = 'off'
"""


@contextmanager
def _translated_errors() -> Iterator[None]:
    # Only the first line: the later ones quote the row.
    try:
        yield
    except psycopg.errors.UniqueViolation as error:
        raise Conflict(first_line(error)) from error
    except psycopg.IntegrityError as error:
        raise BrokenConstraint(first_line(error)) from error
    except psycopg.Error as error:
        raise StoreUnavailable(first_line(error)) from error


class PostgresConnection(Sql):
    """A connection to PostgreSQL."""

    # Sorts as SQLite does, and no upgrade of the system's locales can corrupt an index.
    text_type = 'TEXT COLLATE "C"'
    now_ms = "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)"
    conflict_if = "IF {} THEN RAISE unique_violation; END IF"

    def __init__(self, conninfo: str, *, check_pooler: bool = False) -> None:
        with _translated_errors():
            self._connection = psycopg.connect(conninfo, autocommit=True)
        # A handle of our own: the driver may close its one at any time, and the number be reused.
        self._socket = socket.socket(fileno=socket.dup(self._connection.fileno()))
        self._closing = threading.Lock()
        deadline = threading.Timer(_SET_UP_SECONDS, self.abort)
        deadline.start()
        try:
            if check_pooler:  # first, or the settings would stay behind in the pool
                self._require_own_session(conninfo)
            self.execute(_SESSION_SETTINGS)
        except StoreUnavailable:
            self.close()
            raise
        finally:
            deadline.cancel()

    def _require_own_session(self, conninfo: str) -> None:
        """Settings, locks and LISTEN belong to a session, which some poolers pass around.

        Such a pooler gives itself away when a second client asks: that client gets our session,
        or keeps another one busy so that we are moved.
        """
        ask = "SELECT pg_backend_pid()"
        mine = self.row(ask)
        if mine == (self._connection.info.backend_pid,):  # a pooler makes this number up
            return
        with _translated_errors(), psycopg.connect(conninfo) as other:  # it opens a transaction
            if other.execute(ask).fetchone() == mine or self.row(ask) != mine:
                raise StoreUnavailable(
                    "it is behind a pooler in transaction mode; use session mode, or connect "
                    "to PostgreSQL itself"
                )

    def _run(self, statement: str, parameters: tuple[object, ...]) -> psycopg.Cursor[Row]:
        with _translated_errors():
            return self._connection.execute(statement.replace("?", "%s"), parameters or None)

    def execute(self, statement: str, *parameters: object) -> int:
        return self._run(statement, parameters).rowcount

    def rows(self, query: str, *parameters: object) -> list[Row]:
        return self._run(query, parameters).fetchall()

    def load(self, table: str, fields: Sequence[str], rows: Iterable[Row]) -> int:
        """Fill a table in bulk, and count the rows."""
        statement = f"COPY {table} ({', '.join(fields)}) FROM STDIN"
        cursor = self._connection.cursor()
        with _translated_errors(), cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)
        return cursor.rowcount

    def tables(self) -> set[str]:
        rows = self.rows("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        return {name for (name,) in rows}

    def lock_schema(self) -> None:
        self.execute("SET LOCAL statement_timeout = 0")
        self.execute("SELECT pg_advisory_xact_lock(?)", _SCHEMA_LOCK)

    def create_trigger(self, name: str, event: str, condition: str, statements: str) -> None:
        self.execute(
            f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql"
            f" AS $$ BEGIN {statements}; RETURN NULL; END $$"
        )
        self.execute(
            f"CREATE TRIGGER {name} AFTER {event} FOR EACH ROW WHEN ({condition})"
            f" EXECUTE FUNCTION {name}()"
        )

    def has_running_nodes(self) -> bool:
        query = (
            "SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database"
            " WHERE locktype = 'advisory' AND objid = ? AND datname = current_database()"
        )
        return self.row(query, RUNNING_LOCK) is not None

    def identity(self) -> str:
        """The same by whatever address the database is reached, and another in a restored dump."""
        [(server, database)] = self.rows(
            "SELECT system_identifier, oid FROM pg_control_system(), pg_database"
            " WHERE datname = current_database()"
        )
        return f"{server}.{database}"

    def server_start_time(self) -> str:
        [(seconds,)] = self.rows("SELECT extract(epoch FROM pg_postmaster_start_time())")
        return str(seconds)

    def notifications(self, seconds: float) -> Iterator[str]:
        with _translated_errors():
            for notice in self._connection.notifies(timeout=seconds):
                yield notice.payload

    def abort(self) -> None:
        with self._closing, suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._connection.close()
        with self._closing:
            self._socket.close()
