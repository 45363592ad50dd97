"""Reading and changing a race's stored document."""

from ...contests.boards import DEFAULT_TIME_LIMITS_MS
from ...contests.documents import Documents
from ...runtime.background import best_effort
from ...storage import Sql
from . import queries, seats
from .document import RaceDocument
from .events import RaceChanged
from .queries import Additions


def time_limit_ms(race: RaceDocument) -> int:
    return race.time_limit_ms or DEFAULT_TIME_LIMITS_MS[race.suits]


class RaceStore(Documents[RaceDocument, Additions]):
    """Loads and changes races. An edit never sees a deleted player in a lobby."""

    noun = "race"

    def _read(self, sql: Sql, race_id: str) -> RaceDocument | None:
        return queries.load(sql, race_id)

    def _write(self, sql: Sql, race: RaceDocument, additions: Additions | None) -> None:
        queries.replace(sql, race, additions or Additions())

    async def _before_edit(self, race: RaceDocument) -> None:
        if race.status == "lobby":
            seats.free_deleted(race, await self._store.read(queries.existing_entrants, race))

    async def _after_change(self, race: RaceDocument) -> None:
        self._store.bus.announce(RaceChanged(race.id))
        await self._withdraw_if_called_off(race)

    async def load_without_deleted(self, race_id: str) -> RaceDocument:
        return await self.change(race_id, lambda _: None)

    async def _withdraw_if_called_off(self, rematch: RaceDocument) -> None:
        """Let the race before it offer a rematch again."""
        if rematch.is_called_off and rematch.rematch_of is not None:
            with best_effort():
                await self.withdraw_rematch(rematch.rematch_of, rematch.id, rematch)

    async def withdraw_rematch(
        self, race_id: str, rematch_id: str, rematch: RaceDocument | None
    ) -> None:
        """What its host or a moderator ruled out stays ruled out for the next rematch."""

        def edit(race: RaceDocument) -> None:
            if race.rematch_id != rematch_id:
                return
            race.rematch_id = None
            if rematch is not None:  # or else retention has deleted it
                race.removed_ids = rematch.removed_ids
                if rematch.kept_off:
                    race.kept_off, race.listed = True, False

        await self.change(race_id, edit)
