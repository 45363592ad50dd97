"""Gives one player's games to another."""

from ...storage import packing
from ...storage.sql import Sql


def merge_games(sql: Sql, source: str, target: str) -> None:
    seated = "SELECT game_id FROM seats WHERE player_id = ?"
    # Only on a shared board do rights and names follow from the log, so only that is rewritten.
    shared = (
        f"{seated} AND EXISTS (SELECT 1 FROM seats AS other"
        " WHERE other.game_id = seats.game_id AND other.player_id <> seats.player_id)"
    )
    packing.replace_player(sql, source, target, shared, source)
    sql.execute(
        "UPDATE games SET owner_id = ? WHERE owner_id = ? AND NOT EXISTS (SELECT 1 FROM racers"
        " WHERE racers.race_id = games.race_id AND player_id = games.owner_id)",
        *(target, source),
    )
    sql.execute(
        f"UPDATE seats SET player_id = ? WHERE player_id = ? AND game_id NOT IN ({seated})"
        " AND game_id NOT IN (SELECT id FROM games WHERE owner_id = ?)",
        *(target, source, target, source),
    )
    sql.execute(
        "INSERT INTO assists (player_id, lineage) SELECT ?, lineage FROM assists"
        " WHERE player_id = ? ON CONFLICT DO NOTHING",
        target,
        source,
    )
