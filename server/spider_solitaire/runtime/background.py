"""Work that no request waits for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from ..protocol.errors import Refusal
from ..solver import SolverUnavailable
from ..storage.sql import StoreUnavailable

logger = logging.getLogger(__name__)

Job: TypeAlias = Callable[[], Awaitable[object]]


@contextmanager
def best_effort() -> Iterator[None]:
    """For work that a later round makes up for. The store and the solver log their own faults."""
    try:
        yield
    except (StoreUnavailable, SolverUnavailable, Refusal):
        pass
    except Exception:
        logger.exception("background work failed")


class Background:
    """Runs the jobs that services register as they are built, and tasks that they spawn later."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._at_start: list[Job] = []
        self._periodic: list[tuple[float, Job]] = []
        self._at_stop: list[Job] = []

    def on_start(self, job: Job) -> None:
        """It ends before the first request and the first periodic job."""
        self._at_start.append(job)

    def every(self, seconds: float, job: Job) -> None:
        """At the start, and then with this pause after each run."""
        self._periodic.append((seconds, job))

    def on_stop(self, job: Job) -> None:
        """It runs after every task has been cancelled, while the store is still open."""
        self._at_stop.append(job)

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
        async def guarded() -> None:
            with best_effort():
                await work

        task = asyncio.create_task(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        # A task cancelled before its first step never awaits `work`, which Python warns about.
        task.add_done_callback(lambda _: work.close())
        return task

    async def start(self) -> None:
        await _run_each(self._at_start)
        for seconds, job in self._periodic:
            self.spawn(_repeat(seconds, job))

    async def close(self) -> None:
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)
        await _run_each(self._at_stop)


async def _run_each(jobs: list[Job]) -> None:
    for job in jobs:
        with best_effort():
            await job()


async def _repeat(seconds: float, job: Job) -> None:
    while True:
        with best_effort():
            await job()
        await asyncio.sleep(seconds)
