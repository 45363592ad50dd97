"""How the pool of proven deals fills again."""

import random
from types import SimpleNamespace

from spider_solitaire.games.starting.deal_pool import DIFFICULTIES, DealPool
from spider_solitaire.rules import SUIT_COUNTS
from spider_solitaire.solver import ProvenDeal

SIZE = 3


def counted_pool():
    """A pool, and the grade of every shuffle that its solver has looked at."""
    chance, graded = random.Random(1), []

    async def find_deal(suits, *, difficulty, **_):
        while True:
            graded.append(chance.choice(DIFFICULTIES))
            if difficulty in (None, graded[-1]):
                return ProvenDeal(None, -len(graded), graded[-1])

    return DealPool(SimpleNamespace(ready=True, find_deal=find_deal), None, SIZE), graded


def fresh_deals(pool, suits, difficulty):
    """Takes them all. A shipped deal has a real number."""
    return [number for number in pool.take_numbers(suits, difficulty, 30) if number < 0]


async def test_few_shuffles_are_wasted_when_every_grade_is_played():
    pool, graded = counted_pool()
    for turn in range(900):
        await pool.refill()
        deal = pool.take(2, difficulty := DIFFICULTIES[turn % 3])
        assert deal.number < 0
        assert deal.difficulty == graded[-deal.number - 1] == difficulty
    assert len(graded) < 1.5 * 900


async def test_the_other_grades_do_not_grow_for_ever_when_only_one_is_played():
    pool, _ = counted_pool()
    for _ in range(200):
        pool.take(2, "easy")
        await pool.refill()
    for suits in SUIT_COUNTS:
        for difficulty in DIFFICULTIES:
            assert SIZE <= len(fresh_deals(pool, suits, difficulty)) <= 5 * SIZE
