"""A player's sessions, seen as the devices that hold them."""

from collections.abc import Sequence
from typing import NamedTuple

from ..storage.sql import Sql, marks


class DeviceRow(NamedTuple):
    """A session, with the device that holds it."""

    token_hash: str
    device: str | None
    created_at: int
    seen_at: int


def of_player(sql: Sql, player_id: str, own_hash: str, limit: int) -> tuple[list[DeviceRow], int]:
    """The caller's own and then those seen last, with how many there are in all."""
    rows = sql.rows(
        "SELECT token_hash, device, created_at, coalesce(seen_at, created_at) AS seen,"
        " count(*) OVER () FROM sessions WHERE player_id = ?"
        " ORDER BY token_hash = ? DESC, seen DESC LIMIT ?",
        player_id,
        own_hash,
        limit,
    )
    return [DeviceRow(*row[:-1]) for row in rows], rows[0][-1] if rows else 0


def mark_seen(sql: Sql, token_hash: str, device: str | None, now: int) -> None:
    statement = "UPDATE sessions SET device = ?, seen_at = ? WHERE token_hash = ?"
    sql.execute(statement, device, now, token_hash)


def end_others(sql: Sql, player_id: str, own_hash: str) -> list[str]:
    """Returns the hashes ended. A transfer code goes too, since one of them may have made it."""
    sql.execute("DELETE FROM transfers WHERE player_id = ?", player_id)
    others = "FROM sessions WHERE player_id = ? AND token_hash <> ?"
    rows = sql.rows(f"DELETE {others} RETURNING token_hash", player_id, own_hash)
    return [token_hash for (token_hash,) in rows]


def end_one(sql: Sql, player_id: str, hash_start: str, own_hash: str) -> list[str]:
    """As `end_others`, for the one session whose hash begins so. It may be the caller's own."""
    rows = sql.rows(
        "DELETE FROM sessions WHERE player_id = ? AND substr(token_hash, 1, ?) = ?"
        " RETURNING token_hash",
        *(player_id, len(hash_start), hash_start),
    )
    ended = [token_hash for (token_hash,) in rows]
    if ended and own_hash not in ended:
        sql.execute("DELETE FROM transfers WHERE player_id = ?", player_id)
    return ended


def ended_among(sql: Sql, hashes: Sequence[str]) -> set[str]:
    query = f"SELECT token_hash FROM sessions WHERE token_hash IN ({marks(hashes)})"
    return set(hashes) - {token_hash for (token_hash,) in sql.rows(query, *hashes)}
