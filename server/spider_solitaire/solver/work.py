"""How long workers spend on a caller's jobs, leaving out the wait in the queue."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_meter: ContextVar[Callable[[float], None] | None] = ContextVar("meter", default=None)


@contextmanager
def metered(meter: Callable[[float], None]) -> Iterator[None]:
    """`meter` is given the seconds of each job that is asked for inside."""
    token = _meter.set(meter)
    try:
        yield
    finally:
        _meter.reset(token)


def note_work(seconds: float) -> None:
    if meter := _meter.get():
        meter(seconds)
