"""Gives one player's games, statistics and results to another."""

from . import players, stats
from .sql import Sql


def has_games(sql: Sql, player_id: str) -> bool:
    """A deal that was only looked at is nothing to keep."""
    query = "SELECT 1 FROM seats WHERE player_id = ? AND played_at IS NOT NULL LIMIT 1"
    return sql.row(query, player_id) is not None


def is_racing(sql: Sql, player_id: str) -> bool:
    query = (
        "SELECT 1 FROM games JOIN races ON races.id = race_id"
        " WHERE owner_id = ? AND NOT races.finished LIMIT 1"
    )
    return sql.row(query, player_id) is not None


def merge(sql: Sql, source: str, target: str) -> None:
    """What `source` keeps afterwards is only its seat and board in a race that both were in."""
    # Two merges of one player take turns, so that the second finds nothing left to count.
    players.lock(sql, sorted([source, target]))
    _merge_races(sql, source, target)
    _merge_games(sql, source, target)
    _merge_daily_attempts(sql, source, target)
    _merge_stats(sql, source, target)
    sql.execute(
        "INSERT INTO assists (player_id, lineage) SELECT ?, lineage FROM assists"
        " WHERE player_id = ? ON CONFLICT DO NOTHING",
        target,
        source,
    )


def _merge_races(sql: Sql, source: str, target: str) -> None:
    raced = "SELECT race_id FROM racers WHERE player_id = ?"
    movable = f"finished AND id IN ({raced}) AND id NOT IN ({raced})"
    # An id is random and long, so wherever a document has it, it means that player.
    sql.execute(
        f"UPDATE races SET document = replace(document, ?, ?) WHERE {movable}",
        *(source, target) * 2,
    )
    sql.execute(
        "UPDATE racers SET player_id = ? WHERE player_id = ?"
        f" AND race_id IN (SELECT id FROM races WHERE {movable})",
        *(target, source, source, target),
    )


def _merge_games(sql: Sql, source: str, target: str) -> None:
    seated = "SELECT game_id FROM seats WHERE player_id = ?"
    # Only on a shared board do rights and names follow from the log, so only that is rewritten.
    sql.execute(
        f"UPDATE entries SET player_id = ? WHERE player_id = ? AND game_id IN ({seated}"
        " AND EXISTS (SELECT 1 FROM seats AS other"
        "  WHERE other.game_id = seats.game_id AND other.player_id <> seats.player_id))",
        *(target, source, source),
    )
    sql.execute(
        "UPDATE games SET owner_id = ? WHERE owner_id = ? AND NOT EXISTS (SELECT 1 FROM racers"
        " WHERE racers.race_id = games.race_id AND player_id = games.owner_id)",
        *(target, source),
    )
    sql.execute(
        f"UPDATE seats SET player_id = ? WHERE player_id = ? AND game_id NOT IN ({seated})"
        " AND game_id NOT IN (SELECT id FROM games WHERE owner_id = ?)",
        *(target, source, target, source),
    )


def _merge_daily_attempts(sql: Sql, source: str, target: str) -> None:
    """Of two attempts at one deal the earlier stands, so a second try gains nothing."""
    clashes = sql.rows(
        "SELECT one.game_id, its.created_at, other.game_id, others.created_at"
        " FROM daily_attempts AS one JOIN daily_attempts AS other USING (day, suits)"
        " JOIN games AS its ON its.id = one.game_id"
        " JOIN games AS others ON others.id = other.game_id"
        " WHERE one.player_id = ? AND other.player_id = ?",
        *(source, target),
    )
    for one, one_began, other, other_began in clashes:
        later = one if one_began >= other_began else other
        sql.execute("DELETE FROM daily_attempts WHERE game_id = ?", later)
    sql.execute("UPDATE daily_attempts SET player_id = ? WHERE player_id = ?", target, source)


def _merge_stats(sql: Sql, source: str, target: str) -> None:
    """Counts add up and the better records stand. Streaks are never joined."""
    own = {row.suits: row for row in stats.of_player(sql, target)}
    for row in stats.of_player(sql, source):
        if (kept := own.get(row.suits)) is None:
            statement = "UPDATE stats SET player_id = ? WHERE player_id = ? AND suits = ?"
            sql.execute(statement, target, source, row.suits)
            continue
        sql.execute(
            "UPDATE stats SET played = played + ?, won = won + ?, best_time_ms = ?,"
            " fewest_moves = ?, best_streak = ? WHERE player_id = ? AND suits = ?",
            row.played,
            row.won,
            _least(row.best_time_ms, kept.best_time_ms),
            _least(row.fewest_moves, kept.fewest_moves),
            max(row.best_streak, kept.best_streak),
            target,
            row.suits,
        )
    sql.execute("DELETE FROM stats WHERE player_id = ?", source)


def _least(*records: int | None) -> int | None:
    return min((record for record in records if record is not None), default=None)
