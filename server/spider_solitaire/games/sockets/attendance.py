"""Players connecting to a game and disconnecting."""

from collections.abc import Awaitable, Callable
from functools import partial

from ..state.change import Change
from ..state.live import LiveGame
from ..writing.clock import GameClocks
from ..writing.writer import GameWriter


class Attendance:
    """Tells the clock, and any feature that asks, whether a player is looking at a game."""

    def __init__(self, writer: GameWriter, clocks: GameClocks) -> None:
        self._writer, self._clocks = writer, clocks
        # Told when a player arrives, and now and then while the game has any socket.
        self.observers: list[Callable[[LiveGame], Awaitable[None]]] = []

    async def player_arrived(self, live: LiveGame, player_id: str | None) -> None:
        await self._tell_observers(live)
        await self._record(live, partial(self._clocks.change_on_arrival, live, player_id))

    async def player_left(
        self, live: LiveGame, player_id: str | None, elapsed_ms: int | None = None
    ) -> None:
        """`elapsed_ms` is the player's own clock, if they have sent it."""
        await self._record(
            live, partial(self._clocks.change_on_leaving, live, player_id, elapsed_ms)
        )

    async def check(self, live: LiveGame) -> None:
        """Make the clock that listeners see agree with who is here."""
        if self._clocks.missed_arrival(live):
            await self._record(live, partial(self._clocks.change_on_arrival, live, None))
        elif self._clocks.missed_leaving(live):
            await self.player_left(live, None)
        await self._tell_observers(live)

    async def _record(self, live: LiveGame, decide: Callable[[], Change | None]) -> None:
        if self._clocks.follows_attendance(live):
            await self._writer.record(live, decide)

    async def _tell_observers(self, live: LiveGame) -> None:
        for observer in self.observers:
            await observer(live)
