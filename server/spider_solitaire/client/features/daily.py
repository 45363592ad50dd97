"""The daily deal."""

from collections.abc import AsyncGenerator
from datetime import date
from typing import Literal

from ...protocol.daily import Daily, DailyMarks, LeaderboardEntry
from ..base import AnyGame, ClientBase, GameSource
from ..connection import parsed
from ..methods import operation, stream


class DailyClient(ClientBase, GameSource[AnyGame]):
    """A `day` is in the server's time zone, and by default today."""

    @operation
    async def daily(self, *, day: date | str | None = None) -> Daily:
        """A day's three deals, with your attempts and your streak."""
        path = f"/daily?day={day}" if day else "/daily"
        return parsed(Daily, await self._connection.call("GET", path))

    @operation
    async def play_daily(self, suits: int = 1, *, day: date | str | None = None) -> AnyGame:
        """Your one ranked attempt at today's deal, or an unranked game of a past day."""
        path = await self._daily_path(day, suits)
        return self._game(await self._connection.create(f"{path}/games"))

    @stream
    async def leaderboard(
        self,
        suits: int = 1,
        *,
        day: date | str | None = None,
        bots: bool = False,
        by: Literal["time", "moves"] = "time",
    ) -> AsyncGenerator[LeaderboardEntry, None]:
        """A day's winners, by time or by fewest moves: the people, or else the bots."""
        path = f"{await self._daily_path(day, suits)}/leaderboard"
        async for entry in self._connection.pages(LeaderboardEntry, path, bots=bots, by=by):
            yield entry

    @operation
    async def daily_marks(self, suits: int = 1, *, day: date | str | None = None) -> DailyMarks:
        """How the three computers did on a day's deal, and how many people have played it."""
        path = f"{await self._daily_path(day, suits)}/marks"
        return parsed(DailyMarks, await self._connection.call("GET", path))

    async def _daily_path(self, day: date | str | None, suits: int) -> str:
        return f"/daily/{day or (await self._connection.call('GET', '/daily'))['today']}/{suits}"
