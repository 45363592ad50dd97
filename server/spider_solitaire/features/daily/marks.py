"""How the three computers did on a daily deal. They play it once, when somebody first asks."""

import asyncio
from contextlib import suppress
from datetime import date

from pydantic import TypeAdapter

from ...contests.paces import SECONDS_PER_MOVE
from ...protocol.daily import ComputerMark, DailyMarks
from ...rules import Level, Position, SuitCount, is_won, play, position_from_layout, visible
from ...runtime.limits import Limits
from ...solver import SolverPool, SolverUnavailable
from ...storage import Sql, Store
from .queries import BOARD
from .service import DailyDeals

_STORED = TypeAdapter(list[ComputerMark])


class Marks:
    """Works the marks out, and keeps them with the deal."""

    def __init__(self, store: Store, deals: DailyDeals, solver: SolverPool, limits: Limits) -> None:
        self._store, self._deals, self._solver, self._limits = store, deals, solver, limits
        # One deal at a time, so that leafing through past days cannot crowd out the racers.
        self._playing = asyncio.Lock()

    async def of(
        self, asked: date, suits: SuitCount, viewer_id: str | None, address: str
    ) -> DailyMarks:
        day = self._deals.existing_day(asked)
        computers = await self._store.read(_load, day, suits)
        if not computers and self._solver.ready:
            async with self._playing:
                with suppress(SolverUnavailable), self._limits.solving(viewer_id, address):
                    computers = await self._find(day, suits)
        players = await BOARD.size(self._store, (day, suits), only_people=True)
        return DailyMarks(players=players, computers=computers)

    async def _find(self, day: str, suits: SuitCount) -> list[ComputerMark]:
        if computers := await self._store.read(_load, day, suits):
            return computers  # whoever held the lock has just found them
        start = position_from_layout((await self._deals.deal(day, suits)).layout)
        computers = [await self._play(start, level) for level in SECONDS_PER_MOVE]
        await self._store.write(_save, day, suits, computers)
        return computers

    async def _play(self, position: Position, level: Level) -> ComputerMark:
        moves = 0
        while not is_won(position):
            if (step := await self._solver.computer_step(visible(position), level)) is None:
                return ComputerMark(level=level, time_ms=None, moves=moves, sets=len(position.home))
            position, moves = play(position, step), moves + 1
        time_ms = round(moves * SECONDS_PER_MOVE[level] * 1000)
        return ComputerMark(level=level, time_ms=time_ms, moves=moves, sets=len(position.home))


def _load(sql: Sql, day: str, suits: SuitCount) -> list[ComputerMark]:
    row = sql.row("SELECT marks FROM daily_deals WHERE day = ? AND suits = ?", day, suits)
    return _STORED.validate_json(row[0]) if row and row[0] else []


def _save(sql: Sql, day: str, suits: SuitCount, computers: list[ComputerMark]) -> None:
    statement = "UPDATE daily_deals SET marks = ? WHERE day = ? AND suits = ?"
    sql.execute(statement, _STORED.dump_json(computers).decode(), day, suits)
