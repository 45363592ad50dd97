"""Tournaments, their seats and their boards.

Each write first raises the tournament's stamp, which locks its row, and marks the rows that it
changes with that stamp. So writes take turns, and a node reads only what it has not seen.
"""

from typing import Literal, NamedTuple, TypeAlias

from ...contests.documents import replace_row
from ...contests.scores import Score
from ...runtime.wallclock import now_ms
from ...storage import leases
from ...storage.sql import Bookmark, Sql
from .document import TournamentDocument

LEASE_KIND = "tournament"

# `left` keeps its results. `outside` has none: a host who does not play, or one who left early.
SeatState: TypeAlias = Literal["playing", "left", "outside", "removed"]
IN_STANDINGS: tuple[SeatState, ...] = ("playing", "left")


class Seat(NamedTuple):
    """A player's part in a tournament."""

    state: SeatState
    taken_at: int


class Board(NamedTuple):
    """A player's game in one round."""

    player_id: str
    round: int
    game_id: str
    score: Score | None  # once the round is over


class Changes(NamedTuple):
    """A tournament at a stamp, with the rows that changed after an earlier one."""

    stamp: int
    document: TournamentDocument
    seats: dict[str, Seat]
    boards: list[Board]


def create(sql: Sql, tournament: TournamentDocument) -> None:
    sql.execute(
        "INSERT INTO tournaments (id, revision, stamp, created_at, changed_at, code, host_id,"
        " document) VALUES (?, 0, 1, ?, ?, ?, ?, ?)",
        tournament.id,
        tournament.created_at,
        tournament.created_at,
        tournament.code,
        tournament.host_id,
        tournament.model_dump_json(),
    )
    set_seat(sql, tournament.id, tournament.host_id, "outside", 1)
    _keep_lease(sql, tournament)


def replace(sql: Sql, tournament: TournamentDocument) -> None:
    replace_row(sql, "tournaments", tournament, code=tournament.code, host_id=tournament.host_id)
    _keep_lease(sql, tournament)


def next_stamp(sql: Sql, tournament_id: str) -> int:
    sql.execute(
        "UPDATE tournaments SET stamp = stamp + 1, changed_at = ? WHERE id = ?",
        now_ms(),
        tournament_id,
    )
    row = sql.row("SELECT stamp FROM tournaments WHERE id = ?", tournament_id)
    return int(row[0]) if row else 0


def load(sql: Sql, tournament_id: str) -> TournamentDocument | None:
    return next(iter(_documents(sql, "tournaments WHERE id = ?", tournament_id)), None)


def id_with_code(sql: Sql, code: str) -> str | None:
    row = sql.row("SELECT id FROM tournaments WHERE code = ?", code)
    return str(row[0]) if row else None


def changes_after(sql: Sql, tournament_id: str, stamp: int) -> Changes | int:
    """With nothing new, only the stamp. That is 0 if there is no such tournament."""
    row = sql.row(
        "SELECT stamp, CASE WHEN stamp > ? THEN document END FROM tournaments WHERE id = ?",
        stamp,
        tournament_id,
    )
    if row is None or row[1] is None:
        return int(row[0]) if row else 0
    newer, key = "WHERE tournament_id = ? AND stamp > ?", (tournament_id, stamp)
    seats = sql.rows(f"SELECT player_id, state, taken_at FROM tournament_seats {newer}", *key)
    boards = sql.rows(
        f"SELECT player_id, round, game_id, score FROM tournament_boards {newer}", *key
    )
    return Changes(
        row[0],
        TournamentDocument.model_validate_json(row[1]),
        {player_id: Seat(state, taken_at) for player_id, state, taken_at in seats},
        [
            Board(player_id, number, game_id, score and Score.model_validate_json(score))
            for player_id, number, game_id, score in boards
        ],
    )


def seat_state(sql: Sql, tournament_id: str, player_id: str) -> SeatState | None:
    query = "SELECT state FROM tournament_seats WHERE tournament_id = ? AND player_id = ?"
    row = sql.row(query, tournament_id, player_id)
    return row[0] if row else None


def set_seat(sql: Sql, tournament_id: str, player_id: str, state: SeatState, stamp: int) -> None:
    sql.execute(
        "INSERT INTO tournament_seats (tournament_id, player_id, state, taken_at, stamp)"
        " VALUES (?, ?, ?, ?, ?) ON CONFLICT (tournament_id, player_id)"
        " DO UPDATE SET state = excluded.state, stamp = excluded.stamp",
        *(tournament_id, player_id, state, now_ms(), stamp),
    )


def rounds_played(sql: Sql, tournament_id: str, player_id: str) -> set[int]:
    query = "SELECT round FROM tournament_boards WHERE tournament_id = ? AND player_id = ?"
    return {number for (number,) in sql.rows(query, tournament_id, player_id)}


def of_player(
    sql: Sql, player_id: str, below: Bookmark, limit: int
) -> list[tuple[TournamentDocument, Bookmark]]:
    rows = sql.rows(
        "SELECT document, taken_at, id FROM tournament_seats"
        " JOIN tournaments ON id = tournament_id"
        " WHERE player_id = ? AND (taken_at, tournament_id) < (?, ?)"
        " AND (state IN ('playing', 'left') OR host_id = player_id)"
        " ORDER BY taken_at DESC, tournament_id DESC LIMIT ?",
        *(player_id, *below, limit),
    )
    return [(TournamentDocument.model_validate_json(row[0]), (row[1], row[2])) for row in rows]


def unfinished_of_player(sql: Sql, player_id: str) -> list[TournamentDocument]:
    source = "tournament_seats JOIN tournaments ON id = tournament_id"
    return _documents(sql, f"{source} WHERE player_id = ? AND code IS NOT NULL", player_id)


def _documents(sql: Sql, source: str, *parameters: object) -> list[TournamentDocument]:
    rows = sql.rows(f"SELECT document FROM {source}", *parameters)
    return [TournamentDocument.model_validate_json(document) for (document,) in rows]


def _keep_lease(sql: Sql, tournament: TournamentDocument) -> None:
    """A tournament that waits for its host needs no node to run it."""
    is_due = tournament.in_round or tournament.start_at is not None
    (leases.offer if is_due else leases.withdraw)(sql, LEASE_KIND, tournament.id)
