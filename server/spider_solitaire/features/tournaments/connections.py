"""A tournament's socket: the leaders and the viewer's own row, so its size is not the crowd's."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from ...contests.feed import Audience, Feed
from ...protocol.players import Player
from ...realtime.presence import PresenceTracker
from ...realtime.rooms import Listener, Room
from ...runtime.background import Background
from ...runtime.turns import in_turns, with_rests
from ...runtime.wire import Packet
from .ranking import Ranking
from .standings import Standings
from .store import TournamentStore

_PROGRESS_SECONDS = 0.9  # the feed looks five times a second, so this comes to one


@dataclass(eq=False)
class _Follower:
    top: int
    shown: tuple[bytes, bytes] | None = None
    shown_at: float = 0


@dataclass(eq=False)
class TournamentRoom(Audience):
    """A tournament's sockets on this node, and what each was last sent."""

    followers: dict[Listener, _Follower] = field(default_factory=dict)
    revision: int = -1
    due_at: float = 0


class TournamentConnections(Feed[TournamentRoom]):
    """Handles each socket of a tournament."""

    def __init__(
        self,
        tournaments: TournamentStore,
        standings: Standings,
        presence: PresenceTracker,
        background: Background,
    ) -> None:
        super().__init__(presence, background)
        self._tournaments, self._standings = tournaments, standings

    @asynccontextmanager
    async def connect(
        self, tournament_id: str, listener: Listener, top: int
    ) -> AsyncIterator[TournamentRoom]:
        ranking = await self._standings.ranking(await self._tournaments.latest(tournament_id))
        if_first = TournamentRoom(Room(tournament_id, reports_to_all=False))
        if_first.room.is_public = True
        with self._attending(if_first, listener) as audience:
            follower = audience.followers[listener] = _Follower(top)
            try:
                # All count as watchers: presence names every player, which 500 would overflow.
                self._presence.enter(audience.room, listener, plays=False)
                _show(ranking, listener, follower, {})
                yield audience
            finally:
                del audience.followers[listener]

    async def sign_in(self, audience: TournamentRoom, listener: Listener, player: Player) -> None:
        live = await self._tournaments.latest(audience.room.topic)
        ranking, follower = await self._standings.ranking(live), audience.followers[listener]
        listener.player, follower.shown = player, None
        self._presence.note_change(audience.room)
        _show(ranking, listener, follower, {})

    async def _update(self, audience: TournamentRoom) -> None:
        """A round's start or end goes out at once; moves and arrivals once a second."""
        live = await self._tournaments.get(audience.room.topic)
        is_urgent = live.document.revision != audience.revision
        if time.monotonic() < audience.due_at and not is_urgent:
            return
        audience.due_at = time.monotonic() + _PROGRESS_SECONDS
        audience.revision = live.document.revision
        if not is_urgent:
            await self._standings.catch_up(live)
        ranking, packets = await self._standings.ranking(live), dict[tuple[bytes, bytes], Packet]()
        followers = list(audience.followers.items())
        async for listener, follower in (
            in_turns(followers, 32) if is_urgent else with_rests(followers)
        ):
            if live.document.revision != audience.revision:
                return  # the next look tells everyone of that
            _show(ranking, listener, follower, packets)


def _show(
    ranking: Ranking,
    listener: Listener,
    follower: _Follower,
    packets: dict[tuple[bytes, bytes], Packet],
) -> None:
    if ranking.made_at < follower.shown_at:  # they signed in while this one was going round
        return
    follower.shown_at = ranking.made_at
    view = ranking.shared_json(follower.top), ranking.own_json(listener.player_id)
    if view != follower.shown:
        follower.shown = view
        if view not in packets:
            tournament = ranking.json(follower.top, listener.player_id)
            packets[view] = Packet(b'{"type":"tournament","tournament":%b}' % tournament)
        listener.wire.send(packets[view])
