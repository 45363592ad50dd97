"""Players, their sessions, and the codes and keys that carry them to another device."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from ..storage.erasure import PLAYER_IN_VIEW
from ..storage.sql import Sql, columns, marks


class PlayerRow(NamedTuple):
    """A row of `players`."""

    id: str
    name: str
    bot: bool
    created_at: int
    seen_at: int
    banned: bool = False
    removed_name: str | None = None  # the last one that a moderator reset


_SELECT = f"SELECT {columns(PlayerRow, 'players')} FROM players"


def store_id(sql: Sql) -> int | None:
    """Tells this store's sessions from those of another server on the same host."""
    row = sql.row("SELECT value FROM meta WHERE name = 'store_id'")
    return int(row[0]) if row else None


def choose_store_id(sql: Sql) -> None:
    """The first choice is kept, whichever node made it."""
    sql.execute(
        "INSERT INTO meta (name, value) VALUES ('store_id', ?) ON CONFLICT DO NOTHING",
        secrets.randbits(31),
    )


def create(
    sql: Sql, player: PlayerRow, token_hash: str | None = None, device: str | None = None
) -> None:
    """A computer racer has no token, so nobody can sign in as it."""
    sql.insert("players", player)
    if token_hash is not None:
        add_session(sql, player.id, token_hash, player.created_at, device)


def by_token(sql: Sql, token_hash: str) -> PlayerRow | None:
    return _one(sql, "sessions", "token_hash = ?", token_hash)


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


def by_transfer(sql: Sql, code_hash: str, now: int) -> PlayerRow | None:
    return _one(sql, "transfers", "code_hash = ? AND expires_at > ?", code_hash, now)


def redeem_transfer(
    sql: Sql, code_hash: str, token_hash: str, now: int, device: str | None = None
) -> PlayerRow | None:
    player = by_transfer(sql, code_hash, now)
    # Of two devices that try at once, only one deletes the row.
    if player is None or not sql.execute("DELETE FROM transfers WHERE code_hash = ?", code_hash):
        return None
    add_session(sql, player.id, token_hash, now, device)
    return player


def set_recovery_key(sql: Sql, player_id: str, key_hash: str) -> None:
    sql.execute(
        "INSERT INTO recovery_keys (player_id, key_hash) VALUES (?, ?)"
        " ON CONFLICT (player_id) DO UPDATE SET key_hash = excluded.key_hash",
        player_id,
        key_hash,
    )


def by_recovery_key(sql: Sql, key_hash: str) -> PlayerRow | None:
    return _one(sql, "recovery_keys", "key_hash = ?", key_hash)


def has_recovery_key(sql: Sql, player_id: str) -> bool:
    return sql.row("SELECT 1 FROM recovery_keys WHERE player_id = ?", player_id) is not None


def has_another_way_in(sql: Sql, player_id: str) -> bool:
    """Whether a key or a second device leads to the player, besides the session that is asking."""
    sessions = sql.rows("SELECT 1 FROM sessions WHERE player_id = ? LIMIT 2", player_id)
    return len(sessions) > 1 or has_recovery_key(sql, player_id)


def add_session(sql: Sql, player_id: str, token_hash: str, now: int, device: str | None) -> None:
    sql.execute(
        "INSERT INTO sessions (token_hash, player_id, created_at, device) VALUES (?, ?, ?, ?)",
        token_hash,
        player_id,
        now,
        device,
    )


def lock(sql: Sql, ids: Sequence[str]) -> None:
    for player_id in ids:
        sql.execute("UPDATE players SET seen_at = seen_at WHERE id = ?", player_id)


def _one(sql: Sql, table: str, condition: str, *values: object) -> PlayerRow | None:
    joined = f"{_SELECT} JOIN {table} ON player_id = players.id"
    row = sql.row(f"{joined} WHERE {condition} AND {PLAYER_IN_VIEW}", *values)
    return PlayerRow(*row) if row else None


def has_games(sql: Sql, player_id: str) -> bool:
    """A deal that was only looked at is nothing to keep, but a rating from puzzles is."""
    query = (
        "SELECT 1 FROM seats WHERE player_id = ? AND played_at IS NOT NULL"
        " UNION ALL SELECT 1 FROM ratings WHERE player_id = ? LIMIT 1"
    )
    return sql.row(query, player_id, player_id) is not None
