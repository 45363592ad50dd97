"""A best-first search of the face-up cards for the most valuable goal: cards to turn, or a deal.

Following its first moves cannot loop. Positions are taken in order of untidiness plus cost, and
taken again if a cheaper line turns up. So a search from one move along the chosen line meets no
position before the goal that this search did not meet before it: within the same budget it finds
that goal at a lower cost, or a better one. The best worth therefore rises with every move, until a
card turns, a set goes home or the stock is dealt, none of which can be reversed.

This holds only while the moves tried, their cost, untidiness, a goal's value and the order of ties
depend on nothing but the position at hand. Pruning by the line that led to it would break it.
"""

from typing import Any

import numpy as np

from spider_solitaire.solver.jit import kernel, subroutine

from .columns import FACE_DOWN, LOW_BITS, key_of, load_table, move, scramble, untidiness_of
from .frontier import clear, dequeue, enqueue, find
from .memory import ACE, COLUMNS, EMPTY, KING, MOST_COLUMNS, Memory, Row
from .value import ONE, Weights, value_of

NO_GOAL, TURN, DEAL, COLLECT, WIN = range(5)
NO_MOVE = 0
"""Other moves are `source << 8 | target << 4 | count`."""

# A move costs less once a card is uncovered: it can still be dropped when that card has been seen.
# So of two lines to one goal, the search takes the one that looks at a card sooner.
_MOVE_COST, _BLIND_MOVE_COST = 2, 3
_PRICE = ONE // 512
"""What a goal must gain in value for each unit of cost."""
_CERTAIN = 1 << 40
_START = 0
_LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(1 << COLUMNS)], np.int8)


@subroutine
def make_move(memory: Memory, row: Row, code: int) -> None:
    move(memory, row, code >> 8, code >> 4 & 15, code & 15)


@subroutine
def copy_row(source: Row, target: Row) -> None:
    for place in range(COLUMNS):
        target[place] = source[place]


@subroutine
def _reach(memory: Memory, parent: int, source: int, target: int, count: int) -> None:
    """Queue the position after a move. Its columns are not built until it leaves the queue."""
    node = memory.nodes[parent]
    under = int(node.row[target])
    run, base = memory.columns[node.row[source]], memory.columns[under]
    key = node.key - run.key - base.key
    untidiness = node.untidiness - run.untidiness - base.untidiness

    head = run.low + count - 1
    if head == run.high:
        key += memory.columns[run.under].key
        untidiness += memory.columns[run.under].untidiness
    else:
        key += key_of(memory, run.under, run.suit, run.high, head + 1)
        untidiness += run.untidiness
    if base.low == head + 1 and base.suit == run.suit:
        under, head = base.under, base.high
    if head == KING and run.low == ACE:
        key += memory.columns[under].key
        untidiness += memory.columns[under].untidiness
    else:
        key += key_of(memory, under, run.suit, head, run.low)
        untidiness += untidiness_of(memory, under, head)

    code = source << 8 | target << 4 | count
    index = find(memory, key, parent, code)
    child = memory.nodes[index]
    cost = node.cost + (_MOVE_COST if memory.is_turning else _BLIND_MOVE_COST)
    if cost < child.cost:
        child.cost, child.untidiness = cost, untidiness
        child.first = code if node.first == NO_MOVE else node.first
        child.via, child.via_move = parent, code
        enqueue(memory, index)


@subroutine
def _expand(memory: Memory, index: int) -> None:
    row, showing = memory.nodes[index].row, memory.showing
    for rank in range(len(showing)):
        showing[rank] = 0
    empty, top_cards, run_heads = -1, 0, 0
    memory.is_turning = False
    for place in range(COLUMNS - 1, -1, -1):
        run = memory.columns[row[place]]
        showing[run.low] |= 1 << place
        top_cards |= 1 << (run.suit << 4 | run.low)
        run_heads |= 1 << (run.suit << 4 | run.high)
        empty = place if row[place] == EMPTY else empty
        memory.is_turning |= row[place] != EMPTY and run.low == FACE_DOWN
    sources = ~showing[FACE_DOWN] & ((1 << COLUMNS) - 1)
    if index == _START:
        sources &= ~memory.ruled_out

    # Leaving a parent for one of the run's own suit costs nothing, so nothing else is tried first.
    free_joins = 0
    for place in range(COLUMNS):
        run = memory.columns[row[place]]
        on_parent = memory.columns[run.under].low == run.high + 1
        free_joins |= (on_parent & top_cards >> (run.suit << 4 | run.high + 1)) << place
    only_joins = free_joins & sources and not memory.every_move
    if only_joins:
        sources &= free_joins

    while sources:
        source, sources = _LOWEST_BIT[sources], sources & (sources - 1)
        run = memory.columns[row[source]]
        length, under = run.high - run.low + 1, memory.columns[run.under]
        on_parent = under.low == run.high + 1
        # Swapping one parent for another multiplies the positions, so it needs a purpose: to let
        # the old parent move, or take a run of its own suit.
        may_swap = not only_joins and (
            empty >= 0 or showing[under.high + 1] or run_heads >> (under.suit << 4 | run.high) & 1
        )
        targets = 0
        for rank in range(run.low + 1, run.high + 2):
            targets |= showing[rank]
        while targets:
            target, targets = _LOWEST_BIT[targets], targets & (targets - 1)
            base = memory.columns[row[target]]
            count, in_suit = base.low - run.low, base.suit == run.suit
            if count == length:
                worth_trying = in_suit or not on_parent or may_swap
            else:
                worth_trying = in_suit and base.high > run.high
            if worth_trying or memory.every_move:
                _reach(memory, index, source, target, count)
        if empty >= 0 and not only_joins:
            for count in range(1 if memory.every_move else length, length + 1):
                if count < run.size:
                    _reach(memory, index, source, empty, count)


