"""Positions for the solver's tests, and a plain search to check it against."""

import random
from functools import reduce
from heapq import heappop, heappush
from itertools import pairwise

from msgspec.structs import astuple

from spider_solitaire.rules import (
    DEAL,
    RANKS,
    Column,
    InvalidPosition,
    Position,
    can_deal,
    check_position,
    full_pack,
    is_won,
    legal_moves,
    numbered_deal,
    play,
    visible,
)
from spider_solitaire.rules.cards import RUN_PARENT

UNDECIDED = numbered_deal(4, 14934)
"""No solver has won it or proved it lost, so a search of it runs for as long as it is let."""


def legal_steps(position):
    table = visible(position)
    return legal_moves(table) + [DEAL] * can_deal(table)


def after(position, steps):
    return reduce(play, steps, position)


def wins(position, steps):
    return is_won(after(position, steps))


def random_steps(position, seed, length):
    chance, steps = random.Random(seed), []
    while len(steps) < length and (choices := legal_steps(position)):
        steps.append(chance.choice(choices))
        position = play(position, steps[-1])
    return steps


def endgame(seed, *, suits, sets, deals, columns=10):
    """The cards of a few sets, shuffled into the stock and the first few columns."""
    chance = random.Random(seed)
    while True:
        order = [card[1] for card in full_pack(suits) if card[0] == "A"]
        chance.shuffle(order)
        cards = [rank + suit for suit in order[:sets] for rank in RANKS]
        chance.shuffle(cards)
        stock = tuple(tuple(cards.pop() for _ in range(10)) for _ in range(deals))
        piles = [cards[index::columns] if index < columns else [] for index in range(10)]
        cuts = [chance.randrange(len(pile) or 1) for pile in piles]
        table = tuple(Column(tuple(p[:c]), tuple(p[c:])) for p, c in zip(piles, cuts, strict=True))
        position = Position(suits, table, stock, tuple(order[sets:]))
        try:
            check_position(position)
        except InvalidPosition:
            continue
        return position


def plain_search(position, limit):
    """(verdict, positions met), by the rules alone. It gives up after expanding `limit`."""
    seen, waiting = {position}, [(0, astuple(position))]
    for _ in range(limit):
        if not waiting:
            return "lost", seen
        position = Position(*heappop(waiting)[1])
        if is_won(position):
            return "winnable", seen
        for following in {play(position, step) for step in legal_steps(position)} - seen:
            seen.add(following)
            heappush(waiting, (_runs(following), astuple(following)))
    return "unknown", seen


def _runs(position):
    """Trying the tidiest positions first reaches a win sooner, and skips none."""
    return 10 * len(position.stock) + sum(
        len(down) + bool(up) + sum(RUN_PARENT[card] != parent for parent, card in pairwise(up))
        for down, up in position.columns
    )
