"""Deleting in two stages: hidden in one short write, and then erased in small steps.

A row in `deletions` hides the player or game with that id, and stays until nothing of it is left.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from . import packing
from .lifecycle import InSteps, Lifecycle
from .sql import Sql, marks

# Conditions for any query that shows a player or a game.
PLAYER_IN_VIEW = "NOT EXISTS (SELECT 1 FROM deletions WHERE deletions.id = players.id)"
GAME_IN_VIEW = (
    "NOT EXISTS (SELECT 1 FROM deletions WHERE deletions.id IN (games.id, games.owner_id))"
)

_ENTRIES_PER_STEP = 2000
# A game's row is in many indexes, so it costs far more than an entry.
_GAMES_PER_STEP = 20
_ROWS_PER_STEP = 100


class Deletion(NamedTuple):
    """A player or a game that is hidden, and has yet to be erased."""

    id: str
    kind: Literal["player", "game"]


def boards_joined(sql: Sql, player_id: str) -> list[str]:
    rows = sql.rows(
        "SELECT game_id FROM seats JOIN games ON games.id = game_id"
        " WHERE player_id = ? AND owner_id <> player_id",
        player_id,
    )
    return [game_id for (game_id,) in rows]


def hide_player(sql: Sql, lifecycle: Lifecycle, player_id: str, joined: Sequence[str] = ()) -> None:
    """`joined` is what `boards_joined` found, which is too long a read to make within a write."""
    _note(sql, Deletion(player_id, "player"))
    for rules in lifecycle:
        if callable(rules.erase):
            rules.erase(sql, player_id)
        elif rules.erase == "at_once":
            sql.execute(f"DELETE FROM {rules.table} WHERE player_id = ?", player_id)
    for game_id in joined:
        sql.execute("DELETE FROM seats WHERE game_id = ? AND player_id = ?", game_id, player_id)


def hide_game(sql: Sql, lifecycle: Lifecycle, game_id: str) -> None:
    _note(sql, Deletion(game_id, "game"))
    for rules in lifecycle:
        if rules.hidden_with_game:
            sql.execute(f"DELETE FROM {rules.table} WHERE game_id = ?", game_id)


def pending(sql: Sql, limit: int) -> list[Deletion]:
    return [Deletion(*row) for row in sql.rows("SELECT id, kind FROM deletions LIMIT ?", limit)]


def erase_some(sql: Sql, lifecycle: Lifecycle, deletion: Deletion) -> bool:
    """Take one step, and say whether it was the last."""
    # Locks the row, so that nodes take their steps in turn.
    if not sql.execute("UPDATE deletions SET kind = kind WHERE id = ?", deletion.id):
        return True
    if deletion.kind == "game":
        finished = _erase_games(sql, "id", deletion.id)
    else:
        has_no_games = _erase_games(sql, "owner_id", deletion.id)
        finished = has_no_games and _erase_player(sql, lifecycle, deletion.id)
    if finished:
        sql.execute("DELETE FROM deletions WHERE id = ?", deletion.id)
    return finished


def _note(sql: Sql, deletion: Deletion) -> None:
    sql.execute("INSERT INTO deletions (id, kind) VALUES (?, ?) ON CONFLICT DO NOTHING", *deletion)


def _erase_games(sql: Sql, column: Literal["id", "owner_id"], value: str) -> bool:
    """True if none is left."""
    found = sql.rows(
        "SELECT id, coalesce((SELECT max(version) FROM entries WHERE game_id = games.id), 0)"
        f" FROM games WHERE {column} = ? LIMIT ?",
        value,
        _GAMES_PER_STEP,
    )
    packing.keep_off(sql, [game_id for game_id, _ in found])
    whole, allowance = [], _ENTRIES_PER_STEP
    for game_id, length in found:
        if length > allowance:
            # From the end, so that a reader who is under way never meets a gap.
            statement = "DELETE FROM entries WHERE game_id = ? AND version > ?"
            sql.execute(statement, game_id, length - allowance)
            break
        whole.append(game_id)
        allowance -= length
    if whole:
        sql.execute(f"DELETE FROM games WHERE id IN ({marks(whole)})", *whole)
    return len(whole) == len(found) < _GAMES_PER_STEP


def _erase_player(sql: Sql, lifecycle: Lifecycle, player_id: str) -> bool:
    """True if nothing of them is left."""
    for rules in lifecycle:
        if not isinstance(rules.erase, InSteps):
            continue
        table, key = rules.table, rules.erase.key
        erased = sql.execute(
            f"DELETE FROM {table} WHERE player_id = ? AND {key} IN"
            f" (SELECT {key} FROM {table} WHERE player_id = ? LIMIT ?)",
            player_id,
            player_id,
            _ROWS_PER_STEP,
        )
        if erased == _ROWS_PER_STEP:
            return False
    sql.execute("DELETE FROM players WHERE id = ?", player_id)
    return True
