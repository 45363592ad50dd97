"""What a board is worth."""

from typing import NamedTuple

from ...contests.scores import Score

_WIN, _SET = 1000, 100  # a set outweighs all 44 cards that can be turned


class Total(NamedTuple):
    """A player's sums over some rounds."""

    points: int = 0
    time_ms: int = 0
    wins: int = 0

    @property
    def sort_key(self) -> tuple[int, int]:
        return -self.points, self.time_ms

    def plus(self, score: Score) -> "Total":
        is_win = score.status == "won"
        points = _WIN if is_win else _SET * score.sets + score.turned
        # Or else trying and failing would rank below staying away.
        time_ms = (score.time_ms or 0) if points else 0
        return Total(self.points + points, self.time_ms + time_ms, self.wins + is_win)
