"""Reads the whole line to a search's goal out of its memory."""

from typing import Any

import numpy as np

from spider_solitaire.solver.jit import kernel, subroutine

from .memory import COLUMNS, Memory, Row
from .search import NO_MOVE, copy_row, make_move, next_filling_move

LONGEST_LINE = 256


@subroutine
def _place_of(row: Row, column: int, likely: int, other_than: int) -> int:
    if row[likely] == column and likely != other_than:
        return likely
    for place in range(COLUMNS):
        if row[place] == column and place != other_than:
            return place
    return likely


@subroutine
def _same_move(node_row: Row, row: Row, code: int) -> int:
    """A node keeps its columns in the order of the line that first reached it, not the cheapest."""
    source = _place_of(row, node_row[code >> 8], code >> 8, -1)
    target = _place_of(row, node_row[code >> 4 & 15], code >> 4 & 15, source)
    return source << 8 | target << 4 | code & 15


@subroutine
def _write_line(memory: Memory, line: Any) -> int:
    length, index = 0, int(memory.goal_node)
    while index:
        if length == LONGEST_LINE - COLUMNS:
            return 0
        line[length] = index
        length, index = length + 1, int(memory.nodes[index].via)
    for at in range(length // 2):
        line[at], line[length - 1 - at] = line[length - 1 - at], line[at]

    row = memory.spare_row
    copy_row(memory.nodes[0].row, row)
    for at in range(length):
        node = memory.nodes[line[at]]
        line[at] = _same_move(memory.nodes[node.via].row, row, int(node.via_move))
        make_move(memory, row, line[at])
    # Filling the empty columns for a deal may turn a card, and then that is the goal.
    while memory.deals_left:
        code = next_filling_move(memory, row)
        if code == NO_MOVE:
            break
        make_move(memory, row, code)
        line[length] = code
        length += 1
    return length


@kernel
def goal_line(memories: Any) -> Any:
    """The moves to the goal of the last search. None of them, if they are too many to hold."""
    line = np.empty(LONGEST_LINE, np.int64)
    return line[: _write_line(memories[0], line)]
