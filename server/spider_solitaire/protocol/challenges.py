"""Challenges: a won game's deal, for friends to play whenever they like."""

from typing import Annotated, Literal

from pydantic import Field

from .base import EXTENSIBLE, Difficulty, Output, Suits
from .help import Help
from .players import Player


class ChallengeResult(Output):
    """One player's game on a challenge's deal."""

    player: Player
    is_challenger: bool
    status: Annotated[Literal["playing", "won", "ended"], EXTENSIBLE]
    place: int | None
    """Null unless it is won, and if a moderator struck it or banned its player."""
    time_ms: int | None
    """Null unless it is won."""
    moves: int
    sets: int
    """How many are home, of eight."""
    helped: bool
    """It was won with a hint, the solver or a partner, so it ranks after every win without."""
    help: Help = Field(default_factory=Help)
    too_fast: bool = False
    """It was won faster than a hand can move, so it ranks with the bots, after all people."""
    game_id: str | None
    """Null for another player's game, until you have won or resigned your own."""


class Challenge(Output):
    """A deal that somebody has won. It names no card, and no deal number."""

    id: str
    """Knowing it is the right to take the challenge."""
    suits: Suits
    difficulty: Annotated[Difficulty, EXTENSIBLE] | None
    created_at: int
    """Epoch milliseconds."""
    players: int
    """How many are on its board, the challenger included. Over 500, it may be a minute old."""
    challenger: ChallengeResult
    you: ChallengeResult | None
    """Null if you have not taken it. For the challenger, the same as `challenger`."""


class GhostStep(Output):
    """The challenger's progress from a moment on."""

    elapsed_ms: int
    """By their game's clock."""
    sets: int
    turned: int
    """How many of the cards that lay face down at the start."""
    deals_left: int


class Ghost(Output):
    """How the challenger's game went: progress only, from which no move can be read."""

    steps: list[GhostStep]
    """In order, from the start to the win. A very long game's are thinned to about 500."""
