"""A race as it is stored: one JSON document."""

from typing import Literal

from pydantic import BaseModel, Field

from ...contests.documents import Document
from ...contests.scores import Score
from ...rules import Difficulty, Level, SuitCount


class Entrant(BaseModel):
    """A seat in a race."""

    player_id: str
    computer: Level | None = None
    game_id: str | None = None
    has_connected: bool = False  # to the lobby, so being offline means being away
    awaited: bool = False  # was seated by a rematch or from a browser, and has not come yet
    has_left: bool = False  # and so is not taken along to a rematch
    final: Score | None = None  # outlives the board, which its owner may delete
    # The rest is only for quick races.
    asked_at: int | None = None
    pace_ms: int | None = None  # a computer's, in place of its level's usual one
    rating: int | None = None
    rating_change: int | None = None
    walked_out: bool = False  # left or disappeared while their board was in play

    @property
    def uses_no_socket(self) -> bool:
        """Such a racer is a program that plays over HTTP alone, and counts as present."""
        return not (self.has_connected or self.awaited)

    def has_forfeited(self, score: Score) -> bool:
        """A winning move may have been stored just as they left."""
        return self.walked_out and score.status != "won"


class RaceDocument(Document):
    """A race's options, seats and deal."""

    status: Literal["lobby", "countdown", "running", "finished"] = "lobby"
    quick: bool = False  # it has no host, starts by itself and is rated
    for_bots: bool = False  # a quick race has either bots or people
    host_id: str | None
    entrants: list[Entrant]
    suits: SuitCount
    spectators: Literal["open", "blind"]
    hints: bool
    undo: bool = True
    time_limit_ms: int | None  # None: the default for the suit count
    difficulty: Difficulty | None
    listed: bool
    kept_off: bool = False  # a moderator has unlisted it
    starts_at: int | None = None
    ends_at: int | None = None
    salt: str | None = None
    layout: str | None = None
    rematch_id: str | None = None
    rematch_of: str | None = None
    # By the host, of this race or of those that led to it.
    removed_ids: list[str] = Field(default_factory=list)

    @property
    def is_called_off(self) -> bool:
        return self.status == "finished" and self.starts_at is None

    @property
    def is_gathering(self) -> bool:
        return self.quick and self.status == "lobby"

    def entrant(self, player_id: str | None) -> Entrant | None:
        return next((each for each in self.entrants if each.player_id == player_id), None)
