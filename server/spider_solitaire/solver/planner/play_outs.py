"""Quick games from a table, on made-up values for the cards that nobody has seen."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spider_solitaire.rules import RANKS, Table, full_pack
from spider_solitaire.solver.calibration import CERTAIN
from spider_solitaire.solver.jit import kernel, subroutine

from .columns import CODES, END_OF_COLUMN, FACE_DOWN, lay, load_table
from .memory import COLUMNS, EMPTY, KING, Memory, Row
from .search import COLLECT, DEAL, NO_GOAL, WIN, finish_line, search
from .value import ONE, Weights

_PACK = 8 * KING


def shuffles(table: Table, count: int, seed: int) -> NDArray[np.uint8]:
    """Orders of the unseen cards: the face-down ones by column, then the stock from its bottom."""
    unseen = Counter(full_pack(table.suits))
    unseen.subtract(card for column in table.columns for card in column.up)
    unseen.subtract(rank + suit for suit in table.home for rank in RANKS)
    codes = np.array(sorted(CODES[card] for card in unseen.elements()), np.uint8)
    return np.random.default_rng(seed).permuted(np.tile(codes, (count, 1)), axis=1)


def pile_starts(table: Table) -> NDArray[np.int64]:
    """Where each column's face-down cards begin in a shuffle, and lastly the stock."""
    return np.cumsum([0, *(column.down for column in table.columns)], dtype=np.int64)


@subroutine
def write_table(memory: Memory, row: Row, cards: Any) -> None:
    end = 0
    for place in range(COLUMNS):
        column = memory.columns[row[place]]
        end += column.size
        cards[end] = END_OF_COLUMN
        at = end
        while column.size:
            for rank in range(column.low, column.high + 1):
                at -= 1
                cards[at] = column.suit << 4 | rank
            column = memory.columns[column.under]
        end += 1


@subroutine
def _show_cards(memory: Memory, row: Row, shuffle: Any, starts: Any, dealing: bool) -> None:
    """A card's value goes by its place, so two lines on one shuffle meet the same luck."""
    memory.deals_left -= dealing
    for place in range(COLUMNS):
        index = int(np.int64(row[place]))
        if dealing:
            card = shuffle[starts[COLUMNS] + memory.deals_left * COLUMNS + place]
            index = lay(memory, index, card >> 4, card & 15, card & 15)
        column = memory.columns[index]
        if index != EMPTY and column.low == FACE_DOWN:
            card = shuffle[starts[place] + column.down - 1]
            index = lay(memory, column.under, card >> 4, card & 15, card & 15)
        row[place] = index


@kernel
def play_out(
    memories: Any,
    weights: Weights,
    first_cards: Any,
    dealing: bool,
    shuffle: Any,
    starts: Any,
    budget: int,
    decisions: int,
) -> float:
    """Play each chosen line to its end, and return the value that is reached.

    The memory's `deals_left` is read at the start, and says at the end where the value stands.
    """
    memory = memories[0]
    row, cards = memory.spare_row, np.zeros(_PACK + COLUMNS, np.uint8)
    load_table(memory, first_cards, row)
    while True:
        _show_cards(memory, row, shuffle, starts, dealing)
        write_table(memory, row, cards)
        search(memories, weights, cards, budget)
        if memory.goal == NO_GOAL and memory.queue_length:
            search(memories, weights, cards, 8 * budget)
        if memory.goal == NO_GOAL or memory.goal == WIN:
            return CERTAIN if memory.goal == WIN else -CERTAIN
        decisions -= 1
        if decisions <= 0 and memory.goal != COLLECT:
            return float(memory.goal_value / ONE)
        finish_line(memory, memory.goal_node)
        dealing = memory.goal == DEAL
