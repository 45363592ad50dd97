"""A contest's boards: ordinary games on one secret deal, which open and close together."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from ..games.state.change import Change
from ..games.state.live import LiveGame
from ..games.state.modes import Mode
from ..games.writing import finishing
from ..games.writing.cache import GameCache
from ..games.writing.writer import GameWriter
from ..protocol.errors import Refusal
from ..rules import SuitCount
from ..runtime.identifiers import digest

DEFAULT_TIME_LIMITS_MS: dict[SuitCount, int] = {1: 15 * 60_000, 2: 30 * 60_000, 4: 45 * 60_000}
# Closing a board is a transaction, and other games' moves queue behind those.
_BOARDS_AT_ONCE = 16


def deal_hash(salt: str, layout: str) -> str:
    """Published at the start, so that the deal provably did not change."""
    return digest(salt + layout)


class BoardMode(Mode):
    """It waits for the countdown, and its player can only play it or resign it."""

    first_phase = "waiting"
    is_dealt = is_contest = True
    is_solo = can_be_local = can_be_listed = False


class Boards:
    """Finds, opens and closes boards. Each step can be repeated safely."""

    def __init__(self, games: GameCache, writer: GameWriter) -> None:
        self._games, self._writer = games, writer

    async def find(self, game_id: str | None, *, latest: bool = False) -> LiveGame | None:
        """None before the deal, and once its owner has deleted their data."""
        if game_id is None:
            return None
        try:
            return await (self._games.latest if latest else self._games.get)(game_id)
        except Refusal:
            return None

    async def find_all(self, game_ids: Sequence[str | None]) -> list[LiveGame]:
        """Those that exist."""
        return [board for game_id in game_ids if (board := await self.find(game_id))]

    async def open(self, boards: Sequence[LiveGame], starts_at: int) -> None:
        """All at once, so that they share a commit and nobody gets a head start.

        Each clock counts from `starts_at`, as the standings do, even on a board that opens late.
        """
        change = Change("start", counts_from=starts_at)

        def opening(board: LiveGame) -> Change | None:
            return change if board.timeline.phase == "waiting" else None

        await asyncio.gather(*map(self._recorder(opening), boards))

    async def close(self, boards: Sequence[LiveGame]) -> None:
        """Afterwards each board holds every move that any node has acknowledged."""
        for start in range(0, len(boards), _BOARDS_AT_ONCE):
            some = boards[start : start + _BOARDS_AT_ONCE]
            await asyncio.gather(*map(self._recorder(finishing.ending), some))

    def _recorder(
        self, decide: Callable[[LiveGame], Change | None]
    ) -> Callable[[LiveGame], Awaitable[bool]]:
        return lambda board: self._writer.record(board, partial(decide, board))
