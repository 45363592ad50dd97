"""A race's socket: the whole race at once, and again whenever it looks different."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from ...contests.feed import Audience, Feed
from ...protocol.messages import RaceUpdate
from ...protocol.players import Player
from ...protocol.races import Race
from ...realtime.presence import PresenceTracker
from ...realtime.rooms import Listener, Room
from ...runtime.background import Background
from ...runtime.wire import Packet
from ...storage import Bus
from . import seats
from .document import RaceDocument
from .events import RaceChanged
from .standings import Standings, seat_of
from .store import RaceStore

# How long a race may go unread, in case the event for a change was lost.
_FRESH_SECONDS = 5


@dataclass(eq=False)
class RaceRoom(Audience):
    """A race's sockets on this node, and what they were last sent."""

    race: RaceDocument
    fresh_until: float = 0
    shown: Race | None = None


class RaceConnections(Feed[RaceRoom]):
    """Handles each socket of a race."""

    def __init__(
        self,
        bus: Bus,
        races: RaceStore,
        standings: Standings,
        presence: PresenceTracker,
        background: Background,
    ) -> None:
        super().__init__(presence, background)
        self._races, self._standings = races, standings
        bus.subscribe(RaceChanged, self._mark_stale)

    @asynccontextmanager
    async def connect(self, race_id: str, listener: Listener) -> AsyncIterator[RaceRoom]:
        race = await self._races.load(race_id)
        first = await self._standings.describe(race, listener.player_id)
        with self._attending(RaceRoom(Room(race_id), race), listener) as race_room:
            race_room.room.is_public = race.listed
            # The others may be shown something newer than this listener is, so show it to all.
            race_room.shown, race_room.fresh_until = None, 0
            listener.tell(RaceUpdate(race=first))
            self._place(race_room, listener)
            yield race_room

    async def sign_in(self, race_room: RaceRoom, listener: Listener, player: Player) -> None:
        listener.player, race_room.shown = player, None
        self._place(race_room, listener)

    async def _update(self, race_room: RaceRoom) -> None:
        if time.monotonic() >= race_room.fresh_until:
            race_room.fresh_until = time.monotonic() + _FRESH_SECONDS
            self._adopt(race_room, await self._races.load(race_room.race.id))
        race = await self._standings.describe(race_room.race, latest=False)
        # After describing, so that whoever is shown as online has been noted.
        if race_room.race.status == "lobby" and await self._note_arrivals(race_room):
            return
        if race_room.shown is None or race != race_room.shown.model_copy(update={"now": race.now}):
            race_room.shown = race
            for listener in list(race_room.room.players):
                you = seat_of(race_room.race, listener.player_id)
                listener.tell(RaceUpdate(race=race.model_copy(update={"you": you})))
            race_room.room.notify_watchers(Packet.of(RaceUpdate(race=race)))

    def _adopt(self, race_room: RaceRoom, race: RaceDocument) -> None:
        race_room.race, race_room.room.is_public = race, race.listed
        for listener in race_room.room:
            if _races_in(race_room, listener) != (listener in race_room.room.players):
                self._place(race_room, listener)

    async def _note_arrivals(self, race_room: RaceRoom) -> bool:
        """Whether there were any, in which case the race has changed."""
        here = {listener.player_id for listener in race_room.room.players}

        def note(race: RaceDocument) -> None:
            for entrant in race.entrants:
                if entrant.player_id in here:
                    entrant.has_connected = True
                    seats.arrive(race, entrant)

        unnoted = (
            each for each in race_room.race.entrants if each.awaited or not each.has_connected
        )
        if not any(each.player_id in here for each in unnoted):
            return False
        self._adopt(race_room, await self._races.change(race_room.race.id, note))
        return True

    def _place(self, race_room: RaceRoom, listener: Listener) -> None:
        self._presence.enter(race_room.room, listener, plays=_races_in(race_room, listener))

    def _mark_stale(self, event: RaceChanged) -> None:
        if race_room := self._audiences.get(event.race_id):
            race_room.fresh_until = 0


def _races_in(race_room: RaceRoom, listener: Listener) -> bool:
    return race_room.race.entrant(listener.player_id) is not None
