"""The coach's stored work, and the games that wait for their accuracy."""

from typing import NamedTuple

from ...storage.sql import Sql, columns


class CoachedGame(NamedTuple):
    """What is stored of the coach's work on a game."""

    calibration: str
    game_version: int  # the last command's, when the rest was written
    percent_done: int
    accuracy: int | None  # null until every move is weighed, and for a game with no move
    findings: str


def load(sql: Sql, game_id: str) -> CoachedGame | None:
    wanted = columns(CoachedGame, "coached_games")
    row = sql.row(f"SELECT {wanted} FROM coached_games WHERE game_id = ?", game_id)
    return CoachedGame(*row) if row else None


def percent_done(sql: Sql, game_id: str, calibration: str, game_version: int) -> int:
    row = sql.row(
        "SELECT percent_done FROM coached_games"
        " WHERE game_id = ? AND calibration = ? AND game_version = ?",
        game_id,
        calibration,
        game_version,
    )
    return int(row[0]) if row else 0


def claim(sql: Sql, game_id: str, milliseconds: int) -> CoachedGame | None:
    """Reserve the next piece of work on a game. None while somebody else has it."""
    sql.execute("INSERT INTO coached_games (game_id) VALUES (?) ON CONFLICT DO NOTHING", game_id)
    is_mine = sql.execute(
        f"UPDATE coached_games SET busy_until = {sql.now_ms} + ?"
        f" WHERE game_id = ? AND busy_until < {sql.now_ms}",
        milliseconds,
        game_id,
    )
    return load(sql, game_id) if is_mine else None


def release(sql: Sql, game_id: str, work: CoachedGame) -> None:
    fields = ", ".join(f"{field} = ?" for field in CoachedGame._fields)
    statement = f"UPDATE coached_games SET {fields}, busy_until = 0 WHERE game_id = ?"
    sql.execute(statement, *work, game_id)


def enqueue(sql: Sql, game_id: str, now: int) -> None:
    """Not a bot's game: a bot can play faster than the workers can rate."""
    sql.execute(
        "INSERT INTO coach_queue (game_id, queued_at) SELECT games.id, ? FROM games"
        " JOIN players ON players.id = owner_id WHERE games.id = ? AND NOT bot"
        " ON CONFLICT (game_id) DO UPDATE SET queued_at = excluded.queued_at",
        now,
        game_id,
    )


def enqueue_game_before(sql: Sql, player_id: str, game_id: str, now: int) -> None:
    """The unfinished game that a player has left for this one."""
    row = sql.row(
        "SELECT game_id, (SELECT outcome FROM games WHERE id = game_id) FROM seats"
        " WHERE player_id = ? AND played_at IS NOT NULL AND game_id <> ?"
        " ORDER BY played_at DESC LIMIT 1",
        player_id,
        game_id,
    )
    if row is not None and row[1] is None:
        enqueue(sql, row[0], now)


def first_in_queue(sql: Sql) -> str | None:
    row = sql.row("SELECT game_id FROM coach_queue ORDER BY queued_at LIMIT 1")
    return row[0] if row else None


def dequeue(sql: Sql, game_id: str, queued_at: int) -> None:
    """A game that was queued again while it was being rated stays."""
    sql.execute("DELETE FROM coach_queue WHERE game_id = ? AND queued_at = ?", game_id, queued_at)


def postpone(sql: Sql, game_id: str, now: int) -> None:
    sql.execute("UPDATE coach_queue SET queued_at = ? WHERE game_id = ?", now, game_id)
