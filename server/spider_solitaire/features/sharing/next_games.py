"""An owner goes on to another game. Those left behind are told, and may be let to follow."""

from typing import NamedTuple

from ...games import access
from ...games.state.live import LiveGame
from ...games.writing.cache import GameCache
from ...protocol.errors import Refusal
from ...protocol.messages import MovedOn
from ...realtime.presence import PresenceTracker
from ...runtime.background import Background
from ...storage import Sql, Store
from ...storage.bus import EventsMissed
from . import queries
from .invitations import Invitations
from .queries import Successor


class _NextGameChanged(NamedTuple):
    game_id: str


class NextGames:
    """Keeps each game's link to its owner's next one, and shows it in presence."""

    def __init__(
        self,
        store: Store,
        games: GameCache,
        presence: PresenceTracker,
        invitations: Invitations,
        background: Background,
    ) -> None:
        self._store, self._games, self._presence = store, games, presence
        self._invitations, self._background = invitations, background
        presence.on_first_listener.append(self._refresh_soon)
        store.bus.subscribe(_NextGameChanged, lambda event: self._refresh_soon(event.game_id))
        store.bus.subscribe(EventsMissed, lambda _: background.spawn(self._refresh_all()))

    async def move_on(self, live: LiveGame, player_id: str, next_id: str, can_follow: bool) -> None:
        access.require_owner(live, player_id)
        if next_id == live.row.id:
            raise Refusal("invalid", "game_id: name another game than this one.")
        next_game = await self._games.get(next_id)
        access.require_owner(next_game, player_id)

        def write(sql: Sql) -> None:
            queries.set_successor(sql, live.row.id, Successor(next_id, can_follow))
            if can_follow and live.timeline.partners and not next_game.mode.is_contest:
                queries.invite(sql, next_id, _invitation_for_partners_of(live))

        await self._store.write(write)
        self._store.bus.announce(_NextGameChanged(live.row.id))

    async def come_back(self, live: LiveGame, player_id: str) -> None:
        access.require_owner(live, player_id)
        await self._store.write(queries.set_successor, live.row.id, None)
        self._store.bus.announce(_NextGameChanged(live.row.id))

    async def follow(self, live: LiveGame, player_id: str | None) -> LiveGame:
        """The only way to the next game's id, which is the right to watch it."""
        successor = await self._store.read(queries.successor, live.row.id)
        if successor is None:
            raise access.no_way_to_follow()
        access.require_following(live, player_id, is_allowed=successor.can_follow)
        next_game = await self._games.latest(successor.next_id)
        if player_id is not None and player_id in live.timeline.partners:
            try:
                await self._invitations.seat(
                    next_game, player_id, _invitation_for_partners_of(live)
                )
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
            found = await self._store.read(queries.successor, live.row.id)
            moved_on = None if found is None else MovedOn(can_follow=found.can_follow)
            self._presence.set_moved_on(live.room, moved_on)


def _invitation_for_partners_of(live: LiveGame) -> str:
    """Stored in place of a code's hash. No code hashes to it, and withdrawing voids it too."""
    return f"partners of {live.row.id}"
