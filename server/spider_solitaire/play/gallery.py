"""Which listed games are live: those played or listed lately, or with a player at the table."""

from ..storage import Store, games
from .live import LiveGame
from .wallclock import now_ms


class Gallery:
    """Notes the players who sit and think. A move is noted along with its entry."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._minute = 0
        self._noted: set[str] = set()

    async def note_attendance(self, live: LiveGame) -> None:
        if not (live.row.listed and live.room.is_attended) or live.timeline.is_over:
            return
        now = now_ms()
        if self._minute != (minute := games.end_of_minute(now)):
            self._minute, self._noted = minute, set()
        if live.row.id not in (noted := self._noted):
            await self._store.write(games.note_activity, live.row.id, now)
            noted.add(live.row.id)
