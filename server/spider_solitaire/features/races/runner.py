"""Runs one race: the start, the computers, an absent host, and the end.

Every step can be repeated safely, so another node may take over at any point.
"""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial

from ...contests.boards import Boards
from ...games.state.live import LiveGame
from ...games.writing.writer import GameWriter
from ...runtime.background import best_effort
from ...runtime.wallclock import now_ms
from ...settings import Settings
from ...solver import SolverPool
from .computers import Computers
from .document import Entrant, RaceDocument
from .play_out import play_out
from .queries import Additions
from .quick import rating
from .quick.waiting_room import WaitingRoom
from .standings import Standings
from .store import RaceStore

_TICK_SECONDS = 1.0
_GATHERING_TICK_SECONDS = 0.25
# A lobby may wait a while longer: its host is probably in a messenger, sending the link.
_LOBBY_PATIENCE = 3


@dataclass(frozen=True)
class RaceServices:
    """What every `RaceRunner` works with."""

    races: RaceStore
    standings: Standings
    boards: Boards
    writer: GameWriter
    computers: Computers
    solver: SolverPool
    settings: Settings


class RaceRunner:
    """Does whatever is due in one race, until it has finished."""

    def __init__(
        self, race_id: str, services: RaceServices, holds_lease: Callable[[], bool]
    ) -> None:
        self._race_id, self._services, self._holds_lease = race_id, services, holds_lease
        self._race: RaceDocument | None = None
        self._changed = asyncio.Event()
        self._computers: dict[str, asyncio.Task[None]] = {}
        self._occupied_at = now_ms()  # when a person was last known to be in the lobby
        self._host_id: str | None = None
        self._host_seen_at = 0
        self._seen_at: dict[str, int] = {}  # when each racer was last known to be connected
        countdown_ms = round(services.settings.race_countdown_seconds * 1000)
        self._waiting_room = WaitingRoom(services.races, services.solver, countdown_ms)

    def hear(self, revision: int | None = None) -> None:
        """The race has changed, or is known to be at this revision."""
        if revision is None or self._race is None or self._race.revision < revision:
            self._changed.set()

    def has_seated(self, player_id: str) -> bool:
        return self._race is None or self._race.entrant(player_id) is not None

    async def run(self) -> None:
        try:
            while self._race is None or self._race.status != "finished":
                pause = _TICK_SECONDS
                with best_effort():
                    pause = await self._step()
                with suppress(TimeoutError):
                    async with asyncio.timeout(pause):
                        await self._changed.wait()
        finally:
            self._waiting_room.close()
            for task in self._computers.values():
                task.cancel()

    async def _step(self) -> float:
        """Do what is due, and say how long nothing more will be."""
        if not self._holds_lease():
            # This node was frozen or cut off, so it cannot tell who has been here meanwhile.
            self._occupied_at = self._host_seen_at = now_ms()
            self._seen_at.clear()
            self._waiting_room.forget_who_was_here()
            await asyncio.sleep(_TICK_SECONDS / 10)
            return 0
        if self._race is None or self._changed.is_set():
            self._changed.clear()
            self._race = None
            self._race = await self._services.races.load_without_deleted(self._race_id)
            self._occupied_at = now_ms()
        race, now = self._race, now_ms()
        if race.status == "finished":
            return 0
        people = [entrant for entrant in race.entrants if entrant.computer is None]
        present = [each for each in people if self._services.standings.is_online(race, each)]
        if present:
            self._occupied_at = now
        for each in people:
            if each in present or race.status != "running" or each.player_id not in self._seen_at:
                self._seen_at[each.player_id] = now

        if race.is_gathering:
            await self._waiting_room.check(race, present)
            return _GATHERING_TICK_SECONDS
        if race.starts_at is None or race.ends_at is None:
            await self._check_lobby(race, present, now)
            return _TICK_SECONDS
        if race.status == "countdown":
            if now >= race.starts_at:
                await self._start(race)
            return min(_TICK_SECONDS, max(0, race.starts_at - now) / 1000)
        if now >= race.ends_at:
            await self._finish(race)
        elif await self._is_deserted(people, now):
            if race.quick:
                await self._note_walkouts(people)
            await self._close_boards(people)
            await self._play_out_computers(race, race.starts_at, race.ends_at)
            if self._holds_lease():
                await self._finish(race)
        else:
            self._start_computers(race)
        return min(_TICK_SECONDS, max(0, race.ends_at - now) / 1000)

    async def _check_lobby(self, race: RaceDocument, present: list[Entrant], now: int) -> None:
        settings, host_id = self._services.settings, race.host_id
        host = race.entrant(host_id)
        # A host who never opened a socket is a program using HTTP alone, not an absentee.
        if host is None or host in present or not host.has_connected or host_id != self._host_id:
            self._host_id, self._host_seen_at = host_id, now

        def close(latest: RaceDocument) -> None:
            if latest.revision == race.revision:
                latest.status, latest.ends_at = "finished", now

        def hand_over(latest: RaceDocument) -> None:
            if latest.revision == race.revision:
                latest.host_id = present[0].player_id

        if present and now - self._host_seen_at > settings.race_host_away_seconds * 1000:
            await self._services.races.change(race.id, hand_over)
        elif now - self._occupied_at > settings.race_abandoned_seconds * 1000 * _LOBBY_PATIENCE:
            await self._services.races.change(race.id, close)

    async def _is_deserted(self, people: list[Entrant], now: int) -> bool:
        """No person is still playing: each has finished, or all are inactive."""
        settings = self._services.settings
        playing = [board for board in await self._boards(people) if not board.timeline.is_over]
        if not playing:
            return True
        playing_ids = {board.row.owner_id for board in playing}
        patience = settings.race_abandoned_seconds
        if any(not each.has_left and each.player_id not in playing_ids for each in people):
            # Somebody is done, and is waiting for the results.
            patience = min(patience, settings.race_racer_away_seconds)
        last_sign = max(
            max(self._seen_at[board.row.owner_id], board.timeline.last_command_at)
            for board in playing
        )
        return now - last_sign > patience * 1000

    async def _note_walkouts(self, people: list[Entrant]) -> None:
        """Those who have not finished in a deserted race have gone without a word."""
        boards = await self._boards(people)
        gone_ids = {board.row.owner_id for board in boards if not board.timeline.is_over}

        def note(latest: RaceDocument) -> None:
            for entrant in latest.entrants:
                entrant.walked_out |= entrant.player_id in gone_ids

        if gone_ids:
            await self._services.races.change(self._race_id, note)

    async def _start(self, race: RaceDocument) -> None:
        def run(latest: RaceDocument) -> None:
            if latest.status == "countdown":
                latest.status = "running"

        assert race.starts_at is not None
        await self._services.boards.open(await self._boards(race.entrants), race.starts_at)
        self._race = await self._services.races.change(race.id, run)

    async def _play_out_computers(self, race: RaceDocument, starts_at: int, ends_at: int) -> None:
        services = self._services
        while self._computers:
            self._computers.popitem()[1].cancel()
        with ExitStack() as held:
            boards = {}
            for entrant in race.entrants:
                if entrant.computer and (
                    board := await services.boards.find(entrant.game_id, latest=True)
                ):
                    held.enter_context(board.held())
                    boards[board] = services.computers.racer(entrant.computer, entrant.pace_ms)
            await play_out(
                boards, services.computers, services.writer, starts_at, ends_at, self._holds_lease
            )

    async def _close_boards(self, entrants: list[Entrant]) -> None:
        await self._services.boards.close(await self._boards(entrants))

    async def _finish(self, race: RaceDocument) -> None:
        # The boards close first, because finishing the race opens its hidden cards.
        await self._close_boards(race.entrants)
        finals = [await self._services.standings.score(race, each) for each in race.entrants]
        boards = await self._boards([each for each in race.entrants if each.computer is None])
        mover_ids = {board.row.owner_id for board in boards if board.timeline.commands}

        def finish(latest: RaceDocument) -> Additions | None:
            if latest.status == "finished" or latest.ends_at is None:
                return None
            latest.status, latest.ends_at = "finished", min(latest.ends_at, now_ms())
            for entrant, final in zip(latest.entrants, finals, strict=True):
                entrant.final = final
            if not latest.quick:
                return None
            # Only one revision can finish a race, so it is rated exactly once.
            return Additions(results=partial(rating.rate, race=latest, mover_ids=mover_ids))

        self._race = await self._services.races.change(race.id, finish)

    async def _boards(self, entrants: list[Entrant]) -> list[LiveGame]:
        return await self._services.boards.find_all([each.game_id for each in entrants])

    def _start_computers(self, race: RaceDocument) -> None:
        for entrant in race.entrants:
            if entrant.computer and entrant.game_id and entrant.game_id not in self._computers:
                computers = self._services.computers
                computer = computers.racer(entrant.computer, entrant.pace_ms)
                self._computers[entrant.game_id] = asyncio.create_task(
                    computers.play(entrant.game_id, computer, self._holds_lease)
                )
