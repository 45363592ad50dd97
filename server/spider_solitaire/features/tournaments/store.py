"""Changing a stored tournament, and keeping the copy in memory in step with it."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeAlias

from ...contests.documents import Documents
from ...players.events import PlayerMerged
from ...runtime.background import Background, best_effort
from ...runtime.identifiers import is_id
from ...storage import Sql, Store
from . import queries
from .document import TournamentDocument
from .events import TournamentChanged
from .live import LiveTournament

# More to write with a new revision, given the stamp.
Rows: TypeAlias = Callable[[Sql, int], None]

_CHECK_SECONDS, _IDLE_SECONDS = 2, 60


class TournamentStore(Documents[TournamentDocument, Rows]):
    """Loads tournaments on demand, follows other nodes' changes, and evicts the idle ones."""

    noun = "tournament"

    def __init__(self, store: Store, background: Background) -> None:
        super().__init__(store)
        self._background = background
        self._in_memory: dict[str, LiveTournament] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self.on_round_dealt: list[Callable[[], object]] = []  # by this node
        self.on_round_closed: list[Callable[[str], object]] = []  # given the tournament's id
        store.bus.subscribe(TournamentChanged, self._hear_of_change)
        store.bus.subscribe(PlayerMerged, self._hear_of_merge)
        background.every(_CHECK_SECONDS, self._check_all)

    async def get(self, tournament_id: str) -> LiveTournament:
        """From memory, so perhaps a moment behind another node."""
        while (live := self._in_memory.get(tournament_id)) is None:
            if not is_id(tournament_id):
                raise self.not_found()
            if tournament_id not in self._loading:
                self._loading[tournament_id] = asyncio.create_task(self._load(tournament_id))
            await asyncio.shield(self._loading[tournament_id])
        live.used_at = time.monotonic()
        return live

    async def latest(self, tournament_id: str) -> LiveTournament:
        live = await self.get(tournament_id)
        if self._store.shared:
            await self.refresh(live)
        return live

    async def refresh(self, live: LiveTournament) -> None:
        changes = await self._store.read(queries.changes_after, live.id, live.stamp)
        if changes == 0:
            self._in_memory.pop(live.id, None)
            raise self.not_found()
        if isinstance(changes, queries.Changes) and changes.stamp > live.stamp:
            closed_before = live.document.closed_rounds
            live.apply(changes)
            if live.document.closed_rounds != closed_before:
                for observer in self.on_round_closed:
                    observer(live.id)

    async def change_seat(
        self, write: Callable[[Sql, str, str], None], tournament_id: str, player_id: str
    ) -> LiveTournament:
        await self._store.write(write, tournament_id, player_id)
        return await self._publish(tournament_id)

    def _read(self, sql: Sql, tournament_id: str) -> TournamentDocument | None:
        return queries.load(sql, tournament_id)

    def _write(self, sql: Sql, tournament: TournamentDocument, rows: Rows | None) -> None:
        stamp = queries.next_stamp(sql, tournament.id)
        queries.replace(sql, tournament)
        if rows is not None:
            rows(sql, stamp)

    async def _after_change(self, tournament: TournamentDocument) -> None:
        await self._publish(tournament.id)
        if tournament.status == "countdown":
            for observer in self.on_round_dealt:
                observer()

    async def _publish(self, tournament_id: str) -> LiveTournament:
        self._store.bus.publish(TournamentChanged(tournament_id))
        live = await self.get(tournament_id)
        await self.refresh(live)
        return live

    async def _load(self, tournament_id: str) -> None:
        try:
            changes = await self._store.read(queries.changes_after, tournament_id, 0)
            if not isinstance(changes, queries.Changes):
                raise self.not_found()
            self._in_memory[tournament_id] = LiveTournament(changes)
        finally:
            del self._loading[tournament_id]

    async def _check_all(self) -> None:
        """Also makes up for events that the bus lost."""
        for live in list(self._in_memory.values()):
            if time.monotonic() - live.used_at > _IDLE_SECONDS:
                self._in_memory.pop(live.id, None)
            else:
                with best_effort():
                    await self.refresh(live)

    def _hear_of_change(self, event: TournamentChanged) -> None:
        if live := self._in_memory.get(event.tournament_id):
            self._background.spawn(self.refresh(live))

    def _hear_of_merge(self, event: PlayerMerged) -> None:
        for live in self._in_memory.values():
            if event.player_id in live.seats:
                self._background.spawn(self.refresh(live))
