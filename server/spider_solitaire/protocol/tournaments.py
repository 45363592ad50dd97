"""Tournaments: up to 500 players, and one secret deal in each round."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, RootModel

from ..rules import Difficulty
from .base import EXTENSIBLE, Input, Output, Suits
from .messages import ErrorMessage, Heartbeat, Presence, Reaction
from .moderation import Moderated
from .players import Player
from .races import RacerStatus, RevealedDeal, TimeLimit

MAX_PLAYERS, MAX_ROUNDS = 500, 20

TournamentStatus: TypeAlias = Literal["lobby", "countdown", "running", "break", "finished"]
RoundCount: TypeAlias = Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
_WEEK_MS = 7 * 24 * 60 * 60 * 1000


class TournamentSchedule(Input):
    """When rounds start by themselves. The host can always start one sooner."""

    start_at: Annotated[int, Field(ge=0, lt=10**15)] | None = None
    """When the next round starts, in epoch milliseconds: within a year from now."""
    break_ms: Annotated[int, Field(ge=0, le=_WEEK_MS)] | None = None
    """After each round, the next one starts this much later. A length that is set during a
    break counts from then."""


class NewTournament(TournamentSchedule):
    """The options of a tournament to open."""

    suits: Suits
    rounds: RoundCount
    name: str | None = None
    """Up to 60 characters, with no link. A server that makes up all names ignores it."""
    time_limit_ms: TimeLimit | None = None
    """For each round. By default 15, 30 or 45 minutes, for one, two or four suits."""
    undo: bool = True
    hints: bool = False
    difficulty: Difficulty | None = None


class TournamentChange(Input):
    """The host's changes for the rounds to come. What is left out stays."""

    suits: Suits | None = None
    rounds: RoundCount | None = None
    name: str | None = None
    """An empty one takes the name away."""
    time_limit_ms: TimeLimit | None = None
    undo: bool | None = None
    hints: bool | None = None
    difficulty: Difficulty | Literal["any"] | None = None


class TournamentCode(Input):
    """A short code, as somebody typed it."""

    code: Annotated[str, Field(max_length=32)]
    """Eight digits. Spaces and dashes do not matter."""


class BoardResult(Output):
    """One player's board in one round."""

    game_id: str
    status: Annotated[RacerStatus, EXTENSIBLE]
    """`ended` means that the round finished first."""
    sets: int
    turned: int
    deals_left: int | None
    """Null for a deleted board."""
    moves: int
    points: int
    """1,000 for a win. Otherwise 100 for each set and 1 for each card turned."""
    time_ms: int
    """From the round's start to the last move. 0 for a board with no points."""


class Standing(Output):
    """One player's place and totals."""

    player: Player
    """A name that somebody who joined earlier has too gets a number, as in "Sam 2"."""
    place: int
    """By points, then by the shorter time. Equals share a place."""
    points: int
    """In all rounds, the one under way included."""
    time_ms: int
    wins: int
    has_left: bool
    """Keeps their points, and is dealt no more boards."""
    board: BoardResult | None
    """In the latest round. Null for somebody who had no board in it."""


class TournamentSeat(Output):
    """Your own part in a tournament."""

    game_id: str | None
    """Your board in the latest round. Null if you had none."""
    standing: Standing


class TournamentSummary(Output):
    """A tournament without its standings."""

    id: str
    name: str | None
    """Null too once a moderator has removed it, or its host is banned or deleted."""
    status: Annotated[TournamentStatus, EXTENSIBLE]
    round: int
    """The latest round that was started, from 1. It is 0 in the lobby."""
    rounds: int
    host_id: str
    code: str | None
    """What `POST /tournaments/find` takes. Null once the tournament has finished."""
    suits: Suits
    time_limit_ms: int
    undo: bool
    hints: bool
    difficulty: Annotated[Difficulty, EXTENSIBLE] | None
    created_at: int
    start_at: int | None
    """When the next round will start by itself, in epoch milliseconds."""
    break_ms: int | None
    starts_at: int | None
    """When the latest round's countdown ends."""
    ends_at: int | None
    """The latest round's deadline; once it is over, when it ended."""
    deal_hash: str | None
    """Of the latest round's deal, which the round's own route reveals when it is over."""


class Tournament(TournamentSummary):
    """A tournament and its standings, as you see it."""

    revision: int
    """Rises with each change but a move. Of two answers, the one with the higher is newer."""
    players: int
    """How many are in the standings, which `top` may cut short."""
    playing: int
    """How many boards of the round under way are not finished."""
    standings: list[Standing]
    """The best first. Progress in a round may be up to two seconds old."""
    now: int
    """The server's time, in epoch milliseconds."""
    you: TournamentSeat | None
    """Null for somebody who has not joined, or has left."""
    removed: bool
    """The host has removed you, so you cannot join again unless they let you back."""
    has_left: bool
    """You left, and your points and your seat are kept: you can join again even if it is full."""
    removed_players: list[Player] = Field(default_factory=list)
    """Those whom the host can let back. It is empty for everyone else."""


class RoundResult(Output):
    """One player's place in one round."""

    player: Player
    place: int
    board: BoardResult


class TournamentRound(Output):
    """One round and its results."""

    round: int
    suits: Suits
    starts_at: int
    ends_at: int
    deal_hash: str
    deal: RevealedDeal | None
    """Published when the round is over."""
    results: list[RoundResult]
    """In this round alone, the best first."""


class ResultsCsv(RootModel[str]):
    """UTF-8 with a byte order mark: a heading, then a row for each player."""


class TournamentUpdate(Output):
    """The tournament with its leaders: sent at once, then up to once a second as they change."""

    type: Literal["tournament"] = "tournament"
    tournament: Tournament


TournamentServerMessage: TypeAlias = Annotated[
    TournamentUpdate | ErrorMessage | Presence | Reaction | Moderated | Heartbeat,
    Field(discriminator="type"),
]
