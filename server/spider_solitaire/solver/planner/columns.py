"""Columns as the player sees them: shared stacks of runs, on face-down cards with no value."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spider_solitaire.rules import RANK_OF, SUITS, Table
from spider_solitaire.solver.jit import subroutine

from .memory import ACE, COLUMN_BUCKETS, COLUMNS, EMPTY, KING, Memory, Row

FACE_DOWN = 0
END_OF_COLUMN = 63
"""A table is passed in as bytes: these two, and `suit << 4 | rank` for a face-up card."""
CODES = {card: SUITS.index(card[1]) << 4 | rank for card, rank in RANK_OF.items()}
LOW_BITS = (1 << 32) - 1
"""The part of a key that breaks ties."""

# A column's untidiness only orders the search. What is worth doing is the network's decision.
_COVER_COST = 96  # of lying on face-down cards,
_DEEP_PILE_RELIEF = 12  # less this for each of them: short piles are dug out first
_BREAK_COST = 36
_MIXED_COST = 60
_SHALLOW_COST = 30  # shared among a column's runs, so that nearly clear columns come first


def encode(table: Table) -> NDArray[np.uint8]:
    codes: list[int] = []
    for down, up in table.columns:
        codes += [FACE_DOWN] * down
        codes += [CODES[card] for card in up]
        codes.append(END_OF_COLUMN)
    return np.frombuffer(bytearray(codes), np.uint8)


@subroutine
def _mix(bits: int) -> int:
    bits &= LOW_BITS
    bits = (bits ^ bits >> 16) * 0x21F0AAAD & LOW_BITS
    bits = (bits ^ bits >> 15) * 0x735A2D97 & LOW_BITS
    return bits ^ bits >> 15


@subroutine
def scramble(value: int) -> int:
    """A hash of 49 bits, made with 32-bit products so that the browser's copy can match it.

    A position's key is the sum of ten of these, which a JavaScript number still holds exactly.
    """
    low = _mix(value + (value >> 32) * 0x3C6EF373)
    return _mix(low + (value >> 32)) >> 15 << 32 | low


@subroutine
def key_of(memory: Memory, under: int, suit: int, high: int, low: int) -> int:
    return scramble(memory.columns[under].key + (1 << 10 | suit << 8 | high << 4 | low))


@subroutine
def untidiness_of(memory: Memory, under: int, high: int) -> int:
    base = memory.columns[under]
    if high == FACE_DOWN:
        return 0
    if base.runs == 0:
        link = max(0, _COVER_COST - _DEEP_PILE_RELIEF * base.down) if base.down else 0
    else:
        link = _MIXED_COST if base.low == high + 1 else _BREAK_COST
    return int(base.untidiness + link + _SHALLOW_COST // (base.runs + 1))


@subroutine
def add_run(memory: Memory, under: int, suit: int, high: int, low: int) -> int:
    """The column that is `under` with one more run. A face-down card is a run of rank zero."""
    key = key_of(memory, under, suit, high, low)
    bucket = key & (COLUMN_BUCKETS - 1)
    while memory.column_buckets[bucket] != EMPTY:
        if memory.columns[memory.column_buckets[bucket]].key == key:
            return int(memory.column_buckets[bucket])
        bucket = (bucket + 1) & (COLUMN_BUCKETS - 1)
    index: int = memory.column_count
    memory.column_count = index + 1
    memory.column_buckets[bucket] = index
    base, column = memory.columns[under], memory.columns[index]
    column.key, column.bucket = key, bucket
    column.untidiness = untidiness_of(memory, under, high)
    column.under, column.suit, column.high, column.low = under, suit, high, low
    column.size = base.size + high - low + 1
    column.down = base.down + (high == FACE_DOWN)
    column.runs = base.runs + (high != FACE_DOWN)
    column.summed = False
    return index


@subroutine
def lay(memory: Memory, under: int, suit: int, high: int, low: int) -> int:
    """The column left by laying a run down, joining its own suit and collecting a finished set."""
    base = memory.columns[under]
    if base.low == high + 1 and base.suit == suit and high != FACE_DOWN:
        under, high = base.under, base.high
    if high == KING and low == ACE:
        return under
    return add_run(memory, under, suit, high, low)


@subroutine
def move(memory: Memory, row: Row, source: int, target: int, count: int) -> None:
    run = memory.columns[row[source]]
    head = run.low + count - 1
    row[target] = lay(memory, int(row[target]), run.suit, head, run.low)
    if head == run.high:
        row[source] = run.under
    else:
        row[source] = add_run(memory, run.under, run.suit, run.high, head + 1)


@subroutine
def _count_unseen(memory: Memory) -> None:
    accounted = memory.deals_left * COLUMNS + memory.face_up.sum()
    copies = 8 - (8 * KING - accounted) // KING
    for rank in range(ACE, KING + 1):
        memory.unseen[rank] = copies - memory.face_up[rank]
    memory.unmatched = 0
    for rank in range(ACE, KING):
        memory.unmatched += max(0, memory.face_up[rank] - memory.face_up[rank + 1])
    for half in range(2):
        among = memory.unseen_among[half]
        for bit in range(7):
            for ranks in range(1 << bit):
                among[1 << bit | ranks] = among[ranks] + memory.unseen[7 * half + bit]


@subroutine
def load_table(memory: Memory, cards: Any, row: Row) -> None:
    for index in range(memory.column_count):
        memory.column_buckets[memory.columns[index].bucket] = EMPTY
    memory.column_count = EMPTY + 1
    memory.face_up[:] = 0
    filled, column, length, at = 0, EMPTY, 0, -1
    while filled < COLUMNS:
        at += 1
        code = int(np.int64(cards[at]))
        if code == END_OF_COLUMN:
            row[filled] = column
            filled, column = filled + 1, EMPTY
            continue
        suit, rank = code >> 4, code & 15
        memory.face_up[rank] += 1
        length += 1
        if rank <= ACE or cards[at + 1] != code - 1:
            column, length = add_run(memory, column, suit, rank + length - 1, rank), 0
    _count_unseen(memory)
