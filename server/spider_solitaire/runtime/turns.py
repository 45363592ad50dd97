"""Long loops on the event loop, which must not stall other games' moves."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection, Iterable
from typing import TypeVar

T = TypeVar("T")

_PER_REST, _PER_LATE_TURN = 16, 64
_SECONDS_PER_ITEM, _MOST_SECONDS = 0.00025, 0.25


async def in_turns(items: Iterable[T], per_turn: int) -> AsyncIterator[T]:
    """The items, with a pause for other tasks after every `per_turn` of them."""
    for taken, item in enumerate(items):
        if taken and taken % per_turn == 0:
            await asyncio.sleep(0)
        yield item


async def with_rests(items: Collection[T]) -> AsyncIterator[T]:
    """The items, spread over up to a quarter of a second. If that falls behind, it rests no more.

    For work that recurs and can wait. A loop that only yields still keeps the core and the
    interpreter from the store's thread, so every commit waits for its end.
    """
    began, pace = time.monotonic(), min(_SECONDS_PER_ITEM, _MOST_SECONDS / (len(items) or 1))
    for taken, item in enumerate(items):
        if taken and taken % _PER_REST == 0:
            ahead = began + taken * pace - time.monotonic()
            if ahead > 0 or taken % _PER_LATE_TURN == 0:
                await asyncio.sleep(max(0, ahead))
        yield item
