"""Challenges and their boards. The challenger's win is a row of the board like any other."""

from typing import NamedTuple

from ...contests.ranked_board import RankedBoard
from ...games import queries as game_queries
from ...games.queries import GameRow
from ...storage.erasure import GAME_IN_VIEW
from ...storage.sql import Bookmark, Sql, columns

# A game's id opens its cards and moves, so a cursor must not name one.
BOARD = RankedBoard("challenge_results", ("challenge_id",), tiebreak="player_id")


class ChallengeRow(NamedTuple):
    """A challenge, and the won game that it was made from."""

    id: str
    created_at: int
    game: GameRow


def create(sql: Sql, challenge: ChallengeRow, ghost: str, time_ms: int, moves: int) -> None:
    """Raises `Conflict` if the game has one already."""
    game = challenge.game
    sql.execute(
        "INSERT INTO challenges (id, game_id, created_at, ghost) VALUES (?, ?, ?, ?)",
        *(challenge.id, game.id, challenge.created_at, ghost),
    )
    _add_result(sql, challenge.id, game, challenge.created_at)
    BOARD.rank_win(sql, game.id, time_ms, moves)


def load(sql: Sql, challenge_id: str) -> ChallengeRow | None:
    row = sql.row(
        f"SELECT challenges.created_at, {columns(GameRow, 'games')} FROM challenges"
        f" JOIN games ON games.id = game_id WHERE challenges.id = ? AND {GAME_IN_VIEW}",
        challenge_id,
    )
    return ChallengeRow(challenge_id, row[0], GameRow(*row[1:])) if row else None


def ghost(sql: Sql, challenge_id: str) -> str | None:
    row = sql.row(
        "SELECT ghost FROM challenges JOIN games ON games.id = game_id"
        f" WHERE challenges.id = ? AND {GAME_IN_VIEW}",
        challenge_id,
    )
    return row[0] if row else None


def begin_attempt(sql: Sql, challenge_id: str, game: GameRow) -> None:
    """Raises `Conflict` if the player is on the board already."""
    game_queries.create(sql, game, is_dealt=False)
    _add_result(sql, challenge_id, game, game.created_at)


def _add_result(sql: Sql, challenge_id: str, game: GameRow, now: int) -> None:
    sql.execute(
        "INSERT INTO challenge_results (challenge_id, player_id, game_id, taken_at)"
        " VALUES (?, ?, ?, ?)",
        *(challenge_id, game.owner_id, game.id, now),
    )


def is_under_way(sql: Sql, game_id: str) -> bool:
    return sql.row("SELECT 1 FROM games WHERE id = ? AND outcome IS NULL", game_id) is not None


def of_player(sql: Sql, player_id: str, below: Bookmark, limit: int) -> list[Bookmark]:
    """When each was made or taken, and its id: the latest first."""
    return sql.rows(
        "SELECT taken_at, challenges.id FROM challenge_results AS results"
        " JOIN challenges ON challenges.id = results.challenge_id"
        " JOIN games ON games.id = challenges.game_id"
        f" WHERE player_id = ? AND (taken_at, results.challenge_id) < (?, ?) AND {GAME_IN_VIEW}"
        " ORDER BY taken_at DESC, results.challenge_id DESC LIMIT ?",
        *(player_id, *below, limit),
    )
