"""Durable state, in SQLite or PostgreSQL.

A query is a plain function of a connection, written once for both databases and kept beside
the service that uses it. `Store.read` and `Store.write` run it off the event loop.
"""

from pathlib import Path

from .bus import Bus, EventsMissed
from .sql import BrokenConstraint, CannotOpenStore, Conflict, Sql, StoreUnavailable
from .sqlite import SqliteStore
from .store import Store

__all__ = [
    "BrokenConstraint",
    "Bus",
    "CannotOpenStore",
    "Conflict",
    "EventsMissed",
    "Sql",
    "Store",
    "StoreUnavailable",
    "is_postgres",
    "open_store",
]


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


def open_store(location: str) -> Store:
    """Open and migrate the store at a file's path or a postgresql:// URL."""
    if is_postgres(location):
        from .postgres import PostgresStore  # the driver costs a lone server time and memory

        return PostgresStore(location)
    if "://" in location:
        scheme = location.partition("://")[0]
        raise CannotOpenStore(f"a store is a file's path or a postgresql:// URL, not {scheme}://")
    return SqliteStore(Path(location).expanduser())
