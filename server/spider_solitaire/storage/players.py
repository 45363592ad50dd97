"""Players, their sessions, and the codes that carry them to another device."""

from collections.abc import Sequence
from typing import NamedTuple

from .erasure import PLAYER_IN_VIEW
from .sql import Sql, columns, marks


class PlayerRow(NamedTuple):
    id: str
    name: str
    bot: bool
    created_at: int
    seen_at: int


_SELECT = f"SELECT {columns(PlayerRow, 'players')} FROM players"


def create(sql: Sql, player: PlayerRow, token_hash: str | None = None) -> None:
    """A computer racer has no token, so nobody can sign in as it."""
    sql.insert("players", player)
    if token_hash is not None:
        _add_session(sql, player.id, token_hash, player.created_at)


def by_token(sql: Sql, token_hash: str) -> PlayerRow | None:
    row = sql.row(
        f"{_SELECT} JOIN sessions ON player_id = players.id"
        f" WHERE token_hash = ? AND {PLAYER_IN_VIEW}",
        token_hash,
    )
    return PlayerRow(*row) if row else None


def by_ids(sql: Sql, ids: Sequence[str]) -> list[PlayerRow]:
    rows = sql.rows(f"{_SELECT} WHERE id IN ({marks(ids)}) AND {PLAYER_IN_VIEW}", *ids)
    return [PlayerRow(*row) for row in rows]


def rename(sql: Sql, player_id: str, name: str) -> None:
    sql.execute("UPDATE players SET name = ? WHERE id = ?", name, player_id)


def mark_seen(sql: Sql, player_id: str, now: int) -> None:
    sql.execute("UPDATE players SET seen_at = ? WHERE id = ?", now, player_id)


def offer_transfer(sql: Sql, player_id: str, code_hash: str, expires_at: int) -> None:
    """A new code replaces the player's earlier one."""
    sql.execute(
        "INSERT INTO transfers (player_id, code_hash, expires_at) VALUES (?, ?, ?)"
        " ON CONFLICT (player_id)"
        " DO UPDATE SET code_hash = excluded.code_hash, expires_at = excluded.expires_at",
        player_id,
        code_hash,
        expires_at,
    )


def redeem_transfer(sql: Sql, code_hash: str, token_hash: str, now: int) -> PlayerRow | None:
    offer = sql.row(
        "SELECT player_id FROM transfers WHERE code_hash = ? AND expires_at > ?", code_hash, now
    )
    # Of two devices that try at once, only one deletes the row.
    if offer is None or not sql.execute("DELETE FROM transfers WHERE code_hash = ?", code_hash):
        return None
    _add_session(sql, offer[0], token_hash, now)
    return by_token(sql, token_hash)


def _add_session(sql: Sql, player_id: str, token_hash: str, now: int) -> None:
    sql.execute(
        "INSERT INTO sessions (token_hash, player_id, created_at) VALUES (?, ?, ?)",
        token_hash,
        player_id,
        now,
    )
