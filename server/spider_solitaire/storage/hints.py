"""The hints that were taken in a game."""

from .games import GameRow
from .sql import Sql


def count(sql: Sql, game_id: str, version: int) -> None:
    """Asking again with no command in between is the same hint."""
    sql.execute(
        "UPDATE games SET hints = coalesce(hints, 0) + 1, hinted_version = ?"
        " WHERE id = ? AND outcome IS NULL AND hinted_version < ?",
        version,
        game_id,
        version,
    )


def mark_attempt(sql: Sql, player_id: str, asked_about: GameRow) -> None:
    """Mark the player's unfinished daily attempt, if it has the same cards as this game."""
    sql.execute(
        "UPDATE daily_attempts SET hinted = TRUE WHERE NOT hinted AND game_id IN"
        " (SELECT id FROM games WHERE owner_id = ? AND lineage = ? AND ranked AND outcome IS NULL)",
        player_id,
        asked_about.lineage,
    )


def taken(sql: Sql, game_id: str) -> int | None:
    row = sql.row("SELECT hints FROM games WHERE id = ?", game_id)
    return row[0] if row else None
