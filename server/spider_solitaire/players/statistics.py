"""A player's statistics. `games/writing/counting.py` adds each game to them."""

from typing import NamedTuple

from ..storage.sql import Sql, columns


class StatsRow(NamedTuple):
    """One player's figures at one suit count."""

    suits: int
    played: int
    won: int
    best_time_ms: int | None
    fewest_moves: int | None
    current_streak: int
    best_streak: int
    clean_wins: int
    clean_streak: int
    best_clean_streak: int


def of_player(sql: Sql, player_id: str) -> list[StatsRow]:
    query = f"SELECT {columns(StatsRow, 'stats')} FROM stats WHERE player_id = ?"
    return [StatsRow(*row) for row in sql.rows(query, player_id)]


def merge(sql: Sql, source: str, target: str) -> None:
    """Counts add up and the better records are kept. Streaks are never joined."""
    own = {row.suits: row for row in of_player(sql, target)}
    for row in of_player(sql, source):
        if (kept := own.get(row.suits)) is None:
            statement = "UPDATE stats SET player_id = ? WHERE player_id = ? AND suits = ?"
            sql.execute(statement, target, source, row.suits)
            continue
        sql.execute(
            "UPDATE stats SET played = played + ?, won = won + ?, best_time_ms = ?,"
            " fewest_moves = ?, best_streak = ?, clean_wins = clean_wins + ?,"
            " best_clean_streak = ? WHERE player_id = ? AND suits = ?",
            row.played,
            row.won,
            _least(row.best_time_ms, kept.best_time_ms),
            _least(row.fewest_moves, kept.fewest_moves),
            max(row.best_streak, kept.best_streak),
            row.clean_wins,
            max(row.best_clean_streak, kept.best_clean_streak),
            target,
            row.suits,
        )
    sql.execute("DELETE FROM stats WHERE player_id = ?", source)


def _least(*records: int | None) -> int | None:
    return min((record for record in records if record is not None), default=None)
