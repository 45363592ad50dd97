"""Erases the players and games that have been deleted, in steps too small to hold up a move."""

import asyncio
import time

from ...players.events import PlayerDeleted
from ...runtime.background import Background
from ...storage import Store, erasure
from ...storage.lifecycle import Lifecycle

_DELETIONS_PER_READ = 100


class Eraser:
    """Works through the table of deletions."""

    def __init__(self, store: Store, lifecycle: Lifecycle, background: Background) -> None:
        self._store, self._lifecycle = store, lifecycle
        self._turn = asyncio.Lock()
        store.bus.subscribe(PlayerDeleted, lambda _: background.spawn(self.erase_pending()))
        background.every(60, self.erase_pending)

    async def erase_pending(self) -> None:
        """Any node may do so, and may take up what another left half done."""
        async with self._turn:
            while deletions := await self._store.read(erasure.pending, _DELETIONS_PER_READ):
                for deletion in deletions:
                    began = time.monotonic()
                    await self._store.write(erasure.erase_some, self._lifecycle, deletion)
                    # Leaves the store to others for at least half of the time.
                    await asyncio.sleep(time.monotonic() - began)
