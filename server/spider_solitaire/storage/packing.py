"""Moves a quiet game's entries into packs. Its last entry stays a row, which lists read.

A trigger queues a game in `unpacked` whenever it gains an entry. That row is also the lock which
keeps a packer from working on a log at the same time as another packer, a merge or the eraser.
"""

import json
import logging
from collections.abc import Iterable

from . import log
from .pack_format import Pack, pack, unpack
from .sql import Sql, columns

logger = logging.getLogger(__name__)

_ENTRIES_PER_PACK = 512
_GAMES_PER_STEP = 16
_NEVER = 2**62


def is_any_due(sql: Sql, quiet_before: int) -> bool:
    query = "SELECT 1 FROM unpacked WHERE quiet_since <= ? ORDER BY quiet_since LIMIT 1"
    return sql.row(query, quiet_before) is not None


def pack_some(sql: Sql, quiet_before: int) -> None:
    """One step: a few games, or one pack of a long game."""
    due = sql.rows(
        "SELECT game_id FROM unpacked WHERE quiet_since <= ? ORDER BY quiet_since LIMIT ?",
        quiet_before,
        _GAMES_PER_STEP,
    )
    allowance = _ENTRIES_PER_PACK
    for (game_id,) in sorted(due):  # so that two nodes lock them in one order
        if allowance > 0 and sql.execute("DELETE FROM unpacked WHERE game_id = ?", game_id):
            allowance -= _pack_game(sql, game_id, quiet_before)


def keep_off(sql: Sql, game_ids: Iterable[str]) -> None:
    """For games that are about to be erased. It waits for any packer that is at work on them."""
    for game_id in sorted(game_ids):  # in the packer's order, or each could wait for the other
        sql.execute("UPDATE unpacked SET quiet_since = ? WHERE game_id = ?", _NEVER, game_id)


def replace_player(sql: Sql, old: str, new: str, games: str, *parameters: object) -> None:
    """In the logs of the games that the query `games` selects, as `game_id`."""
    sql.execute(
        f"INSERT INTO unpacked (game_id, quiet_since) SELECT game_id, 0 FROM ({games}) AS chosen"
        " WHERE TRUE ORDER BY game_id"
        " ON CONFLICT (game_id) DO UPDATE SET quiet_since = unpacked.quiet_since",
        *parameters,
    )
    sql.execute(
        f"UPDATE entries SET player_id = ? WHERE player_id = ? AND game_id IN ({games})",
        *(new, old, *parameters),
    )
    sql.execute(
        f"UPDATE packs SET players = replace(players, ?, ?) WHERE game_id IN ({games})",
        *(json.dumps(old), json.dumps(new), *parameters),
    )


def _pack_game(sql: Sql, game_id: str, quiet_before: int) -> int:
    """Returns how many entries it handled."""
    query = "SELECT version, at FROM entries WHERE game_id = ? ORDER BY version DESC LIMIT 1"
    latest, latest_at = sql.row(query, game_id) or (0, 0)
    if latest_at > quiet_before:
        _queue(sql, game_id, latest_at)
        return 0
    row = sql.row(
        f"SELECT {columns(Pack, 'packs')} FROM packs WHERE game_id = ?"
        " ORDER BY last_version DESC LIMIT 1",
        game_id,
    )
    packed_until = Pack(*row).last_version if row else 0
    if latest <= packed_until + 1:
        return 0
    # A game that was taken up again fills its last pack first.
    start = packed_until - packed_until % _ENTRIES_PER_PACK
    until = min(latest - 1, start + _ENTRIES_PER_PACK)
    entries = log.after(sql, game_id, start, until - start)
    if len(entries) < until - start:  # the eraser is at work on it
        return 0
    if unpack(packed := pack(entries)) != entries:
        logger.error("left a log unpacked, because its pack would not read back the same")
        _queue(sql, game_id, _NEVER)
        return len(entries)
    sql.execute("DELETE FROM packs WHERE game_id = ? AND last_version > ?", game_id, start)
    sql.insert("packs", packed)
    sql.execute("DELETE FROM entries WHERE game_id = ? AND version <= ?", game_id, until)
    if until < latest - 1:
        _queue(sql, game_id, latest_at)
    return len(entries)


def _queue(sql: Sql, game_id: str, quiet_since: int) -> None:
    sql.execute(
        "INSERT INTO unpacked (game_id, quiet_since) VALUES (?, ?) ON CONFLICT DO NOTHING",
        game_id,
        quiet_since,
    )
