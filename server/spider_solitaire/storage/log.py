"""A game's append-only log. Its (game, version) key settles every conflict."""

import logging

from .entry import Entry, EntryKind
from .pack_format import Pack, unpack
from .sql import BrokenConstraint, Conflict, Sql, columns

__all__ = ["Entry", "EntryKind", "after", "append", "append_each"]

logger = logging.getLogger(__name__)

_ENTRIES_PER_STATEMENT = 128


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
    """The only way to read a log: all of it but the last entry may be in packs."""
    loose = _loose_after(sql, game_id, version, limit)
    if not loose or loose[0].version == version + 1:
        return loose
    # Packs only grow, so whatever is packed meanwhile, they hold all that comes before these rows.
    entries: list[Entry] = []
    until = min(version + limit, loose[0].version - 1)
    while version < until:
        row = sql.row(
            f"SELECT {columns(Pack, 'packs')} FROM packs WHERE game_id = ? AND last_version > ?"
            " ORDER BY last_version LIMIT 1",
            game_id,
            version,
        )
        if row is None:  # the game has been erased since
            return entries
        packed = Pack(*row)
        entries += [entry for entry in unpack(packed) if version < entry.version <= until]
        version = packed.last_version
    return (entries + loose)[:limit]


def _loose_after(sql: Sql, game_id: str, version: int, limit: int) -> list[Entry]:
    rows = sql.rows(
        f"SELECT {columns(Entry, 'entries')} FROM entries"
        " WHERE game_id = ? AND version > ? ORDER BY version LIMIT ?",
        game_id,
        version,
        limit,
    )
    return [Entry(*row) for row in rows]
