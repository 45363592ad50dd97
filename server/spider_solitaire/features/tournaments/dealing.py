"""The rows that begin and end a round. Each function runs under the tournament's lock."""

from collections.abc import Iterable, Mapping

from ...contests.scores import Score
from ...games import queries as game_queries
from ...games.starting.creation import new_row
from ...protocol.errors import Refusal
from ...rules import position_from_layout
from ...runtime.identifiers import new_id
from ...storage.erasure import PLAYER_IN_VIEW
from ...storage.sql import Sql
from . import queries
from .document import TournamentDocument


def nobody_to_play() -> Refusal:
    return Refusal("not_enough_racers", "Nobody has joined. Send the link, or join yourself.")


def deal_to_all(sql: Sql, stamp: int, tournament: TournamentDocument) -> None:
    rows = sql.rows(
        "SELECT player_id,"
        f" EXISTS (SELECT 1 FROM players WHERE id = player_id AND {PLAYER_IN_VIEW} AND NOT banned)"
        " FROM tournament_seats WHERE tournament_id = ? AND state = 'playing'",
        tournament.id,
    )
    for player_id, exists in rows:
        if not exists:  # retention deletes a player without asking the features
            unseat(sql, tournament.id, player_id, stamp)
    if not (player_ids := [player_id for player_id, exists in rows if exists]):
        raise nobody_to_play()
    deal_to(sql, tournament, player_ids, stamp)


def deal_to(
    sql: Sql, tournament: TournamentDocument, player_ids: Iterable[str], stamp: int
) -> None:
    deal = tournament.started[-1]
    pattern = new_row("", "tournament", position_from_layout(deal.layout))._replace(
        tournament_id=tournament.id,
        winnable=True,
        difficulty=deal.difficulty,
        no_undo=not tournament.undo,
    )
    for player_id in player_ids:
        board = game_queries.create(sql, pattern._replace(id=new_id(), owner_id=player_id))
        sql.execute(
            "INSERT INTO tournament_boards (tournament_id, player_id, round, game_id, stamp)"
            " VALUES (?, ?, ?, ?, ?)",
            *(tournament.id, player_id, tournament.round, board.id, stamp),
        )


def unseat(sql: Sql, tournament_id: str, player_id: str, stamp: int) -> None:
    has_results = queries.rounds_played(sql, tournament_id, player_id)
    queries.set_seat(sql, tournament_id, player_id, "left" if has_results else "outside", stamp)


def store_scores(
    sql: Sql, stamp: int, tournament: TournamentDocument, scores: Mapping[str, Score]
) -> None:
    """`scores` are by the game's id. A score that `seats.keep_score` has stored stays."""
    where, key = "WHERE tournament_id = ? AND round = ?", (tournament.id, tournament.round)
    for player_id, game_id in sql.rows(
        f"SELECT player_id, game_id FROM tournament_boards {where}", *key
    ):
        if game_id not in scores:
            raise Refusal("unavailable", "Somebody has just joined this round. Try again.")
        sql.execute(
            f"UPDATE tournament_boards SET score = coalesce(score, ?), stamp = ?"
            f" {where} AND player_id = ?",
            *(scores[game_id].model_dump_json(), stamp, *key, player_id),
        )
