"""The games in this node's memory: loaded on demand, kept in step with the store, evicted."""

import asyncio
import time
from collections.abc import Callable, Iterator
from typing import Any

from ..protocol.errors import Refusal
from ..rules import Game
from ..settings import Settings
from ..storage import Store, games, races
from ..storage.games import GameRow
from ..storage.log import Entry
from .background import Background, best_effort
from .history import entries_after
from .identifiers import is_id
from .live import LiveGame
from .players import PLAYER_DELETED
from .presence import Rooms
from .rooms import CLOSE_GONE

GAME_ADVANCED, GAME_LISTED, GAME_DELETED = "game_advanced", "game_listed", "game_deleted"

_GAMES_PER_CHECK = 200


def no_such_game() -> Refusal:
    return Refusal("not_found", "There is no such game. Check the link, or start a new one.")


class LiveGames:
    def __init__(
        self, store: Store, rooms: Rooms, background: Background, settings: Settings
    ) -> None:
        self._store, self._rooms, self._background = store, rooms, background
        self._settings = settings
        self._games: dict[str, LiveGame] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        # Told of each entry that is not an ordinary command, whichever node wrote it.
        self.observers: list[Callable[[LiveGame, Entry], object]] = []
        store.bus.subscribe(GAME_ADVANCED, self._hear_of_entry)
        store.bus.subscribe(GAME_LISTED, self._set_listed)
        store.bus.subscribe(GAME_DELETED, self._drop_by_id)
        store.bus.subscribe(PLAYER_DELETED, self._drop_games_of)
        store.bus.subscribe(store.bus.CONNECTED, lambda: background.spawn(self.check_all()))

    def __len__(self) -> int:
        return len(self._games)

    def __iter__(self) -> Iterator[LiveGame]:
        return iter(list(self._games.values()))

    def in_memory(self, game_id: str) -> LiveGame | None:
        return self._games.get(game_id)

    def add(self, row: GameRow) -> LiveGame:
        """A game that was just stored, and has no log yet."""
        return self._games.setdefault(row.id, LiveGame(row))

    async def get(self, game_id: str) -> LiveGame:
        """Perhaps behind another node. Hold it before the next `await` if you will change it."""
        while (live := self._games.get(game_id)) is None:
            if not is_id(game_id):
                raise no_such_game()
            if game_id not in self._loading:
                self._loading[game_id] = asyncio.create_task(self._load(game_id))
            await asyncio.shield(self._loading[game_id])
        live.used_at = time.monotonic()
        return live

    async def latest(self, game_id: str) -> LiveGame:
        """With all that any node has acknowledged; while the store is down, all that we know of."""
        live = await self.get(game_id)
        if self._store.shared or live.in_doubt:
            with live.held(), best_effort():
                await self._refresh(live)
        return await self.get(game_id)

    def apply(self, live: LiveGame, entry: Entry, played: Game | None = None) -> None:
        live.apply(entry, played)
        live.attended = self._rooms.is_attended(live.room)
        if live.timeline.last_command_version != entry.version or live.timeline.is_over:
            for observer in self.observers:
                observer(live, entry)

    async def catch_up(self, live: LiveGame) -> list[Entry]:
        """Apply what the store has beyond memory. The caller holds the game's lock."""
        missed = []
        async for entry in entries_after(self._store, live.row.id, live.timeline.version):
            self.apply(live, entry)
            missed.append(entry)
        live.in_doubt = False
        return missed

    def drop(self, live: LiveGame) -> None:
        """Forget a game that no longer exists."""
        self._games.pop(live.row.id, None)
        for listener in live.room:
            listener.wire.close(CLOSE_GONE, "This game was deleted.")

    async def upkeep(self) -> None:
        now = time.monotonic()
        idle = [live for live in self._games.values() if not live.holders]
        cutoff = now - self._settings.idle_game_seconds
        if (surplus := len(idle) - self._settings.max_idle_games) > 0:
            last_of_surplus = sorted([live.used_at for live in idle])[surplus - 1]
            # A moment's grace covers the step from loading a game to holding it.
            cutoff = max(cutoff, min(last_of_surplus, now - 1))
        for live in idle:
            if live.used_at <= cutoff:
                del self._games[live.row.id]
        for live in [live for live in self._games.values() if live.in_doubt]:
            if live.in_doubt and not live.lock.locked():
                await self._refresh(live)

    async def check_all(self) -> None:
        """Make up for news that the bus lost."""
        ids = list(self._games)
        for start in range(0, len(ids), _GAMES_PER_CHECK):
            some = ids[start : start + _GAMES_PER_CHECK]
            stored = await self._store.read(games.latest_versions, some)
            for game_id in some:
                if game_id in stored:
                    version, listed = stored[game_id]
                    self._hear_of_version(game_id, version)
                    self._set_listed(game_id, listed)
                else:
                    self._drop_by_id(game_id)

    async def _load(self, game_id: str) -> None:
        try:
            row = await self._store.read(games.load, game_id)
            if row is None:
                raise no_such_game()
            race = await self._store.read(races.load, row.race_id) if row.race_id else None
            live = LiveGame(row, deadline=race.ends_at if race else None)
            async for entry in entries_after(self._store, game_id, 0):
                live.restore(entry)
            # News of another node's move may have passed while the last page was on its way.
            live.in_doubt = self._store.shared
            self._games.setdefault(game_id, live)
        finally:
            del self._loading[game_id]

    async def _refresh(self, live: LiveGame, wanted: int | None = None) -> None:
        asked_after = live.refreshes
        async with live.lock:
            # A crowd that waits for the lock shares the first read that begins after it came.
            if live.refreshes == asked_after and (wanted is None or live.timeline.version < wanted):
                live.refreshes += 1
                await self.catch_up(live)

    def _hear_of_entry(self, game_id: str, version: int, *fields: Any) -> None:
        """It is sent only once stored, so the very next one need not be read back."""
        live = self._games.get(game_id)
        if live and version == live.timeline.version + 1 and not live.lock.locked():
            self.apply(live, Entry(game_id, version, *fields))
        else:
            self._hear_of_version(game_id, version)

    def _hear_of_version(self, game_id: str, version: int) -> None:
        if (live := self._games.get(game_id)) and live.timeline.version < version:
            self._background.spawn(self._refresh(live, version))

    def _set_listed(self, game_id: str, listed: bool) -> None:
        if (live := self._games.get(game_id)) and live.row.listed != listed:
            live.row = live.row._replace(listed=listed)

    def _drop_by_id(self, game_id: str) -> None:
        if live := self._games.get(game_id):
            self.drop(live)

    def _drop_games_of(self, player_id: str) -> None:
        for live in self:
            if live.row.owner_id == player_id:
                self.drop(live)
