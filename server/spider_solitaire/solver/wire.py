"""The messages between the pool and its workers: length-prefixed pickles over a pair of pipes."""

import pickle
import struct
from typing import Any, Literal, NamedTuple, TypeAlias

JobName: TypeAlias = Literal[
    "hints", "chance", "weigh", "compare", "computer_step", "try_deal", "solve", "decide", "review"
]

LENGTH = struct.Struct("!I")


class Request(NamedTuple):
    """Asks a worker to run a job."""

    id: int
    name: JobName
    arguments: tuple[Any, ...]
    seconds: float

    @property
    def is_long(self) -> bool:
        """A long job pauses to let short ones through."""
        return self.name in ("solve", "decide", "review", "weigh", "compare")


class Cancel(NamedTuple):
    """Asks a worker to drop a job."""

    id: int


class Reply(NamedTuple):
    """A worker's result for a job, or its error."""

    id: int
    result: Any = None
    error: str | None = None


READY = Reply(0)
"""A worker's first message, once its kernels are loaded."""


def framed(message: Request | Cancel | Reply) -> bytes:
    body = pickle.dumps(message)
    return LENGTH.pack(len(body)) + body
