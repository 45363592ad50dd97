"""The coach's stored work."""

from typing import NamedTuple

from ...games.writing.commits import no_such_game
from ...storage.erasure import GAME_IN_VIEW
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
    if sql.row(f"SELECT 1 FROM games WHERE id = ? AND {GAME_IN_VIEW}", game_id) is None:
        raise no_such_game()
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
