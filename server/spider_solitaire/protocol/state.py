"""What is seen of a game: its state, snapshots of it and the diffs between them."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from ..rules import Difficulty, Level
from .base import EXTENSIBLE, CardCode, Output, SuitCode, Suits
from .commands import Command
from .players import Player

GameStatus: TypeAlias = Literal["playing", "stuck", "won", "waiting", "ended"]
GameKind: TypeAlias = Literal[
    "deal", "custom", "fork", "import", "guess", "race", "daily", "tournament", "challenge"
]
Role: TypeAlias = Literal["owner", "partner", "rival", "watcher"]


class ColumnState(Output):
    """A column as a viewer may see it."""

    down: int
    """How many cards lie face down."""
    up: list[CardCode | None]
    """The face-up cards, deepest first. Each is null in a blind view."""


class ClockState(Output):
    """A game's clock."""

    elapsed_ms: int
    since: int | None
    """While the clock runs, add the time since this moment, in epoch milliseconds."""


class State(Output):
    """What anyone at the table can see: never a face-down card, never the stock.

    A blind view tells only `suits`, `turned`, `deals_left`, `moves`, `clock`, `status` and the
    length of `home`. Its other fields never change, and its status is never `stuck`.
    """

    suits: Suits
    number: str | None
    """The deal's number, if it has one."""
    columns: list[ColumnState]
    """Always ten, from the left. In a blind view they stay as they were dealt."""
    deals_left: int
    """How many times the stock can still deal."""
    home: list[SuitCode]
    """The suits of the finished sets, in the order collected. A blind view has `S` for each."""
    moves: int
    """A move or a deal adds one, and an undo takes one away."""
    undos: int
    clock: ClockState
    status: Annotated[GameStatus, EXTENSIBLE]
    """`waiting` is a race's countdown; `ended` is a resigned game, or one whose race is over."""
    can_deal: bool
    can_undo: bool
    can_redo: bool
    targets: list[list[list[int]]] | None
    """`targets[column][count - 1]`: where that run may go, best first. Null in a blind view."""
    assisted: bool
    """The solver was asked about this layout's hidden cards, so the game sets no record."""
    shared: bool
    """A partner has joined this board."""
    turned: int
    """How many of the cards that lay face down at the start have been turned up."""


class GameInfo(Output):
    """Facts about a game that no move changes."""

    kind: Annotated[GameKind, EXTENSIBLE]
    """A `guess` is an imported position whose unknown cards were filled in at random."""
    solo: bool
    """It is part of no race, tournament, daily deal or challenge."""
    owner: Player
    created_at: int
    """Epoch milliseconds."""
    winnable: bool
    """The solver has won this deal. False only means that nobody checked."""
    difficulty: Annotated[Difficulty, EXTENSIBLE] | None
    listed: bool
    """It appears in the live gallery."""
    race_id: str | None
    computer: Annotated[Level, EXTENSIBLE] | None
    """The level, if the server itself plays this board in a race."""
    day: str | None
    """The day of a daily deal, as YYYY-MM-DD."""
    ranked: bool
    """It is the attempt that counts for that day's leaderboard."""
    undo: bool = True
    """False if the host of its race or tournament has turned undo off."""
    tournament_id: str | None = None
    challenge_id: str | None = None
    """The challenge that this game is an attempt at."""


class Viewer(Output):
    """Who the server takes you for, and what you may do here."""

    player_id: str | None
    role: Annotated[Role, EXTENSIBLE]
    """The owner and partners play. A rival is in the same race, on another board."""
    blind: bool
    """You see progress only: no card, and no move."""
    can_hint: bool
    can_reveal: bool
    """The record, the solver, a fork and the same deal again are open to you."""
    can_suggest: bool
    """You may send `suggest` on the socket."""
    can_invite: bool
    """You may invite partners to this board."""
    can_resign: bool
    """The game is yours and is part of a contest, so you may resign it."""
    can_list: bool
    """You may list the game in the live gallery."""
    can_play_locally: bool
    """The game is yours alone, so you may hold its cards and its clock, and send commands later."""

    @property
    def plays(self) -> bool:
        return self.role in ("owner", "partner")


class Snapshot(Output):
    """A whole game at one version. It replaces everything known before."""

    type: Literal["snapshot"] = "snapshot"
    id: str
    version: int
    """Every change of state raises it by one, an undo included."""
    now: int
    """The server's time, in epoch milliseconds."""
    state: State
    game: GameInfo
    you: Viewer


class PatchOperation(Output):
    """One step of an RFC 6902 JSON Patch."""

    op: Annotated[Literal["replace"], EXTENSIBLE]
    path: str
    value: Any = None


class Diff(Output):
    """The change that made a version. One that carries your command acknowledges it."""

    type: Literal["diff"] = "diff"
    version: int
    by: str | None
    """The player who caused it, if one did."""
    command: Command | None = Field(default=None, exclude_if=lambda command: command is None)
    """Absent when no command caused it, and in a blind view."""
    patch: list[PatchOperation]
    """Apply it to `state`."""
