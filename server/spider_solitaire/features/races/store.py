"""Reading and changing a race's stored document."""

from collections.abc import Callable

from ...protocol.errors import Refusal
from ...runtime.background import best_effort
from ...runtime.identifiers import is_id
from ...storage import Conflict, Store
from . import queries, seats
from .document import RaceDocument
from .events import RaceChanged
from .queries import Additions

_TRIES = 20
_DEFAULT_MINUTES = {1: 15, 2: 30, 4: 45}


def time_limit_ms(race: RaceDocument) -> int:
    return race.time_limit_ms or _DEFAULT_MINUTES[race.suits] * 60_000


class RaceStore:
    """Loads races, and changes them safely beside other nodes."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def load(self, race_id: str) -> RaceDocument:
        race = await self._store.read(queries.load, race_id) if is_id(race_id) else None
        if race is None:
            raise Refusal("not_found", "There is no such race. Check the link.")
        return race

    async def change(
        self, race_id: str, edit: Callable[[RaceDocument], Additions | None]
    ) -> RaceDocument:
        """`edit` changes the document in place, or refuses. It runs again after a conflict.

        It never sees a deleted player in a lobby: their seats are freed first.
        """
        tries_left = _TRIES
        while True:
            before = await self.load(race_id)
            race = before.model_copy(deep=True)
            if race.status == "lobby":
                seats.free_deleted(race, await self._store.read(queries.existing_entrants, race))
            additions = edit(race)
            if race == before:
                return race
            race.revision += 1
            try:
                await self._store.write(queries.replace, race, additions or Additions())
            except Conflict:
                if not (tries_left := tries_left - 1):
                    raise
            else:
                self._store.bus.announce(RaceChanged(race_id))
                await self._withdraw_if_called_off(race)
                return race

    async def load_without_deleted(self, race_id: str) -> RaceDocument:
        return await self.change(race_id, lambda _: None)

    async def _withdraw_if_called_off(self, rematch: RaceDocument) -> None:
        """Let the race before it offer a rematch again."""
        if rematch.is_called_off and rematch.rematch_of is not None:
            with best_effort():
                await self.withdraw_rematch(rematch.rematch_of, rematch.id)

    async def withdraw_rematch(self, race_id: str, rematch_id: str) -> None:
        def edit(race: RaceDocument) -> None:
            if race.rematch_id == rematch_id:
                race.rematch_id = None

        await self.change(race_id, edit)
