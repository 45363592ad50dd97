"""Joining and leaving. Each function is one transaction, and changes one seat."""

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
    if state != "left" and _count(sql, tournament_id) >= MAX_PLAYERS:
        detail = f"A tournament takes {MAX_PLAYERS} players at most. You can watch."
        raise Refusal("tournament_full", detail)
    queries.set_seat(sql, tournament_id, player_id, "playing", stamp)
    has_time = tournament.in_round and now_ms() < tournament.started[-1].ends_at
    if has_time and tournament.round not in queries.rounds_played(sql, tournament_id, player_id):
        dealing.deal_to(sql, tournament, [player_id], stamp)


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


def _lock(sql: Sql, tournament_id: str) -> tuple[TournamentDocument, int]:
    stamp = queries.next_stamp(sql, tournament_id)
    if (tournament := queries.load(sql, tournament_id)) is None:
        raise Refusal("not_found", "This tournament was deleted.")
    return tournament, stamp


def _count(sql: Sql, tournament_id: str) -> int:
    [(count,)] = sql.rows(
        "SELECT count(*) FROM tournament_seats"
        " WHERE tournament_id = ? AND state IN ('playing', 'left')",
        tournament_id,
    )
    return int(count)
