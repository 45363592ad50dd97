"""Proven deals, kept ready so that a new game never waits for the solver."""

import random
from collections import deque
from functools import cache
from importlib.resources import files
from typing import TypeAlias, cast, get_args

from ...rules import SUIT_COUNTS, Difficulty, SuitCount, numbered_deal
from ...runtime.signer import Signer
from ...solver import SolverPool
from ...solver.results import ProvenDeal

_Grade: TypeAlias = tuple[SuitCount, Difficulty]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
# A grade may hold so many times the deals that it needs.
_SURPLUS = 5


@cache
def shipped_numbers() -> dict[_Grade, list[int]]:
    """The proven deals that come with the package. tools/proven_deals.py writes the file."""
    lines = (files(__package__) / "proven_deals.txt").read_text(encoding="ascii").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {
        cast(_Grade, (int(suits), difficulty)): list(map(int, numbers))
        for suits, difficulty, *numbers in rows
    }


class DealPool:
    """Fresh proven deals, found while the solver is idle, and the shipped ones to fall back on."""

    def __init__(self, solver: SolverPool, signer: Signer, size: int) -> None:
        self._solver, self._signer, self._size = solver, signer, size
        self._ready: dict[_Grade, deque[ProvenDeal]] = {
            (suits, difficulty): deque() for difficulty in DIFFICULTIES for suits in SUIT_COUNTS
        }

    def take(self, suits: SuitCount, difficulty: Difficulty | None) -> ProvenDeal:
        wanted = DIFFICULTIES if difficulty is None else [difficulty]
        if stocked := [deals for each in wanted if (deals := self._ready[suits, each])]:
            return random.choice(stocked).popleft()
        difficulty = random.choice(wanted)
        number = random.choice(shipped_numbers()[suits, difficulty])
        return ProvenDeal(numbered_deal(suits, number), number, difficulty)

    def take_numbers(self, suits: SuitCount, difficulty: Difficulty, count: int) -> list[int]:
        ready = self._ready[suits, difficulty]
        fresh = [cast(int, ready.popleft().number) for _ in range(min(count, len(ready)))]
        return fresh + random.sample(shipped_numbers()[suits, difficulty], count - len(fresh))

    async def proof(self, suits: SuitCount, number: int, difficulty: Difficulty) -> str:
        """Lets a device start this deal later, with no need to prove it again."""
        return (await self._signer.sign("proven deal", suits, number, difficulty))[:10]

    async def grade_proven_by(self, proof: str, suits: SuitCount, number: int) -> Difficulty | None:
        for difficulty in DIFFICULTIES:
            if proof == await self.proof(suits, number, difficulty):
                return difficulty
        return None

    async def refill(self) -> None:
        while self._solver.ready:
            (suits, difficulty), deals = min(self._ready.items(), key=lambda item: len(item[1]))
            if len(deals) >= self._size:
                return
            # Grading a shuffle is most of the work, so those of the other grades are kept too.
            fullest = max(len(self._ready[suits, each]) for each in DIFFICULTIES)
            wanted = None if fullest < _SURPLUS * self._size else difficulty
            deal = await self._solver.find_deal(
                suits, difficulty=wanted, secret=False, background=True
            )
            self._ready[suits, deal.difficulty].append(deal)
