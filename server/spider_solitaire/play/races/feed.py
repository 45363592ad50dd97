"""A race's socket: the whole race at once, and again whenever it looks different."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from ...protocol.messages import RaceUpdate, React
from ...protocol.players import Player
from ...protocol.races import Race
from ...storage import Bus
from ...storage.races import RaceDocument
from ..background import best_effort
from ..presence import Rooms
from ..recorder import CONTEST_CHANGED
from ..rooms import Listener, Packet, Room
from . import seats
from .book import RaceBook
from .standings import Standings, seat_of

# How long a race may go unread, in case the news of a change was lost.
_TRUST_SECONDS = 5


@dataclass(eq=False)
class Grandstand:
    room: Room
    race: RaceDocument
    trusted_until: float = 0
    shown: Race | None = None


class RaceFeed:
    def __init__(self, bus: Bus, book: RaceBook, standings: Standings, rooms: Rooms) -> None:
        self._book, self._standings, self._rooms = book, standings, rooms
        self._stands: dict[str, Grandstand] = {}
        bus.subscribe(CONTEST_CHANGED, self._distrust)

    @asynccontextmanager
    async def visit(self, race_id: str, listener: Listener) -> AsyncIterator[Grandstand]:
        race = await self._book.load(race_id)
        first = await self._standings.describe(race, listener.player_id)
        stand = self._stands.setdefault(race_id, Grandstand(Room(race_id), race))
        # The others may be shown something newer than this listener is, so show it to all again.
        stand.shown, stand.trusted_until = None, 0
        listener.tell(RaceUpdate(race=first))
        self._place(stand, listener)
        try:
            yield stand
        finally:
            self._rooms.leave(stand.room, listener)
            if not stand.room:
                del self._stands[race_id]

    async def sign_in(self, stand: Grandstand, listener: Listener, player: Player) -> None:
        listener.player, stand.shown = player, None
        self._place(stand, listener)

    async def say(self, stand: Grandstand, listener: Listener, message: React) -> None:
        await self._rooms.react(stand.room, listener, message.reaction)

    async def send_updates(self) -> None:
        """Called a few times a second. It reads the boards from memory, so it is cheap."""
        for stand in list(self._stands.values()):
            with best_effort():
                await self._update(stand)

    async def _update(self, stand: Grandstand) -> None:
        if time.monotonic() >= stand.trusted_until:
            stand.trusted_until = time.monotonic() + _TRUST_SECONDS
            self._adopt(stand, await self._book.load(stand.race.id))
        race = await self._standings.describe(stand.race, latest=False)
        # After describing, so that whoever is shown as online has been noted.
        if stand.race.status == "lobby" and await self._note_arrivals(stand):
            return
        if stand.shown is None or race != stand.shown.model_copy(update={"now": race.now}):
            stand.shown = race
            for listener in list(stand.room.players):
                you = seat_of(stand.race, listener.player_id)
                listener.tell(RaceUpdate(race=race.model_copy(update={"you": you})))
            stand.room.notify_watchers(Packet.of(RaceUpdate(race=race)))

    def _adopt(self, stand: Grandstand, race: RaceDocument) -> None:
        stand.race = race
        for listener in stand.room:
            if _races_in(stand, listener) != (listener in stand.room.players):
                self._place(stand, listener)

    async def _note_arrivals(self, stand: Grandstand) -> bool:
        """Whether there were any, in which case the race has changed."""
        here = {listener.player_id for listener in stand.room.players}

        def note(race: RaceDocument) -> None:
            for entrant in race.entrants:
                if entrant.player_id in here:
                    entrant.has_connected = True
                    seats.arrive(race, entrant)

        unnoted = (each for each in stand.race.entrants if each.awaited or not each.has_connected)
        if not any(each.player_id in here for each in unnoted):
            return False
        self._adopt(stand, await self._book.change(stand.race.id, note))
        return True

    def _place(self, stand: Grandstand, listener: Listener) -> None:
        self._rooms.enter(stand.room, listener, plays=_races_in(stand, listener))

    def _distrust(self, race_id: str) -> None:
        if race_id in self._stands:
            self._stands[race_id].trusted_until = 0


def _races_in(stand: Grandstand, listener: Listener) -> bool:
    return stand.race.entrant(listener.player_id) is not None
