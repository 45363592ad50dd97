"""The games in this node's memory."""

import asyncio
import time
from collections.abc import Iterator

from ...players.events import PlayerDeleted, PlayerMerged
from ...runtime.background import Background, best_effort
from ...runtime.identifiers import is_id
from ...runtime.wire import CLOSE_GONE, CLOSE_RECONNECT
from ...settings import Settings
from ...storage import Store
from ...storage.bus import EventsMissed, TopicFollowed
from .. import queries
from ..events import GameAdvanced, GameDeleted, GameListed, GameRewound
from ..queries import GameRow
from ..state.history import entries_after
from ..state.live import LiveGame
from ..state.modes import Modes
from .commits import GameCommits, no_such_game

_GAMES_PER_CHECK = 200


class GameCache:
    """Loads games on demand, follows other nodes' changes to them, and evicts the idle ones."""

    def __init__(
        self,
        store: Store,
        modes: Modes,
        commits: GameCommits,
        background: Background,
        settings: Settings,
    ) -> None:
        self._store, self._modes, self._commits = store, modes, commits
        self._background, self._settings = background, settings
        self._games: dict[str, LiveGame] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._newly_followed: list[str] = []
        bus = store.bus
        bus.subscribe(GameListed, lambda event: self._set_listed(event.game_id, event.listed))
        bus.subscribe(GameDeleted, lambda event: self._drop_deleted(event.game_id))
        bus.subscribe(PlayerDeleted, self._drop_games_of)
        bus.subscribe(PlayerMerged, self._reload_games_of)
        bus.subscribe(EventsMissed, lambda _: background.spawn(self._check_all()))
        background.every(min(2, settings.idle_game_seconds), self._evict)
        if store.shared:
            bus.subscribe(GameAdvanced, self._on_entry)
            bus.subscribe(TopicFollowed, self._check_soon)
            bus.subscribe(GameRewound, self._reload_rewound)
            bus.subscribe(EventsMissed, self._doubt_all)
            background.every(5, self._check_all)

    def __len__(self) -> int:
        return len(self._games)

    def __iter__(self) -> Iterator[LiveGame]:
        return iter(list(self._games.values()))

    def in_memory(self, game_id: str) -> LiveGame | None:
        return self._games.get(game_id)

    def add(self, row: GameRow) -> LiveGame:
        """A game that was just stored, and has neither a log nor a deadline."""
        return self._keep(LiveGame(row, self._modes.of(row)))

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
        if self._store.shared or self._commits.may_be_stale(live):
            with live.held(), best_effort():
                await self._commits.refresh(live)
        return await self.get(game_id)

    def _keep(self, live: LiveGame) -> LiveGame:
        if live.row.id not in self._games:
            self._store.bus.follow(live.row.id)
        return self._games.setdefault(live.row.id, live)

    def _forget(self, game_id: str) -> LiveGame | None:
        if live := self._games.pop(game_id, None):
            self._store.bus.unfollow(game_id)
        return live

    async def _load(self, game_id: str) -> None:
        try:
            row = await self._store.read(queries.load, game_id)
            if row is None:
                raise no_such_game()
            mode = self._modes.of(row)
            live = LiveGame(row, mode, await mode.deadline(row))
            async for entry in entries_after(self._store, game_id, 0):
                live.restore(entry)
            # Another node's move may have passed during the last read.
            self._commits.note_maybe_stale(self._keep(live))
        finally:
            del self._loading[game_id]

    async def _evict(self) -> None:
        now = time.monotonic()
        idle = [live for live in self._games.values() if not live.holders]
        cutoff = now - self._settings.idle_game_seconds
        if (surplus := len(idle) - self._settings.max_idle_games) > 0:
            last_of_surplus = sorted([live.used_at for live in idle])[surplus - 1]
            # A second's margin covers the step from loading a game to holding it.
            cutoff = max(cutoff, min(last_of_surplus, now - 1))
        for live in idle:
            if live.used_at <= cutoff:
                self._forget(live.row.id)

    async def _check_all(self) -> None:
        """Make up for events that the bus lost."""
        await self._check(list(self._games))

    def _doubt_all(self, _: EventsMissed) -> None:
        """After a break, the database may be a replica that lacks the latest moves."""
        for live in self:
            self._commits.note_maybe_stale(live)

    def _check_soon(self, event: TopicFollowed) -> None:
        """A move may have passed between reading a game and subscribing to it."""
        if event.topic in self._games:
            if not self._newly_followed:
                self._background.spawn(self._check_newly_followed())
            self._newly_followed.append(event.topic)

    async def _check_newly_followed(self) -> None:
        ids, self._newly_followed = self._newly_followed, []
        await self._check(ids)

    async def _check(self, ids: list[str]) -> None:
        for start in range(0, len(ids), _GAMES_PER_CHECK):
            some = ids[start : start + _GAMES_PER_CHECK]
            stored = await self._store.read(queries.latest_versions, some)
            for game_id in some:
                if game_id in stored:
                    version, listed = stored[game_id]
                    self._on_version(game_id, version)
                    self._set_listed(game_id, listed)
                else:
                    self._drop_deleted(game_id)

    def _on_entry(self, event: GameAdvanced) -> None:
        """It is sent only once stored, so the very next one need not be read back."""
        entry = event.entry
        live = self._games.get(entry.game_id)
        if live and entry.version == live.timeline.version + 1 and not live.lock.locked():
            self._commits.apply(live, entry)
        else:
            self._on_version(entry.game_id, entry.version)

    def _on_version(self, game_id: str, version: int) -> None:
        if (live := self._games.get(game_id)) and live.timeline.version < version:
            self._background.spawn(self._commits.refresh(live, version))

    def _set_listed(self, game_id: str, listed: bool) -> None:
        if (live := self._games.get(game_id)) and live.row.listed != listed:
            live.row = live.row._replace(listed=listed)
            live.room.is_public = live.row.is_public

    def _drop(self, game_id: str, close_code: int, reason: str) -> None:
        if live := self._forget(game_id):
            for listener in live.room:
                listener.wire.close(close_code, reason)

    def _drop_deleted(self, game_id: str) -> None:
        self._drop(game_id, CLOSE_GONE, "This game was deleted.")

    def _reload_rewound(self, event: GameRewound) -> None:
        self._drop(event.game_id, CLOSE_RECONNECT, "The store lost this game's last moves.")

    def _drop_games_of(self, event: PlayerDeleted) -> None:
        for live in self:
            if live.row.owner_id == event.player_id:
                self._drop_deleted(live.row.id)

    def _reload_games_of(self, event: PlayerMerged) -> None:
        """Memory still names the old player. Each socket reconnects to the game as it is stored."""
        for live in self:
            if event.player_id in live.room.seats:
                self._drop(live.row.id, CLOSE_RECONNECT, "This game has a new owner.")
