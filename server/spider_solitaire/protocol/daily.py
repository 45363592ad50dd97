"""The daily deal: one secret deal for each suit count and day."""

from typing import Annotated, Literal

from pydantic import Field

from .base import EXTENSIBLE, Level, Output, Suits
from .help import Help
from .players import Player


class DailyAttempt(Output):
    """A player's game on a daily deal."""

    game_id: str
    status: Annotated[Literal["playing", "won", "ended"], EXTENSIBLE]
    time_ms: int | None
    """Null until it is won, like `moves`."""
    moves: int | None
    place: int | None
    """Null unless it was won before its day ended. Bots are ranked apart from people."""
    hinted: bool
    """It had help, which ranks a win after every win without."""
    help: Help = Field(default_factory=Help)
    too_fast: bool = False
    """You are no bot, but won faster than a hand can move, so `place` is among the bots."""
    hidden: bool = False
    """It has no place, because a moderator struck it or banned you."""


class DailyDeal(Output):
    """A day's deal at one suit count, and your games on it."""

    suits: Suits
    attempt: DailyAttempt | None
    """Your ranked attempt, if you have one."""
    unranked: DailyAttempt | None
    """The latest game that you began on this deal after its day, if any."""


class DailyWin(Output):
    """A daily deal that you have won."""

    day: str
    suits: Suits
    on_the_day: bool
    """False if you won it only after its day."""


class Daily(Output):
    """A day's deals, and how you stand on them."""

    day: str
    """YYYY-MM-DD."""
    today: str
    ends_at: int
    """When `day` ends, in epoch milliseconds."""
    now: int
    """The server's time, in epoch milliseconds."""
    deals: list[DailyDeal]
    current_streak: int
    """Days in a row with a ranked win at any suit count, up to today or yesterday."""
    best_streak: int
    month_wins: list[DailyWin] = Field(default_factory=list)
    """Your wins in the month of `day`."""


class LeaderboardEntry(Output):
    """A ranked win of a daily deal."""

    place: int
    player: Player
    game_id: str
    time_ms: int
    moves: int
    hinted: bool
    """It had help, so it ranks after every win without."""
    help: Help = Field(default_factory=Help)


class ComputerMark(Output):
    """How a computer did on a daily deal, with no undo and no look at a hidden card."""

    level: Annotated[Level, EXTENSIBLE]
    time_ms: int | None
    """Its moves at its level's usual pace. Null if it did not win."""
    moves: int
    sets: int
    """How many it got home, of eight."""


class DailyMarks(Output):
    """Something to beat in a daily deal. The computers take no place on its leaderboards."""

    players: int
    """How many people began it on its day. Above 500, the count may be a minute old."""
    computers: list[ComputerMark]
    """From easy to hard. Empty if they have yet to play it and the solver is off or busy."""
