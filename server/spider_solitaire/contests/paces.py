"""How fast the computers play, and how fast a person can."""

from ..rules import Level

SECONDS_PER_MOVE: dict[Level, float] = {"easy": 4.0, "medium": 2.8, "hard": 1.8}
_LEAST_MS_PER_MOVE = 200


def is_too_fast(time_ms: int, moves: int) -> bool:
    """Five moves a second, kept up for a whole game, is beyond any hand."""
    return time_ms < _LEAST_MS_PER_MOVE * moves
