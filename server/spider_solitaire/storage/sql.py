"""The little that the queries need from a database. Both SQLite and PostgreSQL provide it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

Row: TypeAlias = tuple[Any, ...]
# Lists run from the newest down; a page starts below this time and id.
Bookmark: TypeAlias = tuple[int, str]


class CannotOpenStore(Exception):
    """The store cannot be used. The message is one line, for the operator."""


class StoreUnavailable(Exception):
    """The store failed or did not answer. A write may still have been committed."""


class Conflict(Exception):
    """Somebody else wrote first. Nothing was changed."""


class BrokenConstraint(Exception):
    """A write named a row that is gone, or broke the schema otherwise. A retry cannot help."""


class Sql(ABC):
    """One connection, used by one thread. Statements mark their parameters with `?`."""

    begin_statement = "BEGIN"
    # What follows CREATE TABLE to store rows in the order of their key.
    clustered = ""
    text_type = "TEXT"
    # An expression for the database's own time, in epoch milliseconds.
    now_ms: str
    # A trigger's statement that raises `Conflict` if the condition in its braces holds.
    conflict_if: str

    @abstractmethod
    def execute(self, statement: str, *parameters: object) -> int:
        """Run a statement and count the rows that it changed."""

    @abstractmethod
    def rows(self, query: str, *parameters: object) -> list[Row]: ...

    @abstractmethod
    def tables(self) -> set[str]: ...

    @abstractmethod
    def lock_schema(self) -> None:
        """Keep other nodes from migrating until this transaction ends."""

    @abstractmethod
    def create_trigger(self, name: str, event: str, condition: str, statements: str) -> None:
        """Run `statements` after each row of an event, such as "DELETE ON games"."""

    @abstractmethod
    def abort(self) -> None:
        """From any thread: make a statement that waits for the network fail at once."""

    @abstractmethod
    def close(self) -> None: ...

    def row(self, query: str, *parameters: object) -> Row | None:
        rows = self.rows(query, *parameters)
        return rows[0] if rows else None

    def insert(self, table: str, *records: NamedTuple) -> None:
        """Insert, in one statement, records whose fields are named after the table's columns."""
        statement = _insertion(table, records[0]._fields, len(records))
        self.execute(statement, *chain.from_iterable(records))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.execute(self.begin_statement)
        try:
            yield
            self.execute("COMMIT")
        except BaseException:
            # A broken connection has rolled back by itself.
            with suppress(StoreUnavailable):
                self.execute("ROLLBACK")
            raise


@lru_cache(maxsize=256)
def _insertion(table: str, fields: tuple[str, ...], rows: int) -> str:
    values = ", ".join([f"({marks(fields)})"] * rows)
    return f"INSERT INTO {table} ({', '.join(fields)}) VALUES {values}"


def first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0]


def marks(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))


def columns(record: type[NamedTuple], table: str) -> str:
    return ", ".join(f"{table}.{field}" for field in record._fields)
