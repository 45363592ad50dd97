"""What the solver answers, in plain types that need none of its kernels."""

from typing import Literal, NamedTuple, TypeAlias

from spider_solitaire.rules import Difficulty, Position, Step

Verdict: TypeAlias = Literal["winnable", "lost", "unknown"]


class Solution(NamedTuple):
    """The solver's verdict on a position."""

    verdict: Verdict
    steps: tuple[Step, ...] = ()  # the winning line, if the verdict is "winnable"


class ProvenDeal(NamedTuple):
    """A deal that the solver has won."""

    position: Position
    number: int | None
    difficulty: Difficulty


class SolverUnavailable(Exception):
    """A job got no answer. The message names the cause."""
