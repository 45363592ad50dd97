"""The search that proves losses: every legal step from every reachable position, breadth first."""

from typing import NamedTuple

import numpy as np

from spider_solitaire.solver.board import (
    COLUMNS,
    Board,
    Records,
    can_deal,
    deal,
    is_won,
    move,
    remember,
)
from spider_solitaire.solver.jit import kernel
from spider_solitaire.solver.moves import EVERY, list_moves

RUNNING, WON, OUT_OF_ROOM, EXHAUSTED = range(4)

PROGRESS = np.dtype([(name, np.int64) for name in ("expanded", "visited", "winning_step")])


class Sweep(NamedTuple):
    """The working memory of an exhaustive search."""

    queue: Records  # a ring of the positions that wait to be expanded
    seen: Records
    moves: Records
    targets: Records
    progress: Records  # one record


@kernel
def advance(board: Board, sweep: Sweep, until: int) -> int:
    """Search on until `until` positions have been visited, or the search has an outcome."""
    progress, used, ring = sweep.progress[0], board.used[0], len(sweep.queue)
    while progress.visited < until:
        if progress.expanded == progress.visited:
            return EXHAUSTED
        parent = sweep.queue[progress.expanded % ring]
        count = list_moves(board, parent, EVERY, sweep.targets, sweep.moves, 0)
        for slot in range(count + can_deal(parent)):
            columns_used, steps_used = used.columns, used.steps
            if (
                progress.visited - progress.expanded == ring
                or columns_used + COLUMNS > len(board.columns)
                or steps_used == len(board.steps)
            ):
                return OUT_OF_ROOM
            sweep.queue[progress.visited % ring] = parent
            position = sweep.queue[progress.visited % ring]
            if slot == count:
                deal(board, position)
            else:
                step = sweep.moves[slot]
                move(board, position, step.source, step.target, step.count)
            if is_won(position):
                progress.winning_step = position.step
                return WON
            if remember(board, position, sweep.seen):
                progress.visited += 1
            else:
                used.columns, used.steps = columns_used, steps_used
        progress.expanded += 1
    return RUNNING
