"""Worker processes and the queue in front of them. Nothing here blocks the event loop.

A worker holds at most one long job (an analysis) and one short one (a hint, a try at a deal). The
long job pauses every few milliseconds to let the short one through.

Players take turns. When a player's job ends, their other jobs go to the back of the queue. A
request that is made of many long jobs, such as the coach's review, keeps its worker between them.
Otherwise each of its jobs would wait for a whole analysis of somebody else's.
"""

import asyncio
import logging
from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from importlib.util import find_spec
from itertools import count
from typing import Any, cast

from spider_solitaire.rules import Difficulty, Level, Position, Step, SuitCount, Table
from spider_solitaire.rules.lines import Line
from spider_solitaire.solver.process import WorkerProcess
from spider_solitaire.solver.results import (
    Advice,
    Gain,
    ProvenDeal,
    Solution,
    SolverUnavailable,
    Verdict,
    Weighing,
)
from spider_solitaire.solver.wire import READY, Cancel, JobName, Reply, Request
from spider_solitaire.solver.work import Caller, current_caller

log = logging.getLogger(__name__)


class _Priority(IntEnum):
    HINT = 0
    COMPUTER = 1
    WANTED = 2
    BACKGROUND = 3


LONGEST_WAIT = {
    _Priority.HINT: 5.0,
    _Priority.COMPUTER: 10.0,
    _Priority.WANTED: 30.0,
    _Priority.BACKGROUND: 300.0,
}
"""Seconds that a job may spend in the queue."""
GRACE = 20.0
"""Seconds past a job's own after which its worker counts as hung, and is replaced."""
LONGEST_START = 900.0
"""Seconds that a worker may take to load, or on a slow machine to compile."""
LONGEST_TURN = 10.0
"""Seconds after which a request has to queue again for its next job."""
LONGEST_GAP = 1.0
"""Seconds that an idle worker is kept for the next job of the request whose turn it is."""
_SHORT_JOB_SECONDS = 1.0
_FIRST_RESTART_DELAY, _LAST_RESTART_DELAY = 0.1, 60.0
_MOST_SHUFFLES = 200
_READY_POLL = 0.02


@dataclass(eq=False)
class _Job:
    request: Request
    priority: _Priority
    answer: asyncio.Future[Any]
    caller: Caller | None
    timer: asyncio.TimerHandle | None = None
    taken_at: float | None = None  # by a worker

    @property
    def player(self) -> str | None:
        return self.caller.player if self.caller else None

    def finish(self, result: Any = None, *, failure: str | None = None) -> None:
        if self.timer is not None:
            self.timer.cancel()
        if self.answer.done():
            return
        if failure is None:
            self.answer.set_result(result)
        else:
            self.answer.set_exception(SolverUnavailable(failure))


@dataclass(eq=False)
class _Turn:
    """While it lasts, a worker takes long jobs from this caller alone."""

    caller: Caller
    ends_at: float
    gap_timer: asyncio.TimerHandle | None = None

    def stop_waiting(self) -> None:
        if self.gap_timer is not None:
            self.gap_timer.cancel()


@dataclass(eq=False)
class _Worker:
    process: WorkerProcess
    jobs: dict[int, _Job] = field(default_factory=dict)
    turn: _Turn | None = None

    def is_kept_for(self, job: _Job) -> bool:
        return self.turn is not None and self.turn.caller is job.caller

    def can_take(self, job: _Job) -> bool:
        if job.request.is_long:
            return not self.jobs and (self.turn is None or self.is_kept_for(job))
        if job.priority == _Priority.BACKGROUND:
            return not self.jobs and self.turn is None
        return all(held.request.is_long for held in self.jobs.values())


async def _becomes_ready(process: WorkerProcess) -> bool:
    try:
        async with asyncio.timeout(LONGEST_START):
            return await process.receive() == READY
    except TimeoutError:
        log.error("A solver worker did not start within %g seconds", LONGEST_START)
        return False


