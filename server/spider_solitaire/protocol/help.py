"""The one record of what helped a game."""

from pydantic import Field

from .base import Input, Output


class Help(Output):
    """What helped a game. A branch of it, and a game played on from it, begin with the same."""

    hints: int | None = 0
    """How often its players took a hint. Null if that is not known, as for moves from a file."""
    solver: bool = False
    """The solver was asked about these hidden cards before the game was over."""
    partner: bool = False
    """Another player had a seat at the board."""
    elsewhere: bool = False
    """Some moves were made elsewhere: in a file, or in the game that this one plays on from."""


class KnownHelp(Input):
    """What a device knows to have helped a game. It adds to the game's `help`, and never takes."""

    hints: int | None = Field(default=0, ge=0, le=1_000_000)
    """In all, the server's own included."""
    solver: bool = False
    partner: bool = False
    elsewhere: bool = False
