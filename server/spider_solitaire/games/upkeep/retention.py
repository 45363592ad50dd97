"""Deletes what has been abandoned, a little at a time so that nobody's move waits for it."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable

from ...players.events import PlayerDeleted
from ...runtime.wallclock import DAY_MS, now_ms
from ...settings import Settings
from ...storage import Store
from ...storage.bus import Event
from ..events import GameDeleted
from . import retention_queries
from .eraser import Eraser
from .retention_queries import Rule

logger = logging.getLogger(__name__)

_ROWS_PER_READ = 200
_PAUSE_SECONDS = 0.01
_EVENT_OF: dict[str, Callable[[str], Event]] = {"players": PlayerDeleted, "games": GameDeleted}


class Retention:
    """Applies the rules for what is abandoned, once a day."""

    def __init__(self, store: Store, eraser: Eraser, settings: Settings) -> None:
        self._store, self._eraser = store, eraser
        self._unplayed_days = settings.unplayed_days
        # In this order, what one rule leaves empty is taken by a later one in the same sweep.
        self._rules = [
            (retention_queries.ABSENT_PLAYERS, settings.retention_days),
            (retention_queries.UNFINISHED_GAMES, settings.retention_days),
            (retention_queries.UNPLAYED_DEALS, settings.unplayed_days),
            (retention_queries.BROKEN_OFF_IMPORTS, settings.unplayed_days),
            (retention_queries.PLAYERS_WITH_NOTHING, settings.unplayed_days),
        ]

    def add_unplayed_rules(self, *rules: Rule) -> None:
        """A feature's own rules. They come before the one for players who are left with nothing."""
        self._rules[-1:-1] = [(rule, self._unplayed_days) for rule in rules]

    async def sweep(self) -> None:
        """Any number of nodes may do so at once."""
        deleted: Counter[str] = Counter()
        for rule, days in self._rules:
            if days:
                # A player's last visit is noted only once a day.
                before = now_ms() - (days + (rule.table == "players")) * DAY_MS
                deleted[rule.table] += await self._apply(rule, before)
                await self._eraser.erase_pending()
        logger.info("swept the store", extra={"deleted": dict(+deleted)})

    async def _apply(self, rule: Rule, before: int) -> int:
        deleted, last_id = 0, ""
        while rows := await self._store.read(
            retention_queries.examine, rule, before, last_id, _ROWS_PER_READ
        ):
            for row_id in (row_id for row_id, is_abandoned in rows if is_abandoned):
                if await self._store.write(retention_queries.delete, rule, before, row_id):
                    deleted += 1
                    if event := _EVENT_OF.get(rule.table):
                        self._store.bus.announce(event(row_id))
            last_id = rows[-1][0]
            await asyncio.sleep(_PAUSE_SECONDS)
        return deleted
