"""When Python looks for cyclic garbage.

By default it walks each object that stays several times, and now and then all of them at once: a
quarter of a busy server's CPU, in pauses of 100 ms and more. Games and sockets hold no cycles, so
here new objects are looked at once, and everything only rarely, if the heap has grown a good deal.
"""

import gc
import sys

_YOUNG_OBJECTS = 7000
_NEVER = 2**30
_GROWTH = 1.5


class Collector:
    """Runs Python's garbage collector on the server's own schedule."""

    def __init__(self) -> None:
        gc.freeze()  # what start-up made is never freed, so collections need not walk it
        gc.set_threshold(_YOUNG_OBJECTS, _NEVER, _NEVER)
        self._blocks = sys.getallocatedblocks()

    def collect_young(self) -> None:
        """Call it often. Objects that only replace others never trigger it, and would pile up."""
        gc.collect(0)

    def collect_if_grown(self) -> None:
        if sys.getallocatedblocks() > _GROWTH * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(self._blocks, sys.getallocatedblocks())
