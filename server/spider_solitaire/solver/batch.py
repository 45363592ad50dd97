"""Solving a series of deals on a pool of its own."""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from spider_solitaire.rules import Position
from spider_solitaire.solver.pool import SolverPool
from spider_solitaire.solver.results import Solution

_WORKER_MEMORY_MB = 400


class Puzzle(NamedTuple):
    """A position to solve, and its deal's number if it has one."""

    number: int | None
    position: Position


class Outcome(NamedTuple):
    """A puzzle, its solution and the time that it took."""

    puzzle: Puzzle
    solution: Solution
    seconds: float


async def solve_all(
    puzzles: Iterable[Puzzle],
    report: Callable[[Outcome], None],
    *,
    seconds: float,
    shorten: bool,
    workers: int,
) -> None:
    """Report each deal in the order given. A slow one holds up the reports, but not the work."""
    pool = SolverPool(workers, queue_limit=workers, memory_mb=_WORKER_MEMORY_MB)
    search = pool.solve if shorten else pool.decide
    waiting, finished, reported = enumerate(puzzles), dict[int, Outcome](), 0

    async def feed_one_worker() -> None:
        nonlocal reported
        for index, puzzle in waiting:
            started = time.perf_counter()
            solution = await search(puzzle.position, seconds)
            finished[index] = Outcome(puzzle, solution, time.perf_counter() - started)
            while reported in finished:
                report(finished.pop(reported))
                reported += 1

    pool.start()
    try:
        await pool.wait_ready()
        async with asyncio.TaskGroup() as feeders:
            for _ in range(workers):
                feeders.create_task(feed_one_worker())
    except ExceptionGroup as faults:
        raise faults.exceptions[0] from None
    finally:
        await pool.close()
