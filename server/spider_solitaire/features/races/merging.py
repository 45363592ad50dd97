"""Gives one player's finished races to another."""

from ...protocol.errors import Refusal
from ...storage.sql import Sql


def merge_races(sql: Sql, source: str, target: str) -> None:
    """`source` keeps only its seat in a race that both were in."""
    if _is_racing(sql, source):
        raise Refusal("race_running", "Wait for your race to end, or do not merge.")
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


def _is_racing(sql: Sql, player_id: str) -> bool:
    query = (
        "SELECT 1 FROM games JOIN races ON races.id = race_id"
        " WHERE owner_id = ? AND NOT races.finished LIMIT 1"
    )
    return sql.row(query, player_id) is not None
