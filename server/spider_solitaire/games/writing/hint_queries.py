"""The hints that were taken in a game."""

from ...storage.sql import Sql


def count(sql: Sql, game_id: str, version: int) -> None:
    """Asking again with no command in between is the same hint."""
    sql.execute(
        "UPDATE games SET hints = coalesce(hints, 0) + 1, hinted_version = ?"
        " WHERE id = ? AND outcome IS NULL AND hinted_version < ?",
        version,
        game_id,
        version,
    )


def taken(sql: Sql, game_id: str) -> int | None:
    row = sql.row("SELECT hints FROM games WHERE id = ?", game_id)
    return row[0] if row else None


def count_taken_elsewhere(sql: Sql, game_id: str, total: int) -> None:
    """A device's own count only rises, so sending it again changes nothing."""
    sql.execute(
        "UPDATE games SET hints = coalesce(hints, 0) + ? - device_hints, device_hints = ?"
        " WHERE id = ? AND device_hints < ?",
        total,
        total,
        game_id,
        total,
    )
