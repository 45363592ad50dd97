"""A few proven deals of each kind, kept ready so that a new game never waits for the solver."""

import random
from collections import deque
from typing import get_args

from ..rules import SUIT_COUNTS, Difficulty, SuitCount
from ..solver import ProvenDeal, SolverPool


class DealPool:
    """Proven deals of each suit count and grade, topped up while the solver is idle."""

    def __init__(self, solver: SolverPool, size: int) -> None:
        self._solver, self._size = solver, size
        self._ready: dict[tuple[SuitCount, Difficulty], deque[ProvenDeal]] = {
            (suits, difficulty): deque()
            for difficulty in get_args(Difficulty)
            for suits in SUIT_COUNTS
        }

    def take(self, suits: SuitCount, difficulty: Difficulty | None) -> ProvenDeal | None:
        wanted = get_args(Difficulty) if difficulty is None else [difficulty]
        stocked = [deals for each in wanted if (deals := self._ready[suits, each])]
        return random.choice(stocked).popleft() if stocked else None

    async def refill(self) -> None:
        while self._solver.ready:
            (suits, difficulty), deals = min(self._ready.items(), key=lambda item: len(item[1]))
            if len(deals) >= self._size:
                return
            deals.append(
                await self._solver.find_deal(
                    suits, difficulty=difficulty, secret=False, background=True
                )
            )
