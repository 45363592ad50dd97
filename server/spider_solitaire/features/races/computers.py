"""A computer racer. It sees the table as a person in its seat would, and takes its time."""

import asyncio
import random
from collections.abc import Callable
from typing import NamedTuple

from ...contests.paces import SECONDS_PER_MOVE
from ...games.state.timeline import Timeline
from ...games.writing.cache import GameCache
from ...games.writing.commands import GameCommands
from ...protocol.commands import command_of
from ...rules import Level, Step, visible
from ...runtime.background import best_effort
from ...solver import SolverPool


class Computer(NamedTuple):
    """How well and how fast one computer plays."""

    level: Level
    pace_ms: int  # the mean time between its moves


class Computers:
    """Plays the boards of computer racers."""

    def __init__(
        self, games: GameCache, commands: GameCommands, solver: SolverPool, speed: float
    ) -> None:
        self._games, self._commands, self._solver, self._speed = games, commands, solver, speed

    def racer(self, level: Level, pace_ms: int | None) -> Computer:
        """Without a pace of its own it has its level's. The operator's speed applies to both."""
        pace = pace_ms or SECONDS_PER_MOVE[level] * 1000
        return Computer(level, max(1, round(pace / self._speed)))

    async def choose(self, timeline: Timeline, level: Level) -> Step | None:
        """None when it gives up."""
        return await self._solver.computer_step(visible(timeline.game.position), level)

    async def play(self, game_id: str, computer: Computer, may_move: Callable[[], bool]) -> None:
        """Until cancelled, or until the board is won or given up."""
        while True:
            await asyncio.sleep(computer.pace_ms / 1000 * random.uniform(0.5, 1.5))
            with best_effort():
                live = await self._games.latest(game_id)
                before, seat = live.timeline, live.row.owner_id
                if before.is_over:
                    return
                with live.held():
                    step = await self.choose(before, computer.level)
                    if not may_move():
                        continue
                    if step is None:
                        await self._commands.resign(live, seat)
                    else:
                        # Should two nodes ever both run this race, one move is refused.
                        command = command_of(step).model_copy(update={"version": before.version})
                        await self._commands.play(live, seat, command)
