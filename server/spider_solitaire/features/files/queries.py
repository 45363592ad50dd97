"""An import is stored in several transactions, and is in no list until the last."""

from collections.abc import Sequence

from ...games.queries import GameRow, finish, take_seat
from ...rules import SETS_TO_WIN
from ...storage.log import Entry
from ...storage.sql import Sql


def begin_import(sql: Sql, game: GameRow) -> None:
    sql.insert("games", game)


def extend_import(sql: Sql, entries: Sequence[Entry]) -> None:
    sql.insert("entries", *entries)


def finish_import(sql: Sql, game: GameRow, last: Entry | None) -> None:
    take_seat(sql, game.id, game.owner_id, game.created_at)
    if last is not None and last.sets == SETS_TO_WIN:
        finish(sql, game.id, "won", last.at)
