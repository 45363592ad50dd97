"""Adds games to the statistics, each change in the transaction of its log entry and so once."""

from typing import NamedTuple

from ...storage.log import Entry
from ...storage.sql import Sql, columns, marks
from .. import queries
from ..queries import GameRow
from . import hint_queries

_OWN_ROW = "player_id = ? AND suits = ?"


class Result(NamedTuple):
    """What a game did for its owner's statistics."""

    counted: bool
    new_best_time: bool
    new_fewest_moves: bool
    clean: bool


def result(sql: Sql, game_id: str) -> Result:
    row = sql.row(f"SELECT {columns(Result, 'games')} FROM games WHERE id = ?", game_id)
    return Result(*row) if row else Result(False, False, False, False)


def count_played(sql: Sql, game: GameRow) -> None:
    """Beginning a game while the last one is not won ends the streak."""
    sql.execute("UPDATE games SET counted = TRUE WHERE id = ?", game.id)
    if _counted_branches(sql, game):
        return
    sql.execute(
        "INSERT INTO stats (player_id, suits, played, open_game_id) VALUES (?, ?, 1, ?)"
        " ON CONFLICT (player_id, suits) DO UPDATE SET played = stats.played + 1,"
        " current_streak ="
        "  CASE WHEN stats.open_game_id IS NULL THEN stats.current_streak ELSE 0 END,"
        " clean_streak = CASE WHEN stats.open_game_id IS NULL THEN stats.clean_streak ELSE 0 END,"
        " open_game_id = excluded.open_game_id",
        game.owner_id,
        game.suits,
        game.id,
    )


def uncount(sql: Sql, game: GameRow) -> None:
    """A board that becomes shared leaves the statistics."""
    was_counted = sql.execute("UPDATE games SET counted = FALSE WHERE id = ? AND counted", game.id)
    if was_counted and not _counted_branches(sql, game):
        sql.execute(
            "UPDATE stats SET played = played - 1, open_game_id = nullif(open_game_id, ?)"
            f" WHERE {_OWN_ROW}",
            game.id,
            game.owner_id,
            game.suits,
        )


def count_given_up(sql: Sql, game: GameRow) -> None:
    sql.execute(
        f"UPDATE stats SET current_streak = 0, clean_streak = 0"
        f" WHERE {_OWN_ROW} AND open_game_id = ?",
        game.owner_id,
        game.suits,
        game.id,
    )


def count_won(sql: Sql, game: GameRow, last: Entry, undos: int) -> None:
    if not result(sql, game.id).counted:
        return
    own = (game.owner_id, game.suits)
    # Locks the row against a win on another node.
    sql.execute(f"UPDATE stats SET won = won WHERE {_OWN_ROW}", *own)
    is_assisted = queries.is_assisted(sql, game.owner_id, game.lineage)
    is_clean = not (undos or is_assisted) and hint_queries.taken(sql, game.id) == 0
    branches = _counted_branches(sql, game)
    if "won" not in branches.values():
        ids = [game.id, *branches]
        sql.execute(
            "UPDATE stats SET won = won + 1, current_streak = current_streak + 1,"
            " best_streak = CASE WHEN current_streak < best_streak"
            "  THEN best_streak ELSE current_streak + 1 END,"
            f" open_game_id = CASE WHEN open_game_id NOT IN ({marks(ids)}) THEN open_game_id END"
            f" WHERE {_OWN_ROW}",
            *ids,
            *own,
        )
        _count_cleanness(sql, game, is_clean)
    if is_assisted:
        return

    def beats(record: str, value: int) -> bool:
        better = f"{_OWN_ROW} AND ({record} IS NULL OR {record} > ?)"
        return sql.execute(f"UPDATE stats SET {record} = ? WHERE {better}", value, *own, value) > 0

    sql.execute(
        "UPDATE games SET new_best_time = ?, new_fewest_moves = ? WHERE id = ?",
        beats("best_time_ms", last.elapsed_ms),
        beats("fewest_moves", last.moves),
        game.id,
    )


def _count_cleanness(sql: Sql, game: GameRow, is_clean: bool) -> None:
    change = "clean_streak = 0"
    if is_clean:
        sql.execute("UPDATE games SET clean = TRUE WHERE id = ?", game.id)
        change = (
            "clean_wins = clean_wins + 1, clean_streak = clean_streak + 1, best_clean_streak ="
            " CASE WHEN clean_streak < best_clean_streak"
            " THEN best_clean_streak ELSE clean_streak + 1 END"
        )
    sql.execute(f"UPDATE stats SET {change} WHERE {_OWN_ROW}", game.owner_id, game.suits)


def _counted_branches(sql: Sql, game: GameRow) -> dict[str, str | None]:
    """The outcome of each other line of one game. Together they are played once and won once."""
    rows = sql.rows(
        "SELECT id, outcome FROM games WHERE owner_id = ? AND lineage = ?"
        " AND coalesce(branch_of, id) = ? AND id <> ? AND counted",
        game.owner_id,
        game.lineage,
        game.branch_of or game.id,
        game.id,
    )
    return dict(rows)
