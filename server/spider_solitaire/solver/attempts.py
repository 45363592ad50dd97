"""Running either kernel once: its arrays, and the slices between which a budget is checked."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from spider_solitaire.rules import Step
from spider_solitaire.solver import beam, exhaustive
from spider_solitaire.solver.board import COLUMN, MOST_CARDS, POSITION, STEP, Board
from spider_solitaire.solver.budget import Budget
from spider_solitaire.solver.layout import Layout, Weights, line_to, new_board, set_out
from spider_solitaire.solver.moves import MOST_MOVES, MOVE, SEQUENCES, new_targets

_SLICE = 10_000
"""Positions between two checks of the budget: a few milliseconds."""

# Array lengths for each unit of a beam's width.
_STAGE_POSITIONS, _COLUMNS, _STEPS = 48, 400, 340
_SEEN = 1.3 * _STAGE_POSITIONS
_SPARE_RECORDS = 8192
_BYTES_A_WIDTH = (
    _STAGE_POSITIONS * (POSITION.itemsize + 2 * MOVE.itemsize)
    + _COLUMNS * COLUMN.itemsize
    + _STEPS * STEP.itemsize
    + 2 * _SEEN * 8
    + 8 * 4
)
_BYTES_A_SWEPT_POSITION = POSITION.itemsize / 2 + 1.5 * COLUMN.itemsize + STEP.itemsize + 3 * 8


class Style(NamedTuple):
    """How a beam chooses. Costs are in the units of `Weights`."""

    weights: Weights = Weights()
    move_kind: int = SEQUENCES
    patience: int = 6  # levels without a better position before dealing
    last_patience: int = 13  # or, with the stock empty, before giving up
    move_cost: int = 0
    room_bonus: int = 0  # for having an empty column
    noise: int = 24
    niches: int = 32  # a niche's share of a level is one part in this many, or two places


class Attempt(NamedTuple):
    """The result of one search."""

    line: list[Step] | None  # a win
    visited: int
    exhausted: bool = False  # no win exists
    shortfall: int = 0  # of a failed beam: the lowest cost that it reached in its last stage


def widest_beam(budget: Budget) -> int:
    return int(budget.memory_mb * 2**20 / _BYTES_A_WIDTH)


def largest_sweep(budget: Budget) -> int:
    return int(budget.memory_mb * 2**20 / _BYTES_A_SWEPT_POSITION)


def run_beam(layout: Layout, style: Style, width: int, seed: int, budget: Budget) -> Attempt:
    """The same arguments always give the same result, unless the budget runs out."""
    stage = _STAGE_POSITIONS * width
    board = new_board(
        layout, style.weights, _COLUMNS * width + _SPARE_RECORDS, _STEPS * width + _SPARE_RECORDS
    )
    search = beam.Beam(
        positions=np.empty(stage, POSITION),
        seen=_hash_set(_SEEN * width),
        moves=np.empty(stage + MOST_MOVES, MOVE),
        ranked=np.empty(stage + MOST_MOVES, MOVE),
        buckets=np.empty(beam.SCORE_RANGE, np.int32),
        niches=np.empty(1 << (4 * width).bit_length(), np.int32),
        targets=new_targets(),
        progress=np.zeros(1, beam.PROGRESS),
    )
    progress = search.progress[0]
    for name in ("move_kind", "patience", "last_patience", "move_cost", "room_bonus", "noise"):
        progress[name] = getattr(style, name)
    progress["share"] = max(2, width // style.niches)
    progress["width"], progress["random"] = width, seed << 32
    progress["level_end"], progress["best_cost"] = 1, beam.NO_COST
    set_out(board, layout.cards, layout.deals, style.weights.face_down, *search[:2])
    if _run(beam.advance, board, search, budget) == beam.WON:
        return Attempt(line_to(board, progress["winning_step"]), int(progress["visited"]))
    return Attempt(None, int(progress["visited"]), shortfall=int(progress["best_cost"]))


def run_sweep(layout: Layout, positions: int, budget: Budget) -> Attempt:
    """Try every legal step, in room for about `positions` positions. A win found is a shortest."""
    board = new_board(layout, Weights(), positions * 3 // 2 + 2 * MOST_CARDS, positions)
    search = exhaustive.Sweep(
        queue=np.empty(positions // 2 + 2, POSITION),
        seen=_hash_set(1.5 * positions + 2),
        moves=np.empty(MOST_MOVES, MOVE),
        targets=new_targets(),
        progress=np.zeros(1, exhaustive.PROGRESS),
    )
    progress = search.progress[0]
    progress["visited"] = 1
    set_out(board, layout.cards, layout.deals, 0, search.queue, search.seen)
    outcome = _run(exhaustive.advance, board, search, budget)
    line = line_to(board, progress["winning_step"]) if outcome == exhaustive.WON else None
    return Attempt(line, int(progress["visited"]), outcome == exhaustive.EXHAUSTED)


def _hash_set(slots: float) -> Any:
    return np.zeros(1 << int(slots).bit_length(), np.uint64)


def _run(
    advance: Callable[[Board, Any, int], int], board: Board, search: Any, budget: Budget
) -> int:
    outcome = beam.RUNNING
    while outcome == beam.RUNNING:
        budget.check()
        outcome = advance(board, search, int(search.progress[0]["visited"]) + _SLICE)
    return outcome
