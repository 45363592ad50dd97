"""Starting games, listing them, and asking for advice."""

import sys
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from ..rules import MAX_DEAL_NUMBER, Column, Difficulty, Position, Reason, SuitCount, Table
from ..rules.lines import Line, PurposeKind, purpose_of
from .base import EXTENSIBLE, AgeMs, CardCode, Input, Output, Secret, SuitCode, Suits, Version
from .commands import Command
from .help import Help
from .state import Diff, GameInfo, GameStatus, Snapshot, State

Verdict: TypeAlias = Literal["winnable", "lost", "unknown"]
DealNumber: TypeAlias = Annotated[str, Field(pattern=r"^[1-9][0-9]{0,19}$", examples=["617"])]
_Cards: TypeAlias = Annotated[list[CardCode], Field(max_length=104)]


class FullColumn(Input):
    """A column with every card named, the face-down ones too."""

    down: _Cards
    up: _Cards


class FullPosition(Input):
    """Every card of a game, deepest first. It need not be reachable from a deal."""

    columns: list[FullColumn] = Field(min_length=10, max_length=10)
    stock: list[Annotated[list[CardCode], Field(min_length=10, max_length=10)]] = Field(
        max_length=10
    )
    """The next deal first."""
    home: list[SuitCode] = Field(max_length=8)
    """The suit of each finished set."""

    @classmethod
    def of(cls, position: Position) -> Self:
        return cls(
            columns=[FullColumn(down=list(down), up=list(up)) for down, up in position.columns],
            stock=[list(row) for row in position.stock],
            home=list(position.home),
        )

    def to_rules(self, suits: SuitCount) -> Position:
        """The same cards as the rules hold them, not yet checked by `check_position`."""

        def pile(cards: list[str]) -> tuple[str, ...]:
            return tuple(map(sys.intern, cards))

        columns = tuple(Column(pile(column.down), pile(column.up)) for column in self.columns)
        return Position(suits, columns, tuple(map(pile, self.stock)), tuple(self.home))


class NewGame(Input):
    """With neither `number` nor `position`, the deal is random."""

    suits: Suits
    number: DealNumber | Annotated[int, Field(ge=1, lt=MAX_DEAL_NUMBER + 1)] | None = None
    """The same puzzle as PySolFC's Spider game of this number."""
    position: FullPosition | None = None
    winnable: bool | None = None
    """A random deal is proven unless this is false. True also proves a number or a position."""
    difficulty: Difficulty | None = None
    """For a random proven deal."""
    listed: bool = False
    """Show the game in the live gallery."""
    proof: Secret | None = None
    """With `number`: what `POST /deals` gave for it. The game is then marked as proven."""
    age_ms: AgeMs = 0
    """For a game that was begun without the server: how long ago that was."""

    @model_validator(mode="after")
    def _choices_agree(self) -> Self:
        if self.number is not None and self.position is not None:
            raise ValueError("give a number or a position, not both")
        is_random = self.number is None and self.position is None
        if self.difficulty is not None and (not is_random or self.winnable is False):
            raise ValueError("difficulty applies only to a random winnable deal")
        return self


class GameChange(Input):
    """The options of a game that its owner can change."""

    listed: bool
    """Show the game in the live gallery."""


class Restart(Input):
    """When the same deal was begun again."""

    age_ms: AgeMs = 0
    """For a game that was begun without the server: how long ago that was."""


class ForkPoint(Input):
    """Where in a game a new one starts."""

    version: Version | None = None
    """The version to play on from. By default, the latest."""


class Invitation(Output):
    """A new invitation to a board."""

    code: str
    """Whoever sends this to `POST /games/{id}/join` plays on this board."""


class InvitationCode(Input):
    """The code of an invitation that you were given."""

    code: Secret


class GameSummary(Output):
    """A game in a list."""

    id: str
    game: GameInfo
    suits: Suits
    number: str | None
    status: Annotated[GameStatus, EXTENSIBLE]
    """`playing`, `won` or `ended`."""
    moves: int
    sets: int
    """How many are home, of eight."""
    elapsed_ms: int
    updated_at: int
    """Epoch milliseconds."""
    played_at: int | None = None
    """When you last played it. Null for a deal with no move, and in `GET /live/games`."""
    hints: int | None = None
    """As in the game's result. Null in `GET /live/games`."""
    help: Help | None = None
    """Null in `GET /live/games`."""
    clean: bool = False
    """As in the game's result."""


class GameResult(Output):
    """How a game went, and what it means for its owner's statistics."""

    won: bool
    time_ms: int
    moves: int
    counted: bool
    """The game is part of its owner's statistics."""
    assisted: bool
    new_best_time: bool
    new_fewest_moves: bool
    hints: int | None
    """How often its players took a hint. Null for a game from before hints were counted."""
    undos: int = 0
    clean: bool = False
    """A counted win with no undo and no other help."""
    help: Help = Field(default_factory=Help)
    """`hints` and `assisted` repeat two of its fields."""


class Replay(Output):
    """A stretch of a game's history, as a watcher would have seen it."""

    version: int
    state: State
    """The state at `version`, to which the diffs apply in order."""
    diffs: list[Diff]
    next_cursor: str | None


class Purpose(Output):
    """The greatest thing that a line of play achieves."""

    kind: Annotated[PurposeKind, EXTENSIBLE]
    moves: int
    """A deal that ends the line is not counted."""
    column: int | None
    """The one that is emptied, filled or built on, or in which a card turns."""
    cards: int | None
    """With `joins_run`: how long the run becomes."""

    @classmethod
    def of(cls, table: Table, line: Line) -> Self:
        return cls(**purpose_of(table, line)._asdict())


class Hint(Output):
    """An idea for the next command."""

    command: Command
    """Ready to send."""
    reason: Annotated[Reason, EXTENSIBLE]
    """What `command` itself does."""
    line: list[Command] = Field(default_factory=list)
    """`command` and what would follow it, up to the first card shown."""
    purpose: Purpose | None = None
    """What `line` achieves."""


class Hints(Output):
    """Ideas for the next command, from the visible cards alone."""

    source: Annotated[Literal["simple", "planner"], EXTENSIBLE]
    hints: list[Hint]
    """Best first. Empty when no deal remains and no way forward was found."""


class GuessTally(Output):
    """How the solver fared on arrangements of the cards that were guessed and are still hidden."""

    tried: int
    won: int
    """With every card known. The rest are `lost`, or were not decided in time."""
    lost: int
    hidden: int
    """How many cards were rearranged."""
    shown: int
    """How many unconfirmed guesses lie face up. They were taken as they lie."""
    chance: float
    """From 0 to 1: the coach's, for somebody who sees no hidden card and never undoes."""


class Analysis(Output):
    """Whether a position can be won, and how."""

    verdict: Annotated[Verdict, EXTENSIBLE]
    """`lost` is proven. `unknown` is not: the search ran out of time."""
    moves: list[Command]
    """A winning line, when the verdict is `winnable`. In a `guess`, it is for the guessed cards."""
    guesses: GuessTally | None = Field(default=None, exclude_if=lambda tally: tally is None)
    """Present while a card is a guess. The verdict is then `unknown` unless it holds for every
    arrangement of the hidden ones."""


class Review(Output):
    """Whether a game could still be won after each of its moves."""

    moves: list[Command]
    """The moves and deals in effect, without the undone ones."""
    verdicts: list[Annotated[Verdict, EXTENSIBLE]]
    """One for the start, then one for the position after each move."""


class Rewind(Output):
    """A game that was taken back to a winnable position."""

    undone: int
    """How many moves were taken back; 0 if the position was winnable already."""
    snapshot: Snapshot
