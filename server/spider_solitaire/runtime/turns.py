"""Long loops on the event loop, which must not stall other games' moves."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")


async def in_turns(items: Iterable[T], per_turn: int) -> AsyncIterator[T]:
    """The items, with a pause for other tasks after every `per_turn` of them."""
    for taken, item in enumerate(items):
        if taken and taken % per_turn == 0:
            await asyncio.sleep(0)
        yield item
