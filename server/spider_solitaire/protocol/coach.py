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


class TrendPoint(Output):
    """The games up to one moment: as many as `window`, or all so far if there were fewer."""

    at: int
    """When the last of them was played, in epoch milliseconds."""
    games: int
    win_rate: Fraction
    time_ms: int | None
    """The median of the wins. Null if there was none."""
    accuracy: int | None
    """The mean of those that the coach has rated. Null if it has rated none."""


class Trend(Output):
    """How a player's results at one suit count have changed."""

    window: int
    """How many games each point covers."""
    points: list[TrendPoint]
    """Oldest first, and at most 60, spread evenly over the last 2,000 counted games."""
    unrated: int = 0
    """How many of those games still wait for their accuracy. 0 if the server has no solver."""
