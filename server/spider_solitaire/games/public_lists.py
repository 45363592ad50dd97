"""What the features show to strangers, registered by kind so that a moderator can act on it."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, Protocol

from ..protocol.errors import Refusal
from ..storage.sql import Sql

# How many rows of one list a moderator's overview holds.
ITEMS_PER_LIST = 20


class PublicItem(NamedTuple):
    """A row of a public list."""

    where: str  # the list's name
    player_ids: Sequence[str]
    suits: int
    game_id: str | None = None
    race_id: str | None = None
    place: int | None = None


class Title(NamedTuple):
    """What a host has called their contest."""

    host_id: str
    text: str | None


class Results(Protocol):
    """A board whose results can be reported and struck."""

    def has_result(self, sql: Sql, game_id: str) -> bool:
        """Whether this game is a win on the board. Striking it sets `games.struck`."""

    def review(self, sql: Sql, player_id: str) -> None:
        """Runs in the transaction that changes a player's ban, or strikes one of their games."""


class Titles(Protocol):
    """Names that hosts give to one kind of contest."""

    def title_of(self, sql: Sql, subject_id: str) -> Title | None:
        """The title as it was typed, or None if there is no such contest."""

    async def remove_title(self, subject_id: str) -> bool:
        """Remove the title permanently. Returns False if there was none."""


class Listings(Protocol):
    """One kind of contest that its host may put on a public list."""

    async def keep_off(self, subject_id: str, is_kept_off: bool) -> tuple[bool, str | None]:
        """Forbid or allow listing it. Returns whether that changed anything, and its host."""


class Subjects:
    """`core.moderation`: each feature registers what it has of each kind."""

    def __init__(self) -> None:
        # Each returns what anyone can find just now, with no link.
        self.lists: list[Callable[[], Awaitable[list[PublicItem]]]] = []
        self.results: list[Results] = []
        # By the kind of contest, such as "tournament" or "race".
        self.titles: dict[str, Titles] = {}
        self.listings: dict[str, Listings] = {}

    def has_result(self, sql: Sql, game_id: str) -> bool:
        return any(board.has_result(sql, game_id) for board in self.results)

    def review_results(self, sql: Sql, player_id: str) -> None:
        for board in self.results:
            board.review(sql, player_id)


def kept_off_refusal() -> Refusal:
    return Refusal("forbidden", "A moderator has taken this off the list.", reason="unlisted")
