"""Which rows have been abandoned. Each rule is one condition, checked again when deleting."""

from typing import NamedTuple

from ...storage import erasure
from ...storage.sql import Sql


class Rule(NamedTuple):
    """Which rows of a table count as abandoned."""

    table: str  # it has the columns `id` and `created_at`
    condition: str  # every `?` in it is the moment before which things count as old


_LAST_ENTRY_AT = (
    "coalesce((SELECT at FROM entries WHERE game_id = games.id ORDER BY version DESC LIMIT 1),"
    " games.created_at)"
)
_HAS_SESSION = "EXISTS (SELECT 1 FROM sessions WHERE sessions.player_id = players.id)"

# A position that somebody typed in, imported or forked is their work even before the first move.
UNPLAYED_DEALS = Rule(
    "games",
    "created_at < ? AND kind = 'deal'"
    " AND NOT EXISTS (SELECT 1 FROM invitations WHERE game_id = games.id)"
    " AND NOT EXISTS (SELECT 1 FROM entries WHERE game_id = games.id)",
)
# Its owner is seated last.
BROKEN_OFF_IMPORTS = Rule(
    "games", "created_at < ? AND NOT EXISTS (SELECT 1 FROM seats WHERE game_id = games.id)"
)
# A computer racer has no session, and its boards go with it.
PLAYERS_WITH_NOTHING = Rule(
    "players",
    "seen_at < ? AND NOT EXISTS (SELECT 1 FROM racers WHERE player_id = players.id)"
    f" AND NOT ({_HAS_SESSION} AND (EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)"
    " OR EXISTS (SELECT 1 FROM stats WHERE player_id = players.id)))",
)

UNFINISHED_GAMES = Rule("games", f"created_at < ? AND outcome IS NULL AND {_LAST_ENTRY_AT} < ?")
# A board that friends still play on keeps its owner.
ABSENT_PLAYERS = Rule(
    "players",
    f"seen_at < ? AND {_HAS_SESSION} AND NOT EXISTS (SELECT 1 FROM seats"
    " JOIN games ON games.id = seats.game_id"
    f" WHERE seats.player_id = players.id AND {_LAST_ENTRY_AT} >= ?)",
)


def examine(sql: Sql, rule: Rule, before: int, after_id: str, limit: int) -> list[tuple[str, bool]]:
    """The next rows in the order of their ids, each with whether the rule takes it."""
    return sql.rows(
        f"SELECT id, CASE WHEN {rule.condition} THEN TRUE ELSE FALSE END FROM {rule.table}"
        " WHERE id > ? ORDER BY id LIMIT ?",
        *_moments(rule, before),
        after_id,
        limit,
    )


def delete(sql: Sql, rule: Rule, before: int, row_id: str) -> bool:
    """False if it has come back into use. A player or a game is left for the eraser."""
    # Changes nothing, but checks the rule under the row's lock.
    claim = f"UPDATE {rule.table} SET created_at = created_at WHERE id = ? AND {rule.condition}"
    if not sql.execute(claim, row_id, *_moments(rule, before)):
        return False
    if rule.table == "players":
        erasure.hide_player(sql, row_id)
    elif rule.table == "games":
        erasure.hide_game(sql, row_id)
    else:
        sql.execute(f"DELETE FROM {rule.table} WHERE id = ?", row_id)
    return True


def _moments(rule: Rule, before: int) -> list[int]:
    return [before] * rule.condition.count("?")
