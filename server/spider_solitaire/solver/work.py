"""Whom a job is for, so that workers are shared fairly and their time is charged to someone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass(eq=False)
class Caller:
    """One request of a player's, which may ask for several jobs in a row."""

    player: str
    charge: Callable[[float], None]  # given each job's seconds, without its wait in the queue
    is_done: bool = False
    when_done: list[Callable[[], None]] = field(default_factory=list)


_caller: ContextVar[Caller | None] = ContextVar("caller", default=None)


@contextmanager
def working_for(player: str, charge: Callable[[float], None]) -> Iterator[None]:
    """Every job that is asked for inside belongs to one request of this player's."""
    token = _caller.set(caller := Caller(player, charge))
    try:
        yield
    finally:
        _caller.reset(token)
        caller.is_done = True
        for callback in caller.when_done:
            callback()


def current_caller() -> Caller | None:
    """None for the server's own jobs, such as a computer racer's step."""
    return _caller.get()
