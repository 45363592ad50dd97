"""Copies a SQLite store into PostgreSQL, wholly or not at all."""

from contextlib import closing
from pathlib import Path

from .backup_folder import BackupFolder
from .migrations import migrate
from .postgres import read_url, require_unicode
from .postgres_connection import PostgresConnection
from .sql import BrokenConstraint, CannotOpenStore, Conflict, StoreUnavailable
from .sqlite import SqliteConnection, lock_out_other_servers, open_existing, upgrade


def copy_to_postgres(path: Path, url: str, *, back_up: bool = False) -> dict[str, int]:
    """Returns how many rows each table got. `back_up` is as for `open_store`."""
    conninfo, name = read_url(url)
    open_existing(path).close()
    try:
        # A server that went on using the file would acknowledge moves that the copy lacks.
        with (
            closing(lock_out_other_servers(path)),
            closing(SqliteConnection(path)) as source,
            closing(PostgresConnection(conninfo, check_pooler=True)) as target,
        ):
            require_unicode(target, name)
            migrate(target, name)
            upgrade(source, str(path), BackupFolder(path).make_before_upgrade if back_up else None)
            target.execute("SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0")
            with target.transaction():
                target.lock_schema()  # a node that starts meanwhile waits for the copy
                _require_unused(target, name)
                counts = _copy_tables(source, target)
                # The copy names its own cookie, so that it can run beside its source.
                target.execute("DELETE FROM meta WHERE name = 'store_id'")
                target.execute(f"ANALYZE {', '.join(counts)}")
            return counts
    except (StoreUnavailable, Conflict, BrokenConstraint) as error:
        raise CannotOpenStore(f"cannot copy {path} to {name} ({error})") from error


def _require_unused(target: PostgresConnection, name: str) -> None:
    if target.row("SELECT 1 FROM players LIMIT 1"):
        raise CannotOpenStore(f"{name} has players already; copy into an empty database")
    if target.has_running_nodes():
        raise CannotOpenStore(f"a server is using {name}; stop it first")


def _copy_tables(source: SqliteConnection, target: PostgresConnection) -> dict[str, int]:
    # In the order in which they were made, so each comes after those that it refers to.
    made = source.rows("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid")
    tables = [table for (table,) in made if table in target.tables()]
    target.execute(f"TRUNCATE {', '.join(tables)}")  # of what a node left by merely starting
    counts = {}
    for table in tables:
        fields = [field for (field,) in source.rows("SELECT name FROM pragma_table_info(?)", table)]
        rows = source.stream(f"SELECT {', '.join(fields)} FROM {table}")
        # What the triggers would write is among the rows that are copied.
        target.execute(f"ALTER TABLE {table} DISABLE TRIGGER USER")
        counts[table] = target.load(table, fields, rows)
        target.execute(f"ALTER TABLE {table} ENABLE TRIGGER USER")
    return counts
