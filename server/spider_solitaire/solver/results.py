"""What the solver answers, in plain types that need none of its kernels."""

from typing import Literal, NamedTuple, TypeAlias

from spider_solitaire.rules import Difficulty, Position, Reason, Step
from spider_solitaire.rules.lines import Line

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


class Advice(NamedTuple):
    """A hint, with the line that its step opens."""

    step: Step
    reason: Reason
    line: Line


class Weighing(NamedTuple):
    """A table and a step made on it, in calibrated log-odds of winning."""

    before: float
    line: Line  # what the planner would play
    after: float | None  # for a step that shows cards: what is left before they are seen


class Gain(NamedTuple):
    """How much more one line wins than another in play-outs."""

    mean: float
    error: float  # its standard error


class SolverUnavailable(Exception):
    """A job got no answer. The message names the cause."""
