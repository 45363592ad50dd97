"""A game's append-only log. Its (game, version) key settles every conflict."""

import logging
from typing import Literal, NamedTuple, TypeAlias

from .sql import BrokenConstraint, Conflict, Sql, columns

logger = logging.getLogger(__name__)

_ENTRIES_PER_STATEMENT = 128

EntryKind: TypeAlias = Literal[
    "move",
    "deal",
    "undo",
    "redo",
    "clock",  # stopped or started, and nothing else
    "assist",
    "join",  # a partner
    "unshare",  # every partner leaves
    "start",  # a race's countdown is over
    "resign",
    "end",  # the race finished first
]


class Entry(NamedTuple):
    """What made one version of a game.

    It carries the clock as it then stood, so a replay does not depend on today's clock rules,
    and the progress, so a list of games reads one entry of each.
    """

    game_id: str
    version: int
    at: int
    kind: EntryKind
    player_id: str | None
    elapsed_ms: int
    running: bool
    moves: int
    sets: int
    command_id: str | None = None
    command_version: int | None = None
    source: int | None = None
    target: int | None = None
    cards: int | None = None


def append(sql: Sql, *entries: Entry) -> None:
    for start in range(0, len(entries), _ENTRIES_PER_STATEMENT):
        sql.insert("entries", *entries[start : start + _ENTRIES_PER_STATEMENT])


def append_each(sql: Sql, entries: list[Entry]) -> list[bool]:
    """Commit the entries, and say for each whether its version was still free."""
    try:
        # Sorted, so that two nodes' batches cannot deadlock.
        sql.insert("entries", *sorted(entries, key=lambda entry: entry.game_id))
    except (Conflict, BrokenConstraint) as error:
        if len(entries) > 1:
            return [append_each(sql, [entry])[0] for entry in entries]
        if isinstance(error, BrokenConstraint):
            logger.warning("an entry's game is gone", extra={"cause": str(error)})
        return [False]
    return [True] * len(entries)


def after(sql: Sql, game_id: str, version: int, limit: int) -> list[Entry]:
    rows = sql.rows(
        f"SELECT {columns(Entry, 'entries')} FROM entries"
        " WHERE game_id = ? AND version > ? ORDER BY version LIMIT ?",
        game_id,
        version,
        limit,
    )
    return [Entry(*row) for row in rows]
