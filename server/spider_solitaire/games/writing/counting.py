"""Adds games to the statistics, each change in the transaction of its log entry and so once."""

from typing import NamedTuple

from ...players.statistics import Ledger
from ...players.streaks import Event
from ...storage.log import Entry
from ...storage.sql import Sql, columns
from .. import help_record
from ..queries import GameRow


class Result(NamedTuple):
    """What a game did for its owner's statistics."""

    counted: bool
    new_best_time: bool
    new_fewest_moves: bool
    clean: bool


def result(sql: Sql, game_id: str) -> Result:
    row = sql.row(f"SELECT {columns(Result, 'games')} FROM games WHERE id = ?", game_id)
    return Result(*row) if row else Result(False, False, False, False)


def count_played(sql: Sql, game: GameRow, at: int | None = None, *, is_late: bool = False) -> None:
    """`at` is the time of the first move. It `is_late` if a device has dated it."""
    record = help_record.of_game(sql, game.id)
    if record.partner or record.elsewhere:
        return
    ledger, at = _ledger(sql, game), at or game.created_at
    is_repeat = bool(_other_branches(sql, game))
    if is_late and at < ledger.counted_since and not is_repeat:
        return
    sql.execute("UPDATE games SET counted = TRUE WHERE id = ?", game.id)
    if ledger.has_event(game.id, "begun"):  # it was swept, and a device has sent it again
        return
    ledger.played += not is_repeat
    ledger.add(Event(game.id, "begun", at, game.branch_of), is_late=is_late, is_repeat=is_repeat)


def uncount(sql: Sql, game: GameRow) -> None:
    """A board that becomes shared leaves the statistics."""
    if not result(sql, game.id).counted:
        return
    ledger = _ledger(sql, game)
    if not sql.execute("UPDATE games SET counted = FALSE WHERE id = ? AND counted", game.id):
        return
    is_last = not _other_branches(sql, game)
    ledger.played -= is_last
    ledger.remove(game.id, (game.branch_of or game.id) if is_last else None)


def count_given_up(sql: Sql, game: GameRow, at: int) -> None:
    if ledger := _ledger_if_counted(sql, game):
        ledger.add(Event(game.id, "given_up", at, game.branch_of))


def count_won(sql: Sql, game: GameRow, last: Entry, undos: int, *, is_late: bool = False) -> None:
    if (ledger := _ledger_if_counted(sql, game)) is None:
        return
    record = help_record.of_game(sql, game.id)
    win = Event(game.id, "won", last.at, game.branch_of, help_record.is_clean(record, undos))
    if win.clean:
        sql.execute("UPDATE games SET clean = TRUE WHERE id = ?", game.id)
    if not record.solver:
        win = win._replace(time_ms=last.elapsed_ms, moves=last.moves)
    is_repeat = "won" in _other_branches(sql, game)
    ledger.won += not is_repeat
    # A win that arrives late may take a record from a game that was played after it.
    for game_id, records in ledger.add(win, is_late=is_late, is_repeat=is_repeat).items():
        statement = "UPDATE games SET new_best_time = ?, new_fewest_moves = ? WHERE id = ?"
        sql.execute(statement, *records, game_id)


def start_afresh(sql: Sql, player_id: str, suits: int, now: int) -> None:
    """The player keeps their games, but none that was begun before now counts any more."""
    Ledger(sql, player_id, suits).start_afresh(now)
    sql.execute(
        "UPDATE games SET counted = FALSE WHERE owner_id = ? AND suits = ? AND counted",
        *(player_id, suits),
    )


def _ledger(sql: Sql, game: GameRow) -> Ledger:
    return Ledger(sql, game.owner_id, game.suits)


def _ledger_if_counted(sql: Sql, game: GameRow) -> Ledger | None:
    if not result(sql, game.id).counted:
        return None
    ledger = _ledger(sql, game)
    # Asked again under the ledger's lock, since the player may just have started afresh.
    return ledger if result(sql, game.id).counted else None


def _other_branches(sql: Sql, game: GameRow) -> list[str | None]:
    """The outcome of each other counted line of a game. Together they are played and won once."""
    rows = sql.rows(
        "SELECT outcome FROM games WHERE owner_id = ? AND lineage = ?"
        " AND coalesce(branch_of, id) = ? AND id <> ? AND counted",
        *(game.owner_id, game.lineage, game.branch_of or game.id, game.id),
    )
    return [outcome for (outcome,) in rows]
