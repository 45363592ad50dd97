"""Joining and leaving. Each function is one transaction, and changes one seat."""

from ...contests.scores import Score
from ...protocol.errors import Refusal
from ...protocol.tournaments import MAX_PLAYERS
from ...runtime.wallclock import now_ms
from ...storage.sql import Sql
from . import dealing, queries
from .document import TournamentDocument


def join(sql: Sql, tournament_id: str, player_id: str) -> None:
    """Somebody who comes during a round gets its deal, and what is left of its time."""
    tournament, stamp = _lock(sql, tournament_id)
    state = queries.seat_state(sql, tournament_id, player_id)
    if state == "playing":
        return
    if state == "removed":
        raise Refusal("forbidden", "The host has removed you from this tournament. You can watch.")
    tournament.require_unfinished()
    if state != "left":
        _require_room(sql, tournament_id)
    _seat(sql, tournament, player_id, stamp)


def leave(sql: Sql, tournament_id: str, player_id: str) -> None:
    tournament, stamp = _lock(sql, tournament_id)
    if queries.seat_state(sql, tournament_id, player_id) != "playing":
        raise Refusal("forbidden", "Only a player of this tournament may do this.")
    tournament.require_unfinished()
    dealing.unseat(sql, tournament_id, player_id, stamp)


def remove(sql: Sql, tournament_id: str, player_id: str) -> None:
    tournament, stamp = _lock(sql, tournament_id)
    if player_id == tournament.host_id:
        raise Refusal("forbidden", "You are the host. Leave the tournament to stop playing in it.")
    queries.set_seat(sql, tournament_id, player_id, "removed", stamp)


def restore(sql: Sql, tournament_id: str, player_id: str) -> None:
    """Undo a removal. The player's points come back, and so does a board that is still open."""
    tournament, stamp = _lock(sql, tournament_id)
    if queries.seat_state(sql, tournament_id, player_id) != "removed":
        raise Refusal("not_found", "You have not removed that player from this tournament.")
    _require_room(sql, tournament_id)
    _seat(sql, tournament, player_id, stamp)


def keep_score(sql: Sql, tournament_id: str, player_id: str, game_id: str, score: Score) -> None:
    """A score that the end of the round has stored meanwhile stays."""
    _, stamp = _lock(sql, tournament_id)
    sql.execute(
        "UPDATE tournament_boards SET score = coalesce(score, ?), stamp = ?"
        " WHERE tournament_id = ? AND player_id = ? AND game_id = ?",
        *(score.model_dump_json(), stamp, tournament_id, player_id, game_id),
    )


def _seat(sql: Sql, tournament: TournamentDocument, player_id: str, stamp: int) -> None:
    queries.set_seat(sql, tournament.id, player_id, "playing", stamp)
    has_time = tournament.in_round and now_ms() < tournament.started[-1].ends_at
    if has_time and tournament.round not in queries.rounds_played(sql, tournament.id, player_id):
        dealing.deal_to(sql, tournament, [player_id], stamp)


def _lock(sql: Sql, tournament_id: str) -> tuple[TournamentDocument, int]:
    stamp = queries.next_stamp(sql, tournament_id)
    if (tournament := queries.load(sql, tournament_id)) is None:
        raise Refusal("not_found", "This tournament was deleted.")
    return tournament, stamp


def _require_room(sql: Sql, tournament_id: str) -> None:
    [(count,)] = sql.rows(
        "SELECT count(*) FROM tournament_seats"
        " WHERE tournament_id = ? AND state IN ('playing', 'left')",
        tournament_id,
    )
    if count >= MAX_PLAYERS:
        detail = f"A tournament takes {MAX_PLAYERS} players at most. Others can watch."
        raise Refusal("tournament_full", detail)
