"""Deletes what has been abandoned, a little at a time so that nobody's move waits for it."""

import asyncio
import logging
from collections import Counter

from ..settings import Settings
from ..storage import Store, retention
from ..storage.retention import Rule
from .eraser import Eraser
from .players import PLAYER_DELETED
from .registry import GAME_DELETED
from .wallclock import DAY_MS, now_ms

logger = logging.getLogger(__name__)

_ROWS_PER_READ = 200
_PAUSE_SECONDS = 0.01
_NEWS_OF = {"players": PLAYER_DELETED, "games": GAME_DELETED}


class Retention:
    def __init__(self, store: Store, eraser: Eraser, settings: Settings) -> None:
        self._store, self._eraser = store, eraser
        # In this order, what one rule leaves empty is taken by a later one in the same sweep.
        self._rules = [
            (retention.ABSENT_PLAYERS, settings.retention_days),
            (retention.UNFINISHED_GAMES, settings.retention_days),
            (retention.UNPLAYED_DEALS, settings.unplayed_days),
            (retention.BROKEN_OFF_IMPORTS, settings.unplayed_days),
            (retention.UNSTARTED_RACES, settings.unplayed_days),
            (retention.RACES_WITHOUT_PEOPLE, settings.unplayed_days),
            (retention.PLAYERS_WITH_NOTHING, settings.unplayed_days),
        ]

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
            retention.examine, rule, before, last_id, _ROWS_PER_READ
        ):
            for row_id in (row_id for row_id, is_abandoned in rows if is_abandoned):
                if await self._store.write(retention.delete, rule, before, row_id):
                    deleted += 1
                    if news := _NEWS_OF.get(rule.table):
                        self._store.bus.announce(news, row_id)
            last_id = rows[-1][0]
            await asyncio.sleep(_PAUSE_SECONDS)
        return deleted
