"""A player's ratings, for puzzles and for races."""

from typing import Literal, TypeAlias

from .base import Output

SuitKey: TypeAlias = Literal["1", "2", "4"]


class Rating(Output):
    """How strong a player is. A lead of 400 points means odds of ten to one."""

    rating: int
    """Everybody starts at 1,500."""
    games: int
    """How many puzzles or races were rated."""
    provisional: bool
    """There are too few results yet, so it still moves in large steps."""


class Ratings(Output):
    """All of a player's ratings."""

    puzzles: Rating
    races: dict[SuitKey, Rating]
    """One for each suit count."""


class RatingPoint(Output):
    """A rating as it stood after one result."""

    at: int
    """In epoch milliseconds."""
    rating: int


class RatingHistory(Output):
    """Each rating's past, oldest first. Of a long one, the older results are thinned out."""

    puzzles: list[RatingPoint]
    races: dict[SuitKey, list[RatingPoint]]
    """One for each suit count."""
