"""What helped a game: hints, the solver, a partner, and moves that were made elsewhere.

The record is a few columns of `games`, which only this module reads and writes. It can only grow,
and it is final once the game is over. The statistics, every board and the pages all go by it.
"""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from ..protocol.help import Help, KnownHelp
from ..runtime.wallclock import now_ms
from ..storage.sql import Sql

# A "file" brought moves with it. A "replay" began at a position that another game's moves reached.
Elsewhere: TypeAlias = Literal["file", "replay"]

# A game that is under way is helped by whatever its owner has asked the solver about its cards.
_SOLVER = (
    "(games.had_solver OR games.assisted_at_start OR (games.outcome IS NULL AND EXISTS"
    " (SELECT 1 FROM assists"
    " WHERE assists.player_id = games.owner_id AND assists.lineage = games.lineage)))"
)
# For a query on `games`. `from_columns` reads them.
COLUMNS = f"games.hints, {_SOLVER}, games.had_partner, games.elsewhere"
_UNDER_WAY = "id = ? AND outcome IS NULL"


def from_columns(values: Sequence[Any]) -> Help:
    hints, solver, partner, elsewhere = values
    return Help(hints=hints, solver=bool(solver), partner=partner, elsewhere=elsewhere is not None)


def of_game(sql: Sql, game_id: str) -> Help:
    row = sql.row(f"SELECT {COLUMNS} FROM games WHERE id = ?", game_id)
    return from_columns(row) if row else Help()


def had_help(record: Help) -> bool:
    """Whether a board ranks the win after those without. An undo costs only its time there."""
    return bool(record.hints) or record.solver or record.partner or record.elsewhere


def is_clean(record: Help, undos: int) -> bool:
    """A game whose hints were never counted cannot be called clean."""
    return not (undos or had_help(record) or record.hints is None)


def make_final(sql: Sql, game_id: str) -> None:
    """Call it just before the game ends, so that later questions to the solver leave it alone."""
    sql.execute(f"UPDATE games SET had_solver = TRUE WHERE id = ? AND {_SOLVER}", game_id)


def note_hint(sql: Sql, game_id: str, version: int) -> None:
    """Asking again with no command in between is the same hint."""
    sql.execute(
        "UPDATE games SET hints = coalesce(hints, 0) + 1, hinted_version = ?"
        f" WHERE {_UNDER_WAY} AND hinted_version < ?",
        *(version, game_id, version),
    )


def note_hint_in_attempts(sql: Sql, player_id: str, lineage: str) -> None:
    """A hint about a copy of the cards helps the player's daily or challenge attempt on them."""
    sql.execute(
        "UPDATE games SET hints = 1 WHERE owner_id = ? AND lineage = ? AND outcome IS NULL"
        " AND (ranked OR challenge_id IS NOT NULL) AND coalesce(hints, 0) = 0",
        *(player_id, lineage),
    )


def note_device_hints(sql: Sql, game_id: str, device_total: int, known: KnownHelp) -> bool:
    """Both counts are totals, so sending them again changes nothing. Returns True if any is new."""
    changed = sql.execute(
        "UPDATE games SET hints = coalesce(hints, 0) + ? - device_hints, device_hints = ?"
        f" WHERE {_UNDER_WAY} AND device_hints < ?",
        *(device_total, device_total, game_id, device_total),
    )
    if known.hints is None:
        sql.execute(f"UPDATE games SET hints = NULL WHERE {_UNDER_WAY} AND hints = 0", game_id)
    elif known.hints:
        changed += sql.execute(
            f"UPDATE games SET hints = ? WHERE {_UNDER_WAY} AND coalesce(hints, 0) < ?",
            *(known.hints, game_id, known.hints),
        )
    return changed > 0


def note_solver(sql: Sql, game_id: str) -> None:
    sql.execute(f"UPDATE games SET had_solver = TRUE WHERE {_UNDER_WAY}", game_id)


def note_partner(sql: Sql, game_id: str) -> bool:
    """Returns False if the game is over."""
    return sql.execute(f"UPDATE games SET had_partner = TRUE WHERE {_UNDER_WAY}", game_id) > 0


def note_elsewhere(sql: Sql, game_id: str, source: Elsewhere) -> bool:
    """A file does not say how many hints its moves took. Returns False if the game is over."""
    hints = "NULL" if source == "file" else "hints"
    statement = f"UPDATE games SET elsewhere = coalesce(elsewhere, ?), hints = {hints}"
    return sql.execute(f"{statement} WHERE {_UNDER_WAY}", source, game_id) > 0


def inherit_all(sql: Sql, game_id: str, source_id: str) -> None:
    """For a branch, which takes over the moves of its source."""
    _copy(sql, game_id, source_id, "hints, device_hints, had_partner, elsewhere")


def inherit_position(sql: Sql, game_id: str, source_id: str) -> None:
    """For a game that plays on from the middle of another."""
    _copy(sql, game_id, source_id, "hints, had_partner")
    note_elsewhere(sql, game_id, "replay")


def inherit_start(sql: Sql, game_id: str, source_id: str) -> None:
    """For the same cards again. They start afresh, unless they were the middle of a game."""
    if sql.row("SELECT 1 FROM games WHERE id = ? AND elsewhere = 'replay'", source_id):
        note_elsewhere(sql, game_id, "replay")


def is_assisted(sql: Sql, player_id: str, lineage: str) -> bool:
    query = "SELECT 1 FROM assists WHERE player_id = ? AND lineage = ?"
    return sql.row(query, player_id, lineage) is not None


def mark_assisted(sql: Sql, player_id: str, lineage: str, game_id: str | None = None) -> list[str]:
    """Remember that a player asked the solver about a game's cards.

    Returns their unfinished games on those cards.
    """
    # A device knows a deal by its number, which a fork of the deal does not have.
    numbered = "SELECT suits, number FROM games WHERE number IS NOT NULL"
    deal = sql.row(f"{numbered} AND id = ?", game_id) or sql.row(
        f"{numbered} AND owner_id = ? AND lineage = ? LIMIT 1", player_id, lineage
    )
    sql.execute(
        "INSERT INTO assists (player_id, lineage, asked_at, suits, number) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (player_id, lineage) DO UPDATE SET suits = excluded.suits,"
        " number = excluded.number WHERE assists.number IS NULL",
        *(player_id, lineage, now_ms(), *(deal or (None, None))),
    )
    rows = sql.rows(
        "SELECT id FROM games WHERE owner_id = ? AND lineage = ? AND outcome IS NULL",
        *(player_id, lineage),
    )
    return [each for (each,) in rows]


def _copy(sql: Sql, game_id: str, source_id: str, columns: str) -> None:
    if values := sql.row(f"SELECT {columns} FROM games WHERE id = ?", source_id):
        assignments = ", ".join(f"{column} = ?" for column in columns.split(", "))
        sql.execute(f"UPDATE games SET {assignments} WHERE id = ?", *values, game_id)
