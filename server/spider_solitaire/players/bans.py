"""What a ban means for a query. `features/moderation` makes and lifts bans."""

from ..protocol.errors import Refusal
from ..storage.sql import Sql


def not_banned(column: str) -> str:
    """A condition for any public list, given its column of players' ids."""
    return f"NOT EXISTS (SELECT 1 FROM players AS whose WHERE whose.id = {column} AND whose.banned)"


def is_banned(sql: Sql, player_id: str) -> bool:
    return sql.row("SELECT 1 FROM players WHERE id = ? AND banned", player_id) is not None


def require_not_banned(sql: Sql, player_id: str) -> None:
    if is_banned(sql, player_id):
        detail = "A moderator has banned you from contests and public lists. You can play alone."
        raise Refusal("forbidden", detail, reason="banned")