class SolverPool:
    """Every job either answers or raises `SolverUnavailable`. Cancelling its await frees it."""

    def __init__(self, workers: int, queue_limit: int, memory_mb: int) -> None:
        if workers and find_spec("numba") is None:
            log.warning(
                "numba is not installed, so the solver is off: hints are simple, and there are no "
                "analyses, computer players or new daily deals"
            )
            workers = 0
        self._size, self._queue_limit, self._memory_mb = workers, queue_limit, memory_mb
        self._keepers: list[asyncio.Task[None]] = []
        self._workers: list[_Worker] = []  # those that are ready
        self._queue: list[_Job] = []  # by priority, then in the order of turns
        self._ids = count(READY.id + 1)
        self._failed_starts = 0

    @property
    def enabled(self) -> bool:
        return self._size > 0

    @property
    def ready(self) -> bool:
        return bool(self._workers)

    @property
    def queued(self) -> int:
        return len(self._queue)

    @property
    def pids(self) -> list[int]:
        """The process ids of the workers that are ready."""
        return [worker.process.pid for worker in self._workers]

    def start(self) -> None:
        """Begin starting the workers, on the running event loop. Jobs queue until one is ready."""
        while len(self._keepers) < self._size:
            self._keepers.append(asyncio.create_task(self._keep_worker(), name="solver-worker"))

    async def wait_ready(self) -> None:
        """Wait for every worker, however long compiling takes, unless one fails to start."""
        failed_before = self._failed_starts
        while len(self._workers) < len(self._keepers):
            if self._failed_starts > failed_before:
                raise SolverUnavailable("A solver worker could not start.")
            await asyncio.sleep(_READY_POLL)

    async def close(self) -> None:
        keepers, self._keepers = self._keepers, []
        while self._queue:
            self._queue.pop().finish(failure="The solver is shutting down.")
        for keeper in keepers:
            keeper.cancel()
        await asyncio.gather(*keepers, return_exceptions=True)

    async def hints(self, table: Table) -> list[Advice]:
        return cast(list[Advice], await self._ask(_Priority.HINT, "hints", table))

    async def chance(self, table: Table) -> float:
        """The planner's calibrated chance of winning from a table, from 0 to 1."""
        return cast(float, await self._ask(_Priority.WANTED, "chance", table))

    async def weigh(self, choices: Sequence[tuple[Table, Step | None]]) -> list[Weighing]:
        """Give it a few dozen at a time, because a turn can end only between jobs."""
        weighings = await self._ask(_Priority.WANTED, "weigh", list(choices), seconds=10)
        return cast(list[Weighing], weighings)

    async def compare(self, table: Table, step: Step, better: Line) -> Gain:
        return cast(Gain, await self._ask(_Priority.WANTED, "compare", table, step, better))

    async def computer_step(self, table: Table, level: Level) -> Step | None:
        return cast(Step | None, await self._ask(_Priority.COMPUTER, "computer_step", table, level))

    async def solve(self, position: Position, seconds: float) -> Solution:
        """`seconds` count from when a worker takes the job, as they do for `review`."""
        return cast(Solution, await self._ask(_Priority.WANTED, "solve", position, seconds=seconds))

    async def decide(self, position: Position, seconds: float) -> Solution:
        """As `solve`, but with the first line found: far quicker, and about twice as long."""
        return cast(
            Solution, await self._ask(_Priority.WANTED, "decide", position, seconds=seconds)
        )

    async def review(self, start: Position, steps: Sequence[Step], seconds: float) -> list[Verdict]:
        """A verdict for `start` and for the position after each step."""
        verdicts = await self._ask(_Priority.WANTED, "review", start, list(steps), seconds=seconds)
        return cast(list[Verdict], verdicts)

    async def find_deal(
        self, suits: SuitCount, *, difficulty: Difficulty | None, secret: bool, background: bool
    ) -> ProvenDeal:
        """Each shuffle is a short job of its own, so more urgent ones get in between."""
        priority = _Priority.BACKGROUND if background else _Priority.WANTED
        for _ in range(_MOST_SHUFFLES):
            if deal := await self._ask(priority, "try_deal", suits, difficulty, secret):
                return cast(ProvenDeal, deal)
        raise SolverUnavailable("The solver is too busy to prove a deal.")

    async def _ask(
        self,
        priority: _Priority,
        name: JobName,
        *arguments: Any,
        seconds: float = _SHORT_JOB_SECONDS,
    ) -> Any:
        if not self._keepers:
            raise SolverUnavailable(f"The solver is {'not running' if self.enabled else 'off'}.")
        loop = asyncio.get_running_loop()
        request = Request(next(self._ids), name, arguments, seconds)
        job = _Job(request, priority, loop.create_future(), current_caller())
        job.timer = loop.call_later(LONGEST_WAIT[priority], self._expire, job)
        insort(self._queue, job, key=lambda queued: queued.priority)
        self._dispatch()
        if len(self._queue) > self._queue_limit:
            self._queue.pop().finish(failure="The solver's queue is full.")
        try:
            return await job.answer
        except asyncio.CancelledError:
            self._withdraw(job)
            raise
        finally:
            if job.taken_at is not None and job.caller is not None:
                job.caller.charge(loop.time() - job.taken_at)

    def _dispatch(self) -> None:
        loop = asyncio.get_running_loop()
        for job in list(self._queue):
            if able := [worker for worker in self._workers if worker.can_take(job)]:
                worker = min(able, key=lambda each: (len(each.jobs), not each.is_kept_for(job)))
                self._queue.remove(job)
                if job.request.is_long:
                    self._take_turn(worker, job)
                worker.jobs[job.request.id] = job
                worker.process.send(job.request)
                job.taken_at = loop.time()
                assert job.timer is not None
                job.timer.cancel()
                job.timer = loop.call_later(job.request.seconds + GRACE, worker.process.kill)

    def _take_turn(self, worker: _Worker, job: _Job) -> None:
        if worker.turn is not None:
            worker.turn.stop_waiting()
        elif job.caller is not None and not job.caller.is_done:
            worker.turn = _Turn(job.caller, asyncio.get_running_loop().time() + LONGEST_TURN)
            job.caller.when_done.append(partial(self._end_turn, worker, worker.turn))

    def _end_turn(self, worker: _Worker, turn: _Turn) -> None:
        if worker.turn is turn:
            turn.stop_waiting()
            worker.turn = None
            self._dispatch()

    def _after_job(self, worker: _Worker, job: _Job) -> None:
        """Let other players go first, but keep the worker if this request's turn goes on."""
        if (player := job.player) is not None:
            self._queue.sort(key=lambda queued: (queued.priority, queued.player == player))
        if job.request.is_long and (turn := worker.turn) is not None:
            loop = asyncio.get_running_loop()
            if loop.time() < turn.ends_at:
                turn.gap_timer = loop.call_later(LONGEST_GAP, self._end_turn, worker, turn)
            else:
                worker.turn = None

    def _expire(self, job: _Job) -> None:
        self._queue.remove(job)
        job.finish(failure="No solver worker came free in time.")

    def _withdraw(self, job: _Job) -> None:
        if job in self._queue:
            self._queue.remove(job)
            job.finish()
        for worker in self._workers:
            # Its place is free once the worker replies. A short job is as good as done.
            if job.request.id in worker.jobs and job.request.is_long:
                worker.process.send(Cancel(job.request.id))

    async def _keep_worker(self) -> None:
        delay = _FIRST_RESTART_DELAY
        while True:
            try:
                process = await WorkerProcess.spawn(self._memory_mb)
            except OSError as error:
                self._failed_starts += 1
                log.error("Could not start a solver worker: %s", error)
            else:
                try:
                    if await _becomes_ready(process):
                        delay = _FIRST_RESTART_DELAY
                        await self._serve(_Worker(process))
                    else:
                        self._failed_starts += 1
                finally:
                    status = await process.stop()
                log.warning("A solver worker ended with status %s; starting another", status)
            await asyncio.sleep(delay)
            delay = min(4 * delay, _LAST_RESTART_DELAY)

    async def _serve(self, worker: _Worker) -> None:
        self._workers.append(worker)
        try:
            self._dispatch()
            while reply := await worker.process.receive():
                job = worker.jobs.pop(reply.id)
                self._deliver(job, reply)
                self._after_job(worker, job)
                self._dispatch()
        finally:
            self._workers.remove(worker)
            for job in worker.jobs.values():
                job.finish(failure="The solver's worker stopped.")

    @staticmethod
    def _deliver(job: _Job, reply: Reply) -> None:
        if reply.error is not None and not job.answer.cancelled():
            log.error("The solver's %s job failed:\n%s", job.request.name, reply.error)
        job.finish(reply.result, failure=reply.error and "The solver failed on this position.")
