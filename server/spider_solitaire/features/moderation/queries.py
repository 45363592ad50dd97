"""Players and games as a moderator sees them, and the log."""

from collections.abc import Sequence
from typing import NamedTuple

from ...games.queries import WITH_LAST_ENTRY
from ...players import queries as player_queries
from ...players.queries import PlayerRow
from ...protocol.errors import Refusal
from ...protocol.moderation import Action
from ...rules import SuitCount
from ...runtime.identifiers import is_id, new_id
from ...runtime.wallclock import now_ms
from ...storage.erasure import GAME_IN_VIEW, PLAYER_IN_VIEW
from ...storage.sql import Bookmark, Sql, columns, marks

# SQLite limits how deep calls may nest.
_MOST_FOLDED_LETTERS = 20


class GameFacts(NamedTuple):
    """A game's result, and what moderators have done to it."""

    id: str
    owner_id: str
    suits: SuitCount
    day: str | None
    time_ms: int
    moves: int
    listed: bool
    kept_off: bool
    struck: bool


class LogRow(NamedTuple):
    """A row of `moderation_log`."""

    id: str
    at: int
    action: Action
    player_id: str | None
    name: str
    game_id: str | None
    race_id: str | None
    note: str | None


def player(sql: Sql, player_id: str, *, lock: bool = False) -> PlayerRow:
    """The lock makes actions on one player take turns, with each other and with a merge."""
    if is_id(player_id):
        if lock:
            player_queries.lock(sql, [player_id])
        if rows := player_queries.by_ids(sql, [player_id]):
            return rows[0]
    raise Refusal("not_found", "There is no such player. They may have deleted their data.")


def games(sql: Sql, ids: Sequence[str]) -> list[GameFacts]:
    query = (
        "SELECT id, owner_id, suits, day, coalesce(elapsed_ms, 0), coalesce(moves, 0),"
        f" listed, kept_off, struck FROM games {WITH_LAST_ENTRY}"
        f" WHERE id IN ({marks(ids)}) AND {GAME_IN_VIEW}"
    )
    return [GameFacts(*row) for row in sql.rows(query, *ids)] if ids else []


def game(sql: Sql, game_id: str) -> GameFacts:
    if is_id(game_id) and (found := games(sql, [game_id])):
        return found[0]
    raise Refusal("not_found", "There is no such game. It may have been deleted.")


def find_players(
    sql: Sql, text: str, only_banned: bool, below: Bookmark, limit: int
) -> list[PlayerRow]:
    """By id, or by a part of the name in any case. The databases fold only Latin letters."""
    name, capitals = "lower(name)", list[str]()
    cased = (each for each in text.lower() if not each.isascii() and len(each.upper()) == 1)
    for letter in list(dict.fromkeys(cased))[:_MOST_FOLDED_LETTERS]:
        name, capitals = f"replace({name}, ?, ?)", [*capitals, letter.upper(), letter]
    part = text.lower().replace("!", "!!").replace("%", "!%").replace("_", "!_")
    rows = sql.rows(
        f"SELECT {columns(PlayerRow, 'players')} FROM players"
        f" WHERE (id = ? OR {name} LIKE ? ESCAPE '!') {'AND banned' if only_banned else ''}"
        f" AND (created_at, id) < (?, ?) AND {PLAYER_IN_VIEW}"
        " ORDER BY created_at DESC, id DESC LIMIT ?",
        *(text, *capitals, f"%{part}%", *below, limit),
    )
    return [PlayerRow(*row) for row in rows]


def set_banned(sql: Sql, player_id: str, banned: bool) -> None:
    sql.execute("UPDATE players SET banned = ? WHERE id = ?", banned, player_id)


def reset_name(sql: Sql, player_id: str, name: str) -> None:
    sql.execute("UPDATE players SET removed_name = name, name = ? WHERE id = ?", name, player_id)


def set_struck(sql: Sql, game_id: str, struck: bool) -> bool:
    """Whether that changed it."""
    statement = "UPDATE games SET struck = ? WHERE id = ? AND struck <> ?"
    return sql.execute(statement, struck, game_id, struck) > 0


def set_kept_off(sql: Sql, game_id: str, kept_off: bool) -> bool:
    """Whether that changed it."""
    statement = "UPDATE games SET kept_off = ?, listed = FALSE WHERE id = ? AND kept_off <> ?"
    return sql.execute(statement, kept_off, game_id, kept_off) > 0


def add_to_log(
    sql: Sql,
    action: Action,
    about: PlayerRow | None,
    note: str | None,
    *,
    game_id: str | None = None,
    race_id: str | None = None,
) -> LogRow:
    # Later than the last, so that the log keeps its order whatever the nodes' clocks say.
    [(last,)] = sql.rows("SELECT coalesce(max(at), 0) FROM moderation_log")
    player_id, name = (about.id, about.name) if about else (None, "")
    row = LogRow(new_id(), max(now_ms(), last + 1), action, player_id, name, game_id, race_id, note)
    sql.insert("moderation_log", row)
    return row


def log(sql: Sql, below: Bookmark, limit: int) -> list[LogRow]:
    rows = sql.rows(
        f"SELECT {columns(LogRow, 'moderation_log')} FROM moderation_log"
        " WHERE (at, id) < (?, ?) ORDER BY at DESC, id DESC LIMIT ?",
        *(*below, limit),
    )
    return [LogRow(*row) for row in rows]


def forget_name(sql: Sql, player_id: str) -> None:
    """The log's entries outlive their player, without the name."""
    sql.execute("UPDATE moderation_log SET name = '' WHERE player_id = ?", player_id)


def merge_log(sql: Sql, source: str, target: str) -> None:
    sql.execute("UPDATE moderation_log SET player_id = ? WHERE player_id = ?", target, source)
