"""The coach's account of a game."""

from typing import Annotated, TypeAlias

from pydantic import Field

from .base import Output
from .commands import Command
from .games import Purpose

Fraction: TypeAlias = Annotated[float, Field(ge=0, le=1)]


class CoachedStep(Output):
    """A move or a deal. Its `chance` is the one before it, less `loss`, plus `luck`."""

    command: Command
    chance: Fraction
    """Of winning afterwards, with whatever the step turned up."""
    loss: Fraction
    """Given away by the choice, as judged before any card was shown."""
    luck: float
    """What the cards that it showed brought or took. 0 if it showed none."""
    better: list[Command]
    """The computer's line instead, up to the first card shown. Empty unless much was lost."""
    purpose: Purpose | None
    """What `better` achieves."""


class Coaching(Output):
    """A game as the planner judges it, from the cards that were visible at each move."""

    version: int
    """The version made by the game's last command."""
    calibration: str
    """Names the planner and the calibration that gave these chances."""
    start_chance: Fraction
    accuracy: int = Field(ge=0, le=100)
    steps: list[CoachedStep]
    """The moves and deals in effect, without the undone ones."""
    mistakes: list[int]
    """Indices into `steps`, costliest first: up to three losses that play-outs confirm."""


class CoachProgress(Output):
    """How far the coach has got with a game."""

    done: Fraction
    """How much of the coach's work on the game's present moves is finished."""