@subroutine
def _filling_move(memory: Memory, row: Row) -> int:
    """A fair way to fill one empty column. The search finds the better ones."""
    best_priority, best = -1, NO_MOVE
    target = 0
    while row[target] != EMPTY:
        target += 1
    for source in range(COLUMNS):
        run = memory.columns[row[source]]
        if run.size < 2:
            continue
        length = run.high - run.low + 1
        if run.under == EMPTY:
            priority, length = 0, 1
        else:
            priority = 1 if memory.columns[run.under].low == run.high + 1 else 2
        priority = (priority * 16 + run.high) << 32 | run.key & LOW_BITS
        if priority > best_priority:
            best_priority, best = priority, source << 8 | target << 4 | length
    return best


@subroutine
def next_filling_move(memory: Memory, row: Row) -> int:
    """The move that `finish_line` makes next, if any."""
    size = empty = 0
    for place in range(COLUMNS):
        column = memory.columns[row[place]]
        if column.size > 0 and column.low == FACE_DOWN:
            return NO_MOVE
        size += column.size
        empty += row[place] == EMPTY
    return _filling_move(memory, row) if empty and size >= COLUMNS else NO_MOVE


@subroutine
def finish_line(memory: Memory, index: int) -> tuple[int, int, int, int]:
    """Put a position in the spare row, with its empty columns filled if a deal comes next.

    Returns the whole line's first move and cost, the cards on the table and those to be turned.
    """
    node, row = memory.nodes[index], memory.spare_row
    copy_row(node.row, row)
    first, cost = int(node.first), int(node.cost)
    while True:
        size = empty = turning = 0
        for place in range(COLUMNS):
            column = memory.columns[row[place]]
            size += column.size
            empty += column.size == 0
            turning += column.size > 0 and column.low == FACE_DOWN
        if turning or not empty or size < COLUMNS or not memory.deals_left:
            return int(first), int(cost), size, turning
        code = _filling_move(memory, row)
        make_move(memory, row, code)
        first = code if first == NO_MOVE else first
        cost += _MOVE_COST


@subroutine
def _consider(memory: Memory, weights: Weights, index: int) -> None:
    """Keep a position if it is the best goal yet."""
    node, row = memory.nodes[index], memory.spare_row
    first, cost, size, turning = finish_line(memory, index)
    if memory.ruled_out >> (COLUMNS if first == NO_MOVE else first >> 8) & 1:
        return
    if turning or memory.deals_left:
        goal, value = TURN if turning else DEAL, value_of(memory, weights, row)
        if memory.blur:
            key = 0
            for place in range(COLUMNS):
                key += memory.columns[row[place]].key
            value += scramble(key) % memory.blur
    elif size == 0:
        goal, value = WIN, _CERTAIN
    elif size < memory.start_size:
        goal, value = COLLECT, -_CERTAIN - node.untidiness * ONE
    else:
        return

    worth = value - cost * _PRICE
    if memory.goal == NO_GOAL or worth > memory.worth:
        memory.goal, memory.goal_value, memory.worth = goal, value, worth
        memory.goal_first, memory.goal_node = first, index


@subroutine
def _start(memory: Memory, cards: Any, budget: int) -> None:
    clear(memory, budget)
    row = memory.spare_row
    load_table(memory, cards, row)
    key = untidiness = memory.start_size = 0
    for place in range(COLUMNS):
        column = memory.columns[row[place]]
        key += column.key
        untidiness += column.untidiness
        memory.start_size += column.size
    index = find(memory, key, _START, NO_MOVE)
    node = memory.nodes[index]
    node.cost, node.first, node.untidiness = 0, NO_MOVE, untidiness
    copy_row(row, node.row)
    node.built = True
    enqueue(memory, index)
    memory.goal = NO_GOAL


@kernel
def search(memories: Any, weights: Weights, cards: Any, budget: int) -> None:
    """Leave in the memory the best goal found among about `budget` positions."""
    memory = memories[0]
    _start(memory, cards, budget)
    while memory.queue_length and memory.node_count < budget and memory.goal != WIN:
        if memory.column_count > MOST_COLUMNS:
            break
        index = dequeue(memory)
        node = memory.nodes[index]
        if not node.built:
            copy_row(memory.nodes[node.parent].row, node.row)
            make_move(memory, node.row, int(node.move))
            node.built = True
        _consider(memory, weights, index)
        _expand(memory, index)
