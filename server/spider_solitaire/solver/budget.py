"""How much a search may spend."""

import math
import time
from collections.abc import Callable


class OutOfTime(Exception):
    """A search has used up its time."""


class Budget:
    """A deadline and a memory allowance. Searches call `check` every few milliseconds.

    `pause` runs at each check. It is where a worker answers hints, and it may raise to cancel.
    """

    def __init__(
        self,
        seconds: float = math.inf,
        *,
        memory_mb: int = 180,
        clock: Callable[[], float] = time.monotonic,
        pause: Callable[[], None] = lambda: None,
    ) -> None:
        self.memory_mb = memory_mb
        self._clock = clock
        self.pause = pause
        self._deadline = clock() + seconds

    @property
    def seconds_left(self) -> float:
        return self._deadline - self._clock()

    def check(self) -> None:
        self.pause()
        if self.seconds_left <= 0:
            raise OutOfTime
