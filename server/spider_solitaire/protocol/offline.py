"""What a device needs to play a game by itself."""

from typing import Annotated

from pydantic import Field

from .base import EXTENSIBLE, Difficulty, Input, Output, Suits
from .commands import Command
from .games import FullPosition
from .help import Help


class GameLog(Output):
    """A game's cards and commands, from which its every position can be worked out."""

    version: int
    """The version that this page reaches."""
    position: FullPosition
    """As it was dealt."""
    commands: list[Command]
    """Undos included, each with its `elapsed_ms`, and with its `id` if it is yours and had one."""
    hinted: bool
    """Its players have taken a hint, or it is from before hints were counted."""
    help: Help = Field(default_factory=Help)
    """Keep it, and send it with your batches, so that a restored backup does not lose it."""
    restore_key: str | None = None
    """For the owner. If the server loses this game, as when a backup is restored, a new game with
    this `Idempotency-Key` gets its id. Add a dot and a name of your own for the key of a branch.
    A branch that is made again by its key still counts as one game with its source."""
    next_cursor: str | None


class DealsWanted(Input):
    """Which proven deals to take."""

    suits: Suits | None = None
    """By default, each suit count."""
    difficulty: Difficulty | None = None
    """By default, each grade."""
    count: int = Field(default=10, ge=1, le=50)
    """How many of each suit count and grade."""


class ProvenNumber(Output):
    """A deal that the solver has won."""

    suits: Suits
    number: str
    difficulty: Annotated[Difficulty, EXTENSIBLE]
    proof: str
    """For `POST /games` on this server."""


class ProvenNumbers(Output):
    """Proven deals, the freshly found ones first within each grade."""

    items: list[ProvenNumber]
