"""How a feature lets a moderator see and change what it shows to strangers."""

from collections.abc import Sequence
from typing import NamedTuple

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
    """What a host has called their tournament."""

    host_id: str
    text: str | None


class PublicList:
    """Add one to `core.public_lists`, and override what applies."""

    async def public_items(self) -> list[PublicItem]:
        """What anyone can find just now, with no link."""
        return []

    def has_result(self, sql: Sql, game_id: str) -> bool:
        """Whether this game can be reported and struck. Striking sets `games.struck`."""
        return False

    def review(self, sql: Sql, player_id: str) -> None:
        """In the transaction that changes `players.banned`, or `struck` on one of their games."""

    async def withdraw(self, player_id: str) -> None:
        """After a ban: take them out of contests under way. It may be repeated."""

    async def keep_race_off(self, race_id: str, is_kept_off: bool) -> tuple[bool, str | None]:
        """Whether that changed anything, and who hosts it."""
        return False, None

    def title_of(self, sql: Sql, tournament_id: str) -> Title | None:
        """As it was typed. None if there is no such tournament."""
        return None

    async def remove_title(self, tournament_id: str) -> bool:
        """For good. Whether it had one."""
        return False


def kept_off_refusal() -> Refusal:
    return Refusal("forbidden", "A moderator has taken this off the list.", reason="unlisted")
