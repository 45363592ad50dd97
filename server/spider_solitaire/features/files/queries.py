"""An import is stored in several transactions, and is in no list until the last."""

from collections.abc import Sequence

from ...games import help_record
from ...games.queries import GameRow, finish, take_seat
from ...rules import SETS_TO_WIN
from ...storage.log import Entry
from ...storage.sql import Sql

_LONGEST_IMPORT_MS = 30_000


def begin_import(sql: Sql, game: GameRow) -> None:
    """An import with the same idempotency key may have been broken off a while ago."""
    sql.execute(
        "DELETE FROM games WHERE id = ? AND created_at < ?"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE game_id = games.id)",
        game.id,
        game.created_at - _LONGEST_IMPORT_MS,
    )
    is_assisted = help_record.is_assisted(sql, game.owner_id, game.lineage)
    sql.insert("games", game._replace(assisted_at_start=is_assisted))


def extend_import(sql: Sql, entries: Sequence[Entry]) -> None:
    sql.insert("entries", *entries)


def finish_import(sql: Sql, game: GameRow, last: Entry | None) -> None:
    take_seat(sql, game.id, game.owner_id, game.created_at)
    if last is not None:
        help_record.note_elsewhere(sql, game.id, "file")
    if last is not None and last.sets == SETS_TO_WIN:
        finish(sql, game.id, "won", last.at)
