"""A tournament's standings at one moment, worked out once for all who ask."""

import time
from collections.abc import Mapping

from pydantic_core import to_json

from ...contests.boards import deal_hash
from ...contests.scores import Score, places
from ...protocol.players import Player
from ...protocol.tournaments import BoardResult, Standing, TournamentSummary
from ...runtime.wallclock import now_ms
from .document import TournamentDocument
from .live import LiveTournament
from .points import Total


def summary_of(tournament: TournamentDocument, name: str | None) -> TournamentSummary:
    latest = tournament.started[-1] if tournament.started else None
    return TournamentSummary(
        **tournament.model_dump(exclude={"name", "started", "time_limit_ms", "revision"}),
        name=name,
        round=tournament.round,
        time_limit_ms=tournament.round_ms,
        starts_at=latest.starts_at if latest else None,
        ends_at=latest.ends_at if latest else None,
        deal_hash=deal_hash(latest.salt, latest.layout) if latest else None,
    )


def result_of(game_id: str, score: Score) -> BoardResult:
    total = Total().plus(score)
    facts = score.model_dump(exclude={"time_ms"})
    return BoardResult(game_id=game_id, points=total.points, time_ms=total.time_ms, **facts)


class Ranking:
    """Each part is encoded when it is first wanted, so a viewer costs only their own row."""

    def __init__(
        self,
        live: LiveTournament,
        name: str | None,
        players: list[Player],
        scores: Mapping[str, Score],
    ) -> None:
        """`players` include the removed. `scores` are the latest round's, by the player's id."""
        self._removed = [p for p in players if p.name and live.state_of(p.id) == "removed"]
        players = [player for player in players if live.is_ranked(player.id)]
        self.made_at, self.stamp, self.rounds = time.monotonic(), live.stamp, live.document.round
        self.name, self._document, self._seats = name, live.document, dict(live.seats)
        self._boards, self._scores = dict(live.latest_boards()), scores
        self._totals = totals = {player.id: live.closed_total(player.id) for player in players}
        if live.document.in_round:
            for player_id in totals.keys() & scores.keys():
                totals[player_id] = totals[player_id].plus(scores[player_id])
        players = sorted(
            players,
            key=lambda each: (totals[each.id].sort_key, live.seats[each.id].taken_at, each.id),
        )
        self.players = {player.id: player for player in players}
        sort_keys = [totals[player.id].sort_key for player in players]
        self._places = dict(zip(self.players, places(sort_keys), strict=True))
        self._rows: dict[str, bytes] = {}
        self._shared: dict[int, bytes] = {}

    def standing(self, player_id: str) -> Standing:
        board, score = self._boards.get(player_id), self._scores.get(player_id)
        return Standing(
            player=self.players[player_id],
            place=self._places[player_id],
            has_left=self._seats[player_id].state == "left",
            board=result_of(board.game_id, score) if board and score else None,
            **self._totals[player_id]._asdict(),
        )

    def shared_json(self, top: int) -> bytes:
        """The fields of a `Tournament` that are the same for all, without the braces."""
        if top not in self._shared:
            unfinished = (each.status in ("waiting", "playing") for each in self._scores.values())
            facts = summary_of(self._document, self.name).model_dump() | {
                "revision": self.stamp,
                "players": len(self.players),
                "playing": sum(unfinished),
            }
            rows = b",".join(map(self._row, list(self.players)[:top]))
            self._shared[top] = b'%b,"standings":[%b]' % (to_json(facts)[1:-1], rows)
        return self._shared[top]

    def own_json(self, viewer_id: str | None) -> bytes:
        """The viewer's own fields of a `Tournament`, without the braces."""
        removed = self._removed if viewer_id == self._document.host_id else []
        return b'%b,"removed_players":%b' % (self._seat_json(viewer_id), to_json(removed))

    def _seat_json(self, viewer_id: str | None) -> bytes:
        state = seat.state if viewer_id and (seat := self._seats.get(viewer_id)) else None
        if state != "playing" or viewer_id not in self.players:
            has_left = state == "left" and viewer_id in self.players  # not by a ban
            flags = to_json(state == "removed"), to_json(has_left)
            return b'"you":null,"removed":%b,"has_left":%b' % flags
        game_id = board.game_id if (board := self._boards.get(viewer_id)) else None
        seat_json = b'{"game_id":%b,"standing":%b}' % (to_json(game_id), self._row(viewer_id))
        return b'"you":%b,"removed":false,"has_left":false' % seat_json

    def json(self, top: int, viewer_id: str | None) -> bytes:
        """A `Tournament`."""
        return b'{%b,%b,"now":%d}' % (self.shared_json(top), self.own_json(viewer_id), now_ms())

    def _row(self, player_id: str) -> bytes:
        if player_id not in self._rows:
            self._rows[player_id] = to_json(self.standing(player_id))
        return self._rows[player_id]
