"""Durable state, in SQLite or PostgreSQL.

A query is a plain function of a connection, written once for both databases and kept beside
the service that uses it. `Store.read` and `Store.write` run it off the event loop.
"""

from importlib import import_module
from pathlib import Path

from .backup_folder import BackupFolder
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
    "require_postgres_driver",
]


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


def require_postgres_driver() -> None:
    try:
        import_module("psycopg")
    except ImportError as error:
        raise CannotOpenStore(
            "PostgreSQL needs psycopg and, where that has no binary package, the system's libpq"
        ) from error


def open_store(location: str, broker_url: str = "", *, back_up: bool = False) -> Store:
    """Open and migrate the store at a file's path or a postgresql:// URL.

    With `back_up`, a file is copied before a migration changes it.
    """
    if is_postgres(location):
        require_postgres_driver()
        from .postgres import PostgresStore  # the driver costs a lone server time and memory

        return PostgresStore(location, broker_url)
    if broker_url:
        raise CannotOpenStore("SPIDER_BUS is for several nodes, which need a postgresql:// store")
    if "://" in location:
        scheme = location.partition("://")[0]
        raise CannotOpenStore(f"a store is a file's path or a postgresql:// URL, not {scheme}://")
    path = Path(location).expanduser()
    return SqliteStore(path, BackupFolder(path).make_before_upgrade if back_up else None)
