"""Following a game that is played elsewhere: its table, and the cards that are still guesses."""

from typing import Annotated

from pydantic import Field

from .base import CardCode, Input, Output, SuitCode, Suits, Version

Place = Annotated[int, Field(ge=0, lt=104)]


class FileColumn(Output):
    """A column as a file gives it."""

    down: list[CardCode | None]
    """Deepest first. Null for a card that the file does not know."""
    up: list[CardCode]


class FileTable(Output):
    """The table that an import of a file would open."""

    suits: Suits
    columns: list[FileColumn]
    stock: list[list[CardCode | None]]
    """The next deal first."""
    home: list[SuitCode]
    typed: bool
    """The file is a typed position, and no record."""
    guessed: int
    """How many of the cards would be guesses."""


class ShownGuess(Output):
    """A card that the file did not know, and that has since been turned or dealt."""

    place: Place
    """Its name for as long as the game lasts."""
    card: CardCode
    column: int | None
    """Where it lies now, from 0. Null once it has gone home."""
    index: int | None
    """Among that column's face-up cards, from 0 for the deepest."""
    dealt_to: int | None
    """The column on which it was dealt. Null for a card that was turned."""
    move: int
    """`state.moves` when it came up."""
    confirmed: bool
    """A player has said what it is, so no correction of another card changes it."""


class GameGuesses(Output):
    """The cards of a game that were made up, since its file did not know them."""

    version: int
    """Of the game."""
    shown: list[ShownGuess]
    """In the order that they came up."""
    hidden: int
    """How many guesses lie face down or in the stock."""
    left: list[CardCode]
    """The cards that the guesses must be, sorted: once for each copy."""


class Correction(Input):
    """What a turned or dealt card truly is. Naming the card that it shows confirms it."""

    place: Place
    card: CardCode
    replace: bool = False
    """Change it even though it was confirmed: for a slip of the finger."""
    version: Version | None = None
    """As a command's `version`."""
