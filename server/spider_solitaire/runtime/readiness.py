"""Whether this node could store a move just now."""

import asyncio

from ..storage import Store, StoreUnavailable, uptime
from .wallclock import now_ms

_PATIENCE_SECONDS = 4


class Readiness:
    """Tries a write on behalf of `/readyz`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._trial: asyncio.Task[bool] | None = None

    async def check(self) -> None:
        """Anyone may ask, so all who ask at once share one write."""
        if self._trial is None or self._trial.done():
            self._trial = asyncio.create_task(self._can_write())
        trial = self._trial
        await asyncio.wait([trial], timeout=_PATIENCE_SECONDS)
        if not (trial.done() and trial.result()):
            raise StoreUnavailable("a trial write failed")

    async def _can_write(self) -> bool:
        try:
            await self._store.try_append_path()
            await self._store.write(uptime.try_writing, now_ms())
        except StoreUnavailable:
            return False
        return True
