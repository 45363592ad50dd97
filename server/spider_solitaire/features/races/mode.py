"""How a board in a race differs from a solo game."""

from collections.abc import Sequence

from ...contests.boards import BoardMode
from ...games.queries import GameRow
from ...games.state.modes import NO_CONTEST, Contest
from ...storage import Store
from . import queries
from .document import RaceDocument


class RaceMode(BoardMode):
    """It stops at the race's deadline, and is hidden from rivals."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def deadline(self, row: GameRow) -> int | None:
        race = await self._race(row)
        return race.ends_at if race else None

    async def contest(self, row: GameRow, viewer_ids: Sequence[str]) -> Contest:
        if (race := await self._race(row)) is None:
            return NO_CONTEST
        rivals = frozenset(entrant.player_id for entrant in race.entrants)
        if race.status == "finished":
            return Contest(rivals=rivals)
        barred: frozenset[str] = frozenset()
        if set(viewer_ids) - {row.owner_id}:  # nothing bars a racer from their own board
            barred = await self._store.read(queries.still_playing, race.id)
        return Contest(
            is_on=True,
            rivals=rivals,
            hints=race.hints,
            faces_public=race.spectators == "open",
            barred=barred,
            why_no_hints="they are off in this race",
            closed_until="the race ends",
        )

    async def _race(self, row: GameRow) -> RaceDocument | None:
        assert row.race_id is not None
        return await self._store.read(queries.load, row.race_id)
