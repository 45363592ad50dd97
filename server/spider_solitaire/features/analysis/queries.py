"""Who has asked the solver about which cards."""

from ...storage.sql import Sql


def mark_assisted(sql: Sql, player_id: str, lineage: str) -> list[str]:
    """Remember that a player asked the solver. Returns their unfinished games on that layout."""
    sql.execute(
        "INSERT INTO assists (player_id, lineage) VALUES (?, ?) ON CONFLICT DO NOTHING",
        player_id,
        lineage,
    )
    rows = sql.rows(
        "SELECT id FROM games WHERE owner_id = ? AND lineage = ? AND outcome IS NULL",
        player_id,
        lineage,
    )
    return [game_id for (game_id,) in rows]
