"""Packs the logs of games that have gone quiet, in steps too small to hold up a move."""

import asyncio
import time

from ...runtime.background import Background
from ...runtime.wallclock import now_ms
from ...settings import Settings
from ...storage import Store, packing


class Packer:
    """Works through the queue of unpacked logs. Any number of nodes may do so at once."""

    def __init__(self, store: Store, background: Background, settings: Settings) -> None:
        self._store, self._quiet_ms = store, round(settings.pack_after_seconds * 1000)
        if settings.pack_after_seconds:
            background.every(min(60, settings.pack_after_seconds), self._pack_due)
            background.every(60 * 60, store.reclaim_space)

    async def _pack_due(self) -> None:
        quiet_before = now_ms() - self._quiet_ms
        while await self._store.read(packing.is_any_due, quiet_before):
            began = time.monotonic()
            await self._store.write(packing.pack_some, quiet_before)
            # Leaves the store to others for at least half of the time.
            await asyncio.sleep(time.monotonic() - began)
