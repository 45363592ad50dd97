"""Rebuilds the log's index on PostgreSQL, which never joins the pages that packing thins out."""

import logging
from contextlib import closing

from .postgres_connection import REBUILD_LOCK, PostgresConnection
from .sql import Sql

logger = logging.getLogger(__name__)

LONGEST_REBUILD_SECONDS = 6 * 60 * 60
# A row needs about 50 bytes, so rebuilds are rare. A packed game keeps one row, and wastes no more.
_MOST_BYTES_PER_ROW = 700
_LEAST_BYTES = 1 << 20


def is_sparse(sql: Sql) -> bool:
    [(size, rows)] = sql.rows(
        "SELECT pg_relation_size('entries_pkey'), reltuples FROM pg_class"
        " WHERE oid = 'entries'::regclass"
    )
    # The count is -1 until the table's first vacuum.
    return bool(rows >= 0 and size > max(_LEAST_BYTES, rows * _MOST_BYTES_PER_ROW))


def rebuild(sql: PostgresConnection) -> None:
    """Moves go on meanwhile. It closes the connection, whose lock keeps other nodes from it."""
    with closing(sql):
        [(is_ours,)] = sql.rows("SELECT pg_try_advisory_lock(?)", REBUILD_LOCK)
        if not (is_ours and is_sparse(sql)):
            return
        sql.execute(f"SET statement_timeout = '{LONGEST_REBUILD_SECONDS}s'")
        for left_by_a_crash in ("entries_pkey_ccnew", "entries_pkey_ccold"):
            sql.execute(f"DROP INDEX CONCURRENTLY IF EXISTS {left_by_a_crash}")
        sql.execute("REINDEX INDEX CONCURRENTLY entries_pkey")
        logger.info("rebuilt the log's index")
