"""PostgreSQL: any number of nodes, none of which owns a game."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from .migrations import migrate
from .postgres_bus import RUNNING_LOCK, PostgresBus
from .sql import BrokenConstraint, CannotOpenStore, Conflict, Row, Sql, StoreUnavailable, first_line
from .store import Store

_SCHEMA_LOCK = RUNNING_LOCK + 1
# A URL may override these. With them, a host that has vanished is given up in about ten seconds.
_DEFAULTS = {
    "application_name": "spider",
    "connect_timeout": "3",
    "tcp_user_timeout": "8000",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
}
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

    def __init__(self, conninfo: str) -> None:
        with _translated_errors():
            self._connection = psycopg.connect(conninfo, autocommit=True)
            self._connection.execute(_SESSION_SETTINGS)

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

    def has_running_nodes(self) -> bool:
        query = (
            "SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database"
            " WHERE locktype = 'advisory' AND objid = ? AND datname = current_database()"
        )
        return self.row(query, RUNNING_LOCK) is not None

    def close(self) -> None:
        self._connection.close()


class PostgresStore(Store):
    """A PostgreSQL database, which other nodes may share."""

    shared = True

    def __init__(self, url: str) -> None:
        self._conninfo, name = read_url(url)
        super().__init__(name=name, readers=6)
        self.bus = PostgresBus(self._conninfo)
        try:
            with closing(self.connect()) as sql:
                require_unicode(sql, name)
                migrate(sql, name)
                self.opened_alone = not sql.has_running_nodes()
        except StoreUnavailable as error:
            raise CannotOpenStore(f"cannot use the store {name} ({error})") from error

    def connect(self) -> PostgresConnection:
        return PostgresConnection(self._conninfo)


def read_url(url: str) -> tuple[str, str]:
    """What to connect with, and a name for messages that holds no password."""
    # The driver's own complaint would quote the URL, or the part of a password that it misread.
    invalid = CannotOpenStore(
        "the store is not a valid postgresql:// URL; percent-encode any of @ / % in its password"
    )
    try:
        given = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    except psycopg.Error:
        raise invalid from None
    host, port, database = (given.get(part, "") for part in ("host", "port", "dbname"))
    if "@" in host + database or not re.fullmatch("[0-9,]*", port):
        raise invalid
    conninfo = make_conninfo("", **_DEFAULTS | given | {"client_encoding": "UTF8"})
    return conninfo, f"postgresql://{host}{':' if port else ''}{port}/{database}"


def require_unicode(sql: Sql, store_name: str) -> None:
    [(encoding,)] = sql.rows("SHOW server_encoding")
    if encoding not in ("UTF8", "SQL_ASCII"):  # the second keeps whatever bytes it is given
        raise CannotOpenStore(
            f"{store_name} is encoded in {encoding}, which cannot hold every name; "
            "create the database with ENCODING 'UTF8'"
        )
