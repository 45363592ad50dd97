"""Listed games."""

from ...games.public_lists import kept_off_refusal
from ...games.queries import SUMMARY_COLUMNS, WITH_LAST_ENTRY, Summary, note_activity, summary_of
from ...players.bans import not_banned
from ...storage.erasure import GAME_IN_VIEW
from ...storage.sql import Bookmark, Sql


def set_listed(sql: Sql, game_id: str, listed: bool, now: int) -> None:
    allowed = "AND NOT kept_off" if listed else ""
    changed = sql.execute(f"UPDATE games SET listed = ? WHERE id = ? {allowed}", listed, game_id)
    if listed and not changed:
        raise kept_off_refusal()
    note_activity(sql, game_id, now)


def listed(sql: Sql, active_since: int, below: Bookmark, limit: int) -> list[Summary]:
    rows = sql.rows(
        f"SELECT {SUMMARY_COLUMNS}, NULL, created_at FROM games {WITH_LAST_ENTRY}"
        f" WHERE listed AND outcome IS NULL AND {GAME_IN_VIEW} AND (created_at, id) < (?, ?)"
        f" AND {not_banned('games.owner_id')}"
        " AND active_at > ? ORDER BY created_at DESC, id DESC LIMIT ?",
        *below,
        active_since,
        limit,
    )
    return [summary_of(row) for row in rows]
