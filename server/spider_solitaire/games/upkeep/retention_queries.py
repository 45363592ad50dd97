"""Which rows have been abandoned. Each rule is one condition, checked again when deleting."""

from ...storage import erasure
from ...storage.lifecycle import Abandoned, Lifecycle
from ...storage.sql import Sql

_LAST_ENTRY_AT = (
    "coalesce((SELECT at FROM entries WHERE game_id = games.id ORDER BY version DESC LIMIT 1),"
    " games.created_at)"
)
_IS_COMPUTER = "EXISTS (SELECT 1 FROM games WHERE owner_id = players.id AND computer IS NOT NULL)"

# An import seats its owner last, so a game with no seat was never stored whole.
BROKEN_OFF_IMPORTS = Abandoned(
    "games", "created_at < ? AND NOT EXISTS (SELECT 1 FROM seats WHERE game_id = games.id)"
)
UNFINISHED_GAMES = Abandoned(
    "games", f"created_at < ? AND outcome IS NULL AND {_LAST_ENTRY_AT} < ?"
)
# A board that friends still play on keeps its owner. A computer racer stays as long as its race.
ABSENT_PLAYERS = Abandoned(
    "players",
    f"seen_at < ? AND NOT {_IS_COMPUTER} AND NOT EXISTS (SELECT 1 FROM seats"
    " JOIN games ON games.id = seats.game_id"
    f" WHERE seats.player_id = players.id AND {_LAST_ENTRY_AT} >= ?)",
)


def unplayed_deals(lifecycle: Lifecycle) -> Abandoned:
    """A position that somebody typed in, imported or forked is their work even with no move."""
    return Abandoned(
        "games",
        f"created_at < ? AND kind = 'deal' AND NOT {lifecycle.any_of('keeps_game')}"
        " AND NOT EXISTS (SELECT 1 FROM entries WHERE game_id = games.id)",
    )


def players_with_nothing(lifecycle: Lifecycle) -> Abandoned:
    return Abandoned("players", f"seen_at < ? AND NOT {lifecycle.any_of('keeps_player')}")


def examine(
    sql: Sql, rule: Abandoned, before: int, after_id: str, limit: int
) -> list[tuple[str, bool]]:
    """The next rows in the order of their ids, each with whether the rule takes it."""
    return sql.rows(
        f"SELECT id, CASE WHEN {rule.condition} THEN TRUE ELSE FALSE END FROM {rule.table}"
        " WHERE id > ? ORDER BY id LIMIT ?",
        *_moments(rule, before),
        after_id,
        limit,
    )


def claim(sql: Sql, rule: Abandoned, before: int, row_id: str) -> bool:
    """Lock the row and check the rule again. Returns False if it has come back into use."""
    lock = f"UPDATE {rule.table} SET created_at = created_at WHERE id = ? AND {rule.condition}"
    return sql.execute(lock, row_id, *_moments(rule, before)) > 0


def delete(sql: Sql, lifecycle: Lifecycle, rule: Abandoned, before: int, row_id: str) -> bool:
    """For any row but a player's. A game is only hidden, and left for the eraser."""
    if not claim(sql, rule, before, row_id):
        return False
    if rule.table == "games":
        erasure.hide_game(sql, lifecycle, row_id)
    else:
        sql.execute(f"DELETE FROM {rule.table} WHERE id = ?", row_id)
    return True


def _moments(rule: Abandoned, before: int) -> list[int]:
    return [before] * rule.condition.count("?")
