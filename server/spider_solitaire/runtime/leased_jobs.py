"""Long jobs that exactly one node runs at a time."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any

from ..storage import Store, leases
from .background import Background

_LEASE_MS = 5000
_RENEW_SECONDS = 1


class LeasedJobs:
    """Runs `job(name)` for each lease of one kind that this node holds, and cancels it on loss.

    Another node may take a job over at any point, so each of its steps must be safe to repeat.
    """

    def __init__(
        self,
        store: Store,
        background: Background,
        kind: str,
        job: Callable[[str], Coroutine[Any, Any, None]],
    ) -> None:
        self._store, self._background, self._kind, self._job = store, background, kind, job
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._held_until = 0.0
        self._renewing = asyncio.Lock()
        background.every(_RENEW_SECONDS, self.renew)
        background.on_stop(self._release)

    def __len__(self) -> int:
        return len(self._tasks)

    def are_held(self) -> bool:
        """False on a node that was frozen or cut off, whose jobs may have passed to another."""
        return time.monotonic() < self._held_until

    async def renew(self) -> None:
        """Runs every second. Call it after offering a lease for a job that cannot wait as long."""
        async with self._renewing:
            await self._renew()

    async def _renew(self) -> None:
        store, began, held = self._store, time.monotonic(), set[str]()
        if await store.read(leases.any_offered, self._kind):
            # A lone server need not wait for the leases of its previous run to lapse.
            held = await store.write(
                leases.renew, self._kind, store.bus.node_id, _LEASE_MS, take_all=not store.shared
            )
            self._held_until = began + _LEASE_MS / 1000
        for name in self._tasks.keys() - held:
            self._tasks.pop(name).cancel()
        for name in held - self._tasks.keys():
            self._tasks[name] = self._background.spawn(self._job(name))

    async def _release(self) -> None:
        if self._tasks and self._store.shared:
            await self._store.write(leases.release, self._kind, self._store.bus.node_id)
