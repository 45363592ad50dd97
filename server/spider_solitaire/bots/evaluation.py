"""Playing bots over a range of deals, on several processes."""

import multiprocessing
import time
from collections import defaultdict
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from typing import NamedTuple

from ..rules import SETS_TO_WIN, Step
from .actions import STEPS
from .loading import CannotLoad
from .worker import FIRST_STEP, MOVES, SETS, Ending, Terms, serve

_CHECK_SECONDS = 0.1


class Outcome(NamedTuple):
    """One bot's play of one deal."""

    number: int
    steps: list[Step]
    sets: int
    error: str | None
    trace: str
    move_seconds: list[float]

    @property
    def won(self) -> bool:
        return self.sets == SETS_TO_WIN


class _Worker:
    def __init__(self, bot: str, terms: Terms) -> None:
        # A fork would copy the threads' locks, and the other workers' pipes.
        context = multiprocessing.get_context("spawn")
        self._bot, self._terms, self._is_loaded = bot, terms, False
        self._progress = context.RawArray("i", FIRST_STEP + terms.max_moves)
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=serve, args=(bot, terms, theirs, self._progress))
        self.process.start()
        theirs.close()

    def begin(self, number: int) -> None:
        self._progress[MOVES] = self._progress[SETS] = 0
        self._number, self._moves_seen, self._waited = number, 0, 0.0
        self._checked_at = time.monotonic()
        with suppress(OSError):  # `check` will find it dead
            self.pipe.send(number)

    def check(self) -> Outcome | None:
        """The outcome of its deal, once there is one."""
        is_alive = self.process.is_alive()
        try:
            if self.pipe.poll():
                return self._take(self.pipe.recv())
        except (EOFError, OSError):
            is_alive = False
        if not is_alive:
            self.process.join(1)
            cause = f"its process ended with status {self.process.exitcode}"
            if not self._is_loaded:
                raise CannotLoad(f"Loading {self._bot} failed: {cause}.")
            return self._fail(f"crash: {cause}")
        if self._is_loaded and self._wait_for_a_move() > self._terms.move_seconds:
            return self._fail(f"hang: no move in {self._terms.move_seconds:g} s")
        return None

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()

    def _take(self, message: Ending | str | None) -> Outcome | None:
        if isinstance(message, str):
            raise CannotLoad(message)
        if message is None:
            self._is_loaded, self._checked_at = True, time.monotonic()
            return None
        return self._outcome(message)

    def _wait_for_a_move(self) -> float:
        now, moves = time.monotonic(), self._progress[MOVES]
        # A long gap between checks is a stop by Ctrl-Z or a sleeping laptop, and not the bot's.
        gap, self._checked_at = min(now - self._checked_at, 2 * _CHECK_SECONDS), now
        self._waited = self._waited + gap if moves == self._moves_seen else 0
        self._moves_seen = moves
        return self._waited

    def _fail(self, error: str) -> Outcome:
        self.stop()
        return self._outcome(Ending(error, "", []))

    def _outcome(self, ending: Ending) -> Outcome:
        numbers = self._progress[FIRST_STEP : FIRST_STEP + self._progress[MOVES]]
        steps = [STEPS[number] for number in numbers]
        return Outcome(self._number, steps, self._progress[SETS], *ending)


def evaluate(
    bots: Sequence[str], numbers: Iterable[int], terms: Terms, workers: int
) -> Generator[list[Outcome], None, None]:
    """For each deal in order, each bot's outcome. Raises `CannotLoad`.

    Two bots never share a process, so they may be two versions of one module.
    """
    jobs = enumerate((number, seat) for number in numbers for seat in range(len(bots)))
    idle: defaultdict[int, list[_Worker]] = defaultdict(list)
    busy: dict[_Worker, int] = {}
    finished: dict[int, Outcome] = {}
    due = range(len(bots))
    try:
        while True:
            while len(busy) < workers and (job := next(jobs, None)):
                index, (number, seat) = job
                worker = idle[seat].pop() if idle[seat] else _Worker(bots[seat], terms)
                busy[worker] = index
                worker.begin(number)
            while all(index in finished for index in due):
                yield [finished.pop(index) for index in due]
                due = range(due.stop, due.stop + len(bots))
            if not busy:
                return
            wait([worker.pipe for worker in busy], _CHECK_SECONDS)
            for worker in list(busy):
                if outcome := worker.check():
                    index = busy.pop(worker)
                    finished[index] = outcome
                    if not worker.pipe.closed:
                        idle[index % len(bots)].append(worker)
    finally:
        for worker in (*busy, *(each for group in idle.values() for each in group)):
            worker.stop()
