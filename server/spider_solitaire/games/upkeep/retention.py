"""Deletes what has been abandoned, a little at a time so that nobody's move waits for it."""

import asyncio
import logging
from collections import Counter
from functools import partial

from ...players.service import Players
from ...runtime.wallclock import DAY_MS, now_ms
from ...settings import Settings
from ...storage import Store
from ...storage.lifecycle import Abandoned, Lifecycle
from ..events import GameDeleted
from . import retention_queries
from .eraser import Eraser

logger = logging.getLogger(__name__)

_ROWS_PER_READ = 200
_PAUSE_SECONDS = 0.01


class Retention:
    """Applies the rules for what is abandoned, once a day."""

    def __init__(
        self,
        store: Store,
        players: Players,
        lifecycle: Lifecycle,
        eraser: Eraser,
        settings: Settings,
    ) -> None:
        self._store, self._players, self._lifecycle = store, players, lifecycle
        self._eraser, self._settings = eraser, settings

    async def sweep(self) -> None:
        """Any number of nodes may do so at once."""
        deleted: Counter[str] = Counter()
        for rule, days in self._rules():
            if days:
                # A player's last visit is noted only once a day.
                before = now_ms() - (days + (rule.table == "players")) * DAY_MS
                deleted[rule.table] += await self._apply(rule, before)
                await self._eraser.erase_pending()
        logger.info("swept the store", extra={"deleted": dict(+deleted)})

    def _rules(self) -> list[tuple[Abandoned, int]]:
        """Each with its age in days. In this order, a later rule takes what one leaves empty."""
        absent = [retention_queries.ABSENT_PLAYERS, retention_queries.UNFINISHED_GAMES]
        unused = [
            retention_queries.unplayed_deals(self._lifecycle),
            retention_queries.BROKEN_OFF_IMPORTS,
            *self._lifecycle.abandoned,
            retention_queries.players_with_nothing(self._lifecycle),
        ]
        return [
            *((rule, self._settings.retention_days) for rule in absent),
            *((rule, self._settings.unplayed_days) for rule in unused),
        ]

    async def _apply(self, rule: Abandoned, before: int) -> int:
        deleted, last_id = 0, ""
        while rows := await self._store.read(
            retention_queries.examine, rule, before, last_id, _ROWS_PER_READ
        ):
            for row_id in (row_id for row_id, is_abandoned in rows if is_abandoned):
                deleted += await self._delete(rule, before, row_id)
            last_id = rows[-1][0]
            await asyncio.sleep(_PAUSE_SECONDS)
        return deleted

    async def _delete(self, rule: Abandoned, before: int, row_id: str) -> bool:
        if rule.table == "players":
            claim = partial(retention_queries.claim, rule=rule, before=before, row_id=row_id)
            # Asked first too, so that a player who has just come back stays in their contests.
            return await self._store.write(claim) and await self._players.delete(row_id, claim)
        is_deleted = await self._store.write(
            retention_queries.delete, self._lifecycle, rule, before, row_id
        )
        if is_deleted and rule.table == "games":
            self._store.bus.announce(GameDeleted(row_id))
        return is_deleted
