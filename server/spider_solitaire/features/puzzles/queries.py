"""Attempts at puzzles, and the puzzles' ratings."""

from collections.abc import Sequence

from ...players import queries as player_queries
from ...players import ratings
from ...players.bans import is_banned
from ...players.skill import Skill
from ...protocol.errors import Refusal
from ...protocol.players import Player
from ...storage.erasure import PLAYER_IN_VIEW
from ...storage.sql import Sql, marks
from .collection import Entry

# A puzzle's first rating is a fair guess, so it is trusted more than a new player's.
_FIRST_DEVIATION = 150.0


def all_ratings(sql: Sql) -> dict[str, float]:
    """By id. A puzzle that nobody has tried is left out."""
    return dict(sql.rows("SELECT puzzle_id, rating FROM puzzle_ratings"))


def ratings_of(sql: Sql, ids: Sequence[str]) -> dict[str, float]:
    query = f"SELECT puzzle_id, rating FROM puzzle_ratings WHERE puzzle_id IN ({marks(ids)})"
    return dict(sql.rows(query, *ids)) if ids else {}


def tried(sql: Sql, player_id: str, among: Sequence[str] | None = None) -> set[str]:
    query = "SELECT puzzle_id FROM puzzle_attempts WHERE player_id = ?"
    if among is not None:
        query += f" AND puzzle_id IN ({marks(among)})"
    return {puzzle_id for (puzzle_id,) in sql.rows(query, player_id, *(among or ()))}


def record_attempt(
    sql: Sql, player: Player, entry: Entry, solved: bool, now: int
) -> tuple[int, int | None]:
    """The player's rating afterwards, and what the attempt added: None unless it is the first."""
    player_queries.lock(sql, [player.id])
    if not sql.row(f"SELECT 1 FROM players WHERE id = ? AND {PLAYER_IN_VIEW}", player.id):
        raise Refusal("unauthenticated", "This player has been deleted.")
    if not sql.execute(
        "INSERT INTO puzzle_attempts (player_id, puzzle_id, solved) VALUES (?, ?, ?)"
        " ON CONFLICT DO NOTHING",
        player.id,
        entry.id,
        solved,
    ):
        return ratings.standing_of(sql, player.id, ratings.PUZZLES).shown().rating, None

    # This changes no rating, but it locks the row, so that two players' attempts take turns.
    [row] = sql.rows(
        "INSERT INTO puzzle_ratings (puzzle_id, rating, deviation) VALUES (?, ?, ?)"
        " ON CONFLICT (puzzle_id) DO UPDATE SET rating = puzzle_ratings.rating"
        " RETURNING rating, deviation",
        entry.id,
        float(entry.first_rating),
        _FIRST_DEVIATION,
    )
    places = [1, 2] if solved else [2, 1]
    own, puzzle = ratings.record_result(sql, ratings.PUZZLES, [player.id, Skill(*row)], places, now)
    # A program solves everything, and would make the puzzles look easy to people.
    if not (player.bot or is_banned(sql, player.id)):
        statement = "UPDATE puzzle_ratings SET rating = ?, deviation = ? WHERE puzzle_id = ?"
        sql.execute(statement, *puzzle.after, entry.id)
    return round(own.after.rating), own.points


def merge_attempts(sql: Sql, source: str, target: str) -> None:
    sql.execute(
        "INSERT INTO puzzle_attempts (player_id, puzzle_id, solved)"
        " SELECT ?, puzzle_id, solved FROM puzzle_attempts WHERE player_id = ?"
        " ON CONFLICT DO NOTHING",
        target,
        source,
    )
