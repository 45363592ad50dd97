"""Which node drives which race. A lease that is not renewed passes to another node."""

import asyncio
import sys
import time

from ...storage import Store, races
from ..background import Background, best_effort
from ..players import PLAYER_DELETED
from ..recorder import CONTEST_CHANGED
from ..wallclock import now_ms
from .steward import Crew, Steward

_LEASE_MS = 5000


class Leases:
    def __init__(self, store: Store, crew: Crew, background: Background) -> None:
        self._store, self._crew, self._background = store, crew, background
        self._stewards: dict[str, tuple[Steward, asyncio.Task[None]]] = {}
        self._held_until = 0.0
        store.bus.subscribe(CONTEST_CHANGED, self._pass_on_news)
        store.bus.subscribe(PLAYER_DELETED, self._pass_on_deletion)

    def __len__(self) -> int:
        return len(self._stewards)

    async def renew(self) -> None:
        """Called every second."""
        now, began, mine = now_ms(), time.monotonic(), {}
        if await self._store.read(races.any_under_way):
            # A lone server need not wait for the leases of its previous life to run out.
            lapsed_before = now if self._store.shared else sys.maxsize
            node_id = self._store.bus.node_id
            mine = await self._store.write(races.lease, node_id, lapsed_before, now + _LEASE_MS)
            self._held_until = began + _LEASE_MS / 1000
        for race_id in self._stewards.keys() - mine.keys():
            self._stewards.pop(race_id)[1].cancel()
        for race_id, revision in mine.items():
            if race_id not in self._stewards:
                steward = Steward(race_id, self._crew, self._are_held)
                self._stewards[race_id] = steward, self._background.spawn(steward.run())
            self._stewards[race_id][0].hear(revision)

    async def release(self) -> None:
        """For a node that has stopped driving, so that another need not wait for the lease."""
        if self._stewards and self._store.shared:
            with best_effort():
                await self._store.write(races.release, self._store.bus.node_id)

    def _are_held(self) -> bool:
        return time.monotonic() < self._held_until

    def _pass_on_deletion(self, player_id: str) -> None:
        for steward, _ in self._stewards.values():
            if steward.has_seated(player_id):
                steward.hear()

    def _pass_on_news(self, race_id: str) -> None:
        if race_id in self._stewards:
            self._stewards[race_id][0].hear()
