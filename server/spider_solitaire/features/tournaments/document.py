"""A tournament's options and rounds, as one JSON document. Its players have rows of their own."""

from pydantic import BaseModel

from ...contests.boards import DEFAULT_TIME_LIMITS_MS
from ...contests.documents import Document
from ...protocol.errors import Refusal
from ...protocol.tournaments import TournamentStatus
from ...rules import Difficulty, SuitCount


class Round(BaseModel):
    """A round that was started."""

    suits: SuitCount
    difficulty: Difficulty | None
    salt: str
    layout: str
    starts_at: int
    ends_at: int


class TournamentDocument(Document):
    """All that the host decides, and each round's deal."""

    status: TournamentStatus = "lobby"
    host_id: str
    name: str | None  # as typed: `Titles` says whether it is shown
    name_removed: bool = False
    code: str | None
    suits: SuitCount
    rounds: int
    time_limit_ms: int | None  # None: the default for the suit count
    undo: bool
    hints: bool
    difficulty: Difficulty | None
    start_at: int | None
    start_ends_break: bool = False  # `start_at` came from `break_ms`, and not from the host
    break_ms: int | None
    started: list[Round]

    @property
    def round(self) -> int:
        return len(self.started)

    @property
    def in_round(self) -> bool:
        return self.status in ("countdown", "running")

    @property
    def closed_rounds(self) -> int:
        return self.round - self.in_round

    @property
    def round_ms(self) -> int:
        return self.time_limit_ms or DEFAULT_TIME_LIMITS_MS[self.suits]

    def time_the_break(self, now: int) -> None:
        """Have the next round start after a break of the set length, if there is one."""
        self.start_at = None if self.break_ms is None else now + self.break_ms
        self.start_ends_break = self.start_at is not None

    def finish(self) -> None:
        self.status, self.code, self.start_at = "finished", None, None

    def require_unfinished(self) -> None:
        if self.status == "finished":
            raise Refusal(
                "tournament_finished", "This tournament is over. You can see its results."
            )

    def require_between_rounds(self) -> None:
        self.require_unfinished()
        if self.in_round:
            raise Refusal("round_running", "Wait for this round to end.")
