"""Which node runs which long job, such as a race. A lease that is not renewed passes on."""

from .sql import Sql


def offer(sql: Sql, kind: str, name: str) -> None:
    """Call it in the transaction that creates the job."""
    sql.execute("INSERT INTO leases (kind, name) VALUES (?, ?) ON CONFLICT DO NOTHING", kind, name)


def withdraw(sql: Sql, kind: str, name: str) -> None:
    """Call it in the transaction that finishes the job."""
    sql.execute("DELETE FROM leases WHERE kind = ? AND name = ?", kind, name)


def any_offered(sql: Sql, kind: str) -> bool:
    return sql.row("SELECT 1 FROM leases WHERE kind = ? LIMIT 1", kind) is not None


def renew(sql: Sql, kind: str, node_id: str, milliseconds: int, *, take_all: bool) -> set[str]:
    """Keep this node's leases and take the lapsed ones. Returns the names of all that it holds.

    The time is the database's, so that a node whose clock is wrong cannot hold one for longer.
    """
    sql.execute(
        f"UPDATE leases SET holder = ?, held_until = {sql.now_ms} + ?"
        f" WHERE kind = ? AND (? OR holder = ? OR held_until < {sql.now_ms})",
        node_id,
        milliseconds,
        kind,
        take_all,
        node_id,
    )
    rows = sql.rows("SELECT name FROM leases WHERE kind = ? AND holder = ?", kind, node_id)
    return {name for (name,) in rows}


def release(sql: Sql, kind: str, node_id: str) -> None:
    sql.execute("UPDATE leases SET held_until = 0 WHERE kind = ? AND holder = ?", kind, node_id)
