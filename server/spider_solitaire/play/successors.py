"""An owner goes on to another game. Those left behind are told, and may be let to follow."""

from ..protocol.errors import Refusal
from ..protocol.messages import MovedOn
from ..storage import Sql, Store, sharing
from ..storage.sharing import Successor
from . import access
from .background import Background
from .live import LiveGame
from .presence import Rooms
from .registry import LiveGames
from .sharing import Sharing

_SUCCESSOR_CHANGED = "successor_changed"


class Successors:
    def __init__(
        self,
        store: Store,
        live_games: LiveGames,
        rooms: Rooms,
        boards: Sharing,
        background: Background,
    ) -> None:
        self._store, self._games, self._rooms = store, live_games, rooms
        self._boards, self._background = boards, background
        rooms.on_first_listener.append(self._refresh_soon)
        store.bus.subscribe(_SUCCESSOR_CHANGED, self._refresh_soon)
        store.bus.subscribe(store.bus.CONNECTED, lambda: background.spawn(self._refresh_all()))

    async def move_on(self, live: LiveGame, player_id: str, next_id: str, can_follow: bool) -> None:
        access.require_owner(live.row, player_id)
        if next_id == live.row.id:
            raise Refusal("invalid", "game_id: name another game than this one.")
        next_row = (await self._games.get(next_id)).row
        access.require_owner(next_row, player_id)

        def write(sql: Sql) -> None:
            sharing.set_successor(sql, live.row.id, Successor(next_id, can_follow))
            if can_follow and live.timeline.partners and not access.is_contested(next_row):
                sharing.invite(sql, next_id, _invitation_for_partners_of(live))

        await self._store.write(write)
        self._store.bus.announce(_SUCCESSOR_CHANGED, live.row.id)

    async def come_back(self, live: LiveGame, player_id: str) -> None:
        access.require_owner(live.row, player_id)
        await self._store.write(sharing.set_successor, live.row.id, None)
        self._store.bus.announce(_SUCCESSOR_CHANGED, live.row.id)

    async def follow(self, live: LiveGame, player_id: str | None) -> LiveGame:
        """The only way to the next game's id, which is the right to watch it."""
        successor = await self._store.read(sharing.successor, live.row.id)
        if successor is None or not (successor.can_follow or player_id == live.row.owner_id):
            raise Refusal("forbidden", "The owner has not let anyone follow to another game.")
        next_game = await self._games.latest(successor.next_id)
        if player_id is not None and player_id in live.timeline.partners:
            try:
                await self._boards.seat(next_game, player_id, _invitation_for_partners_of(live))
            except Refusal as refusal:
                # With no seat to be had there, a partner follows as a watcher.
                if refusal.code not in ("forbidden", "game_over", "board_full"):
                    raise
        return next_game

    def _refresh_soon(self, topic: str) -> None:
        if (live := self._games.in_memory(topic)) and live.room:
            self._background.spawn(self._refresh(live))

    async def _refresh_all(self) -> None:
        for live in self._games:
            if live.room:
                await self._refresh(live)

    async def _refresh(self, live: LiveGame) -> None:
        async with live.lock:  # or an earlier read could finish last
            found = await self._store.read(sharing.successor, live.row.id)
            moved_on = None if found is None else MovedOn(can_follow=found.can_follow)
            self._rooms.set_moved_on(live.room, moved_on)


def _invitation_for_partners_of(live: LiveGame) -> str:
    """Stored in place of a code's hash. No code hashes to it, and withdrawing voids it too."""
    return f"partners of {live.row.id}"
