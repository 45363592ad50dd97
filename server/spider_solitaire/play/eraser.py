"""Erases the players and games that have been deleted, in steps too small to hold up a move."""

import asyncio
import time

from ..storage import Store, erasure

_DELETIONS_PER_READ = 100


class Eraser:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._turn = asyncio.Lock()

    async def erase_pending(self) -> None:
        """Any node may do so, and may take up what another left half done."""
        async with self._turn:
            while deletions := await self._store.read(erasure.pending, _DELETIONS_PER_READ):
                for deletion in deletions:
                    began = time.monotonic()
                    await self._store.write(erasure.erase_some, deletion)
                    # Leaves the store to others for at least half of the time.
                    await asyncio.sleep(time.monotonic() - began)
