"""Keeps a game in memory in step with its stored log."""

import logging
from collections.abc import Callable
from typing import NoReturn, TypeAlias
from weakref import WeakKeyDictionary

from ...protocol.errors import Refusal
from ...runtime.background import Background
from ...runtime.turns import in_turns
from ...storage import Store, log
from ...storage.log import Entry
from ...storage.sql import BrokenConstraint, Conflict, Sql, StoreUnavailable
from .. import queries
from ..events import GameAdvanced, GameDeleted, GameRewound
from ..state.change import Effect
from ..state.history import entries_after
from ..state.live import LiveGame
from ..state.timeline import Timeline

logger = logging.getLogger(__name__)

# An entry to store, and the game after it.
Pending: TypeAlias = tuple[Entry, Timeline]


def no_such_game() -> Refusal:
    return Refusal("not_found", "There is no such game. Check the link, or start a new one.")


class GameCommits:
    """Stores entries and applies them, and alone knows when memory may be behind the store."""

    def __init__(self, store: Store, background: Background) -> None:
        self._store = store
        self._maybe_stale: set[LiveGame] = set()  # an entry may be stored but not applied here
        self._reads_begun: WeakKeyDictionary[LiveGame, int] = WeakKeyDictionary()
        # Told of each entry once it is applied, whichever node wrote it.
        self.observers: list[Callable[[LiveGame, Entry], object]] = []
        background.every(2, self._refresh_stale_games)

    def may_be_stale(self, live: LiveGame) -> bool:
        return live in self._maybe_stale

    def note_maybe_stale(self, live: LiveGame) -> None:
        """Compare the game with a shared store soon, and in any case before its next change."""
        if self._store.shared:
            self._maybe_stale.add(live)

    async def commit(
        self, live: LiveGame, pending: list[Pending], effects: list[Effect], *, can_wait: bool
    ) -> bool:
        """False if somebody else made the next version, which is then applied. Hold the lock."""
        entries = [entry for entry, _ in pending]
        # Whatever interrupts the write, the next use must ask the store.
        self._maybe_stale.add(live)
        failure = None
        try:
            if effects or len(entries) > 1:
                stored = await self._write(entries, effects)
            else:
                stored = await self._store.append(entries[0], can_wait=can_wait)
        except StoreUnavailable as error:
            stored, failure = False, error
        if stored:
            if len(pending) == 1:
                self.apply(live, *pending[0])
            else:
                await self._apply_many(live, pending)
            self._maybe_stale.discard(live)
        elif not await self._read_back(live, entries, failure):
            return False
        # Other nodes read any entries before the last.
        self._store.bus.announce(GameAdvanced(entries[-1]), live.row.id)
        return True

    def apply(self, live: LiveGame, entry: Entry, after: Timeline | None = None) -> None:
        """For an entry that is known to be stored, and to be the next."""
        live.apply(entry, after)
        for observer in self.observers:
            observer(live, entry)

    async def catch_up(self, live: LiveGame) -> list[Entry]:
        """Apply what the store has beyond memory. Hold the game's lock."""
        missed, version = [], live.timeline.version
        # A shared store can fail over and lose entries, so the last known one is read again.
        overlap = 1 if self._store.shared and version else 0
        entries = entries_after(self._store, live.row.id, version - overlap)
        if overlap:
            last = await anext(entries, None)
            if last is None or (last.version, last.at) != (version, live.last_entry_at):
                await self._abandon(live)
        async for entry in entries:
            self.apply(live, entry)
            missed.append(entry)
        self._maybe_stale.discard(live)
        return missed

    async def refresh(self, live: LiveGame, wanted: int | None = None) -> None:
        """Take the lock and catch up, unless version `wanted` has arrived meanwhile."""
        reads = self._reads_begun.get(live, 0)
        async with live.lock:
            # All who wait for the lock share the first read that begins after they came.
            is_first = self._reads_begun.get(live, 0) == reads
            if is_first and (wanted is None or live.timeline.version < wanted):
                self._reads_begun[live] = reads + 1
                await self.catch_up(live)

    async def _apply_many(self, live: LiveGame, pending: list[Pending]) -> None:
        if live.sockets:
            async for entry, after in in_turns(pending, 32):
                self.apply(live, entry, after)
        else:
            for entry, after in pending[:-1]:
                live.restore(entry, after)
            self.apply(live, *pending[-1])

    async def _refresh_stale_games(self) -> None:
        for live in list(self._maybe_stale):
            if live in self._maybe_stale and not live.lock.locked():
                await self.refresh(live)

    async def _read_back(
        self, live: LiveGame, entries: list[Entry], failure: Exception | None
    ) -> bool:
        """A write that seemed to fail may have been committed all the same."""
        if missed := await self.catch_up(live):
            # Without a failure, even an equal entry is another node's: the same command, twice.
            return failure is not None and missed[: len(entries)] == entries
        if failure is not None:
            self._maybe_stale.add(live)  # a write that timed out may yet land
            raise failure
        await self._require_not_deleted(live)
        raise Refusal("forbidden", "Your right to do this was withdrawn a moment ago.")

    async def _abandon(self, live: LiveGame) -> NoReturn:
        """Memory holds entries that the store lacks. The log decides, so the game is read anew."""
        await self._require_not_deleted(live)
        self._maybe_stale.discard(live)
        logger.error("the store has lost moves that it had acknowledged")
        self._store.bus.deliver(GameRewound(live.row.id))
        raise Refusal("unavailable", "The store lost this game's last moves. Read it again.")

    async def _require_not_deleted(self, live: LiveGame) -> None:
        if await self._store.read(queries.load, live.row.id) is None:
            self._maybe_stale.discard(live)
            self._store.bus.deliver(GameDeleted(live.row.id))
            raise no_such_game()

    async def _write(self, entries: list[Entry], effects: list[Effect]) -> bool:
        def append_with_effects(sql: Sql) -> None:
            log.append(sql, *entries)
            for effect in effects:
                effect(sql)

        try:
            await self._store.write(append_with_effects)
        except (Conflict, BrokenConstraint):  # reading back tells which, and what to answer
            return False
        return True
