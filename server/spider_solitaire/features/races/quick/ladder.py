"""The computers that a lone racer can meet: each a level at a pace, with a fixed rating."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple, cast

from ....contests.boards import DEFAULT_TIME_LIMITS_MS
from ....rules import Level, SuitCount


class Rival(NamedTuple):
    """One rung of the ladder."""

    level: Level
    pace_ms: int  # the mean time between its moves
    rating: int


@cache
def rivals(suits: SuitCount) -> list[Rival]:
    """From the weakest up. bench/race_ratings.py measures them and writes the file."""
    lines = (files(__package__) / "ladder.txt").read_text(encoding="ascii").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return [
        Rival(cast(Level, level), int(pace_ms), int(rating))
        for suit_count, level, pace_ms, rating in rows
        if int(suit_count) == suits
    ]


def rival_for(suits: SuitCount, rating: float) -> Rival:
    return min(rivals(suits), key=lambda rival: abs(rival.rating - rating))


def time_limit_ms(suits: SuitCount) -> int:
    """Twice the usual, so that a slow beginner can finish. A computer does not mind waiting."""
    return 2 * DEFAULT_TIME_LIMITS_MS[suits]
