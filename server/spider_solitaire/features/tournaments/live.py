"""A tournament in this node's memory. It holds nothing that is not stored."""

import time
from collections import defaultdict

from ...contests.scores import Score
from .document import TournamentDocument
from .points import Total
from .queries import IN_STANDINGS, Board, Changes, Seat, SeatState


class LiveTournament:
    """A tournament's document, seats and boards, as they were at one stamp."""

    def __init__(self, changes: Changes) -> None:
        self.document: TournamentDocument = changes.document
        self.stamp = 0
        self.seats: dict[str, Seat] = {}
        self.boards: defaultdict[int, dict[str, Board]] = defaultdict(dict)  # by round and player
        self.round_of_game: dict[str, int] = {}
        self.used_at = time.monotonic()
        # For each board of the round under way: the version last looked at, and its score.
        self.progress: dict[str, tuple[int, Score]] = {}
        self._totals: dict[str, Total] = {}
        self.apply(changes)

    @property
    def id(self) -> str:
        return self.document.id

    def apply(self, changes: Changes) -> None:
        has_results = changes.document.closed_rounds != self.document.closed_rounds
        self.stamp, self.document = changes.stamp, changes.document
        self.seats |= changes.seats
        for board in changes.boards:
            self.boards[board.round][board.player_id] = board
            self.round_of_game[board.game_id] = board.round
            has_results |= board.score is not None
        if has_results:
            self.progress, self._totals = {}, {}

    def state_of(self, player_id: str | None) -> SeatState | None:
        seat = self.seats.get(player_id or "")
        return seat.state if seat else None

    def is_ranked(self, player_id: str | None) -> bool:
        return self.state_of(player_id) in IN_STANDINGS

    def latest_boards(self) -> dict[str, Board]:
        return self.boards[self.document.round]

    def closed_total(self, player_id: str) -> Total:
        """Over the rounds that are over."""
        if (total := self._totals.get(player_id)) is None:
            total = Total()
            for number in range(1, self.document.closed_rounds + 1):
                if (board := self.boards[number].get(player_id)) and board.score:
                    total = total.plus(board.score)
            self._totals[player_id] = total
        return total
