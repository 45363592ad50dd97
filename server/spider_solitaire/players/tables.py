"""What becomes of the rows that make up a player."""

from ..storage.lifecycle import TableRules, has_row_in
from ..storage.sql import Sql
from . import statistics


def can_return(column: str) -> str:
    """An SQL condition: somebody can still sign in as the player whose id is in this column."""
    return (
        f"(EXISTS (SELECT 1 FROM sessions WHERE sessions.player_id = {column})"
        f" OR EXISTS (SELECT 1 FROM recovery_keys WHERE recovery_keys.player_id = {column}))"
    )


def _forget_name(sql: Sql, player_id: str) -> None:
    """The row itself goes last, with everything that still refers to it."""
    sql.execute("UPDATE players SET name = '', removed_name = NULL WHERE id = ?", player_id)


TABLES = (
    TableRules("players", erase=_forget_name, merge="dropped"),
    TableRules("sessions", erase="at_once", merge="dropped"),
    TableRules("transfers", erase="at_once", merge="dropped"),
    # Whoever saved a key means to come back.
    TableRules(
        "recovery_keys", erase="at_once", merge="dropped", keeps_player=has_row_in("recovery_keys")
    ),
    TableRules(
        "stats",
        erase="at_once",
        merge=statistics.merge,
        keeps_player=f"{has_row_in('stats')} AND {can_return('players.id')}",
    ),
    # `statistics.merge` moves these where it moves a whole row of `stats`.
    TableRules("stat_events", erase="at_once", merge="dropped"),
)
