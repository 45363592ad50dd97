"""Puzzles: a table, a goal, and the fewest moves that reach it."""

from typing import Annotated

from pydantic import Field

from ..rules.puzzles import GoalKind
from .base import EXTENSIBLE, Input, Output, Suits
from .commands import MoveCommand
from .state import ColumnState

_MOST_MOVES_READ = 100


class Goal(Output):
    """What solves a puzzle."""

    kind: Annotated[GoalKind, EXTENSIBLE]
    """`turn`: a face-down card is uncovered. `empty`: more columns are empty than at the start.
    `set`: a set goes home."""
    moves: int
    """The fewest that reach the goal. Any line of that length solves the puzzle."""


class Puzzle(Output):
    """A table with no luck in it: there is no deal, and a card that is uncovered stays face down,
    so nothing can be put on it."""

    id: str
    """It always names this table and this goal, on any server."""
    suits: Suits
    rating: int
    """How hard it is, on the scale of the players' ratings."""
    columns: list[ColumnState]
    goal: Goal


class PuzzleList(Output):
    """Several puzzles, the easiest first."""

    items: list[Puzzle]


class PuzzleAttempt(Input):
    """One try at a puzzle."""

    moves: list[MoveCommand] = Field(default=[], max_length=_MOST_MOVES_READ)
    """At most as many as the goal allows. With none, you give up."""


class PuzzleVerdict(Output):
    """How an attempt went."""

    solved: bool
    solution: list[MoveCommand]
    """One of the shortest lines."""
    rating: int
    """Your puzzle rating now."""
    rating_change: int | None
    """What this attempt added to it. Null if you had tried the puzzle before."""
