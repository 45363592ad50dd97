"""Gives one player's tournaments to another."""

from ...protocol.errors import Refusal
from ...storage.sql import Sql
from . import queries


def merge_tournaments(sql: Sql, source: str, target: str) -> None:
    """Where both have played, `target` keeps their own results, and `source`'s stay nameless."""
    query = "SELECT tournament_id FROM tournament_seats WHERE player_id = ? ORDER BY tournament_id"
    for (tournament_id,) in sql.rows(query, source):
        stamp = queries.next_stamp(sql, tournament_id)
        if (tournament := queries.load(sql, tournament_id)) is None:
            continue
        rounds = queries.rounds_played(sql, tournament_id, source)
        if tournament.in_round and tournament.round in rounds:
            raise Refusal("race_running", "Wait for your round to end, or do not merge.")
        if tournament.host_id == source:
            tournament.host_id, tournament.revision = target, tournament.revision + 1
            queries.replace(sql, tournament)
        state, own = (queries.seat_state(sql, tournament_id, each) for each in (source, target))
        if state is not None and own in (None, "outside"):
            queries.set_seat(sql, tournament_id, target, state, stamp)
            queries.set_seat(sql, tournament_id, source, "outside", stamp)
            sql.execute(
                "UPDATE tournament_boards SET player_id = ?, stamp = ?"
                " WHERE tournament_id = ? AND player_id = ?",
                *(target, stamp, tournament_id, source),
            )
