"""The search that finds wins: one beam search for each stage between deals.

A level extends the last level's positions by one move and keeps the best that are new. When the
levels stop improving, every position of the stage is scored as it would stand after a deal, and
the best of those begin the next stage. Failing to find a win proves nothing.

Left to its scores, a beam fills up with reshuffles of one idea. So positions are grouped into
niches by which cards they have turned, how many columns are empty and how many sets are home, and
a niche gets only a share of each level.
"""

from typing import Any, NamedTuple

import numpy as np

from spider_solitaire.solver.board import (
    COLUMNS,
    DEALT,
    EMPTY,
    Board,
    Record,
    Records,
    can_deal,
    cost_with,
    count_empty,
    deal,
    is_won,
    move,
    remember,
    run_length,
    scramble,
)
from spider_solitaire.solver.jit import kernel, subroutine
from spider_solitaire.solver.moves import MOST_MOVES, list_moves

RUNNING, WON, FAILED = range(3)

SCORE_RANGE = 4096
"""Scores further than this from a level's best sort as equals."""
NO_COST = 1 << 14
_MOST_WRITES = 64
"""More columns, or steps, than any one move of the beam writes."""

PROGRESS = np.dtype(
    [
        (name, np.int64)
        for name in (
            # How to search: see `Style`.
            "width",
            "move_kind",
            "patience",
            "last_patience",
            "move_cost",
            "room_bonus",
            "noise",
            "share",
            # How far the search has got.
            "random",
            "level_start",
            "level_end",
            "best_cost",  # in this stage
            "stale",  # positions kept since that cost was reached
            "visited",
            "winning_step",
        )
    ]
)


class Beam(NamedTuple):
    """The working memory of a beam search."""

    positions: Records  # this stage's, level after level
    seen: Records  # their hashes
    moves: Records  # the candidates for the next level
    ranked: Records  # copies of those, best first: reading in order spares the processor's cache
    buckets: Records
    niches: Records  # by a niche's hash, how many of it the new level holds
    targets: Records
    progress: Records  # one record


@subroutine
def _cost(board: Board, position: Record) -> int:
    cost = 0
    for index in range(COLUMNS):
        cost += board.columns[position.columns[index]].cost
    return cost


@subroutine
def _face_down(board: Board, position: Record) -> int:
    """Each column's count of face-down cards, in four bits apiece."""
    counts = 0
    for index in range(COLUMNS):
        counts += board.columns[position.columns[index]].down << 4 * index
    return counts


@subroutine
def _niche(face_down: int, empty: int, cards: int) -> Any:
    return scramble(np.uint64(face_down + (empty << 44) + (cards << 50))) >> np.uint64(40)


@subroutine
def _noise(progress: Record) -> int:
    progress.random += 1
    return int(
        np.int64(scramble(np.uint64(progress.random)) >> np.uint64(48)) * progress.noise >> 16
    )


@subroutine
def _list_next_moves(board: Board, beam: Beam) -> int:
    """Score each move from the last level by the two columns that it changes."""
    progress, end = beam.progress[0], 0
    for index in range(progress.level_start, progress.level_end):
        if end + MOST_MOVES > len(beam.moves):
            break
        position = beam.positions[index]
        cost, empty = _cost(board, position), count_empty(position)
        face_down = _face_down(board, position)
        if cost < progress.best_cost:
            progress.best_cost, progress.stale = cost, 0
        start = end
        end = list_moves(board, position, progress.move_kind, beam.targets, beam.moves, start)
        for slot in range(start, end):
            candidate = beam.moves[slot]
            run = board.columns[position.columns[candidate.source]]
            for _ in range(1, candidate.runs):
                run = board.columns[run.under]
            target = position.columns[candidate.target]
            score = cost - board.columns[target].cost
            score += cost_with(board, target, run.suit, run.low + candidate.count - 1, run.low)
            room, turned = empty - (target == EMPTY), 0
            if candidate.count == run_length(run):
                left = board.columns[run.under]
                score += left.cost - run.cost
                room += run.under == EMPTY
                turned = run.down - left.down
            if room:
                score -= progress.room_bonus
            score += progress.move_cost * (position.moves + 2 * candidate.runs - 1)
            candidate.position, candidate.score = index, score + _noise(progress)
            still_down = face_down - (turned << 4 * candidate.source)
            candidate.niche = _niche(still_down, room, position.cards)
    return end


@subroutine
def _fill_before_deal(board: Board, position: Record, target: int) -> None:
    """Move to an empty column whatever the coming deal makes cheapest."""
    row = board.stock[position.deals - 1]
    best_change, best_source, best_count = NO_COST, 0, 0
    for source in range(COLUMNS):
        run = board.columns[position.columns[source]]
        length = run_length(run)
        if run.runs == 0 or (run.runs == 1 and length == 1):
            continue
        if run.runs == 1:
            count, change = 1, 0
        else:
            card, count = row[source], length
            change = cost_with(board, run.under, card.suit, card.rank, card.rank)
            change -= cost_with(board, position.columns[source], card.suit, card.rank, card.rank)
        change += board.link_cost[0, run.low + count - 1]
        if run.suit != row[target].suit or run.low != row[target].rank + 1:
            change += board.link_cost[run.low, row[target].rank] + board.depth_cost[1]
        if change < best_change:
            best_change, best_source, best_count = change, source, count
    move(board, position, best_source, target, best_count)


@subroutine
def _prepare_deal(board: Board, position: Record) -> None:
    for target in range(COLUMNS):
        if position.columns[target] == EMPTY and not can_deal(position):
            _fill_before_deal(board, position, target)


@subroutine
def _list_deals(board: Board, beam: Beam) -> int:
    """Score each position of the stage as it would stand after the next deal."""
    progress, used = beam.progress[0], board.used[0]
    columns_used, steps_used = used.columns, used.steps
    for index in range(progress.level_end):
        beam.positions[progress.level_end] = beam.positions[index]
        position = beam.positions[progress.level_end]
        _prepare_deal(board, position)
        score = progress.move_cost * position.moves + _noise(progress)
        for target in range(COLUMNS):
            card = board.stock[position.deals - 1, target]
            score += cost_with(board, position.columns[target], card.suit, card.rank, card.rank)
        candidate = beam.moves[index]
        candidate.niche = _niche(_face_down(board, position), 0, position.cards)
        candidate.position, candidate.score, candidate.source = index, score, DEALT
        used.columns, used.steps = columns_used, steps_used
    return int(progress.level_end)


@subroutine
def _sort_moves(beam: Beam, count: int) -> None:
    """A counting sort: the scores are small integers, close together."""
    lowest, highest = NO_COST, -NO_COST
    for slot in range(count):
        lowest, highest = min(lowest, beam.moves[slot].score), max(highest, beam.moves[slot].score)
    last = min(highest - lowest, SCORE_RANGE - 1)
    for bucket in range(last + 1):
        beam.buckets[bucket] = 0
    for slot in range(count):
        beam.buckets[min(beam.moves[slot].score - lowest, last)] += 1
    for bucket in range(last):
        beam.buckets[bucket + 1] += beam.buckets[bucket]
    for slot in range(count):
        bucket = min(beam.moves[slot].score - lowest, last)
        beam.buckets[bucket] -= 1
        beam.ranked[beam.buckets[bucket]] = beam.moves[slot]


@subroutine
def _move_sequence(board: Board, position: Record, candidate: Record, parking: Records) -> None:
    """Park the upper runs in empty columns, move the deepest, and bring them back onto it."""
    source, target, parked = candidate.source, candidate.target, 0
    for spare in range(COLUMNS):
        if parked == candidate.runs - 1:
            break
        if position.columns[spare] == EMPTY and spare != target:
            move(
                board, position, source, spare, run_length(board.columns[position.columns[source]])
            )
            parking[parked] = spare
            parked += 1
    move(board, position, source, target, candidate.count)
    for slot in range(parked - 1, -1, -1):
        spare = parking[slot]
        move(board, position, spare, target, run_length(board.columns[position.columns[spare]]))


@subroutine
def _follow(board: Board, beam: Beam, candidate: Record, slot: int) -> Record:
    beam.positions[slot] = beam.positions[candidate.position]
    position = beam.positions[slot]
    if candidate.source == DEALT:
        _prepare_deal(board, position)
        deal(board, position)
    else:
        _move_sequence(board, position, candidate, beam.targets)
    return position


@subroutine
def _keep_best(board: Board, beam: Beam, count: int) -> int:
    """Make the next level out of the best candidates that lead somewhere new.

    Those whose niche has had its share are put off, and get a larger share of any room left.
    """
    progress, used, share = beam.progress[0], board.used[0], beam.progress[0].share
    start = end = progress.level_end
    for slot in range(len(beam.niches)):
        beam.niches[slot] = 0
    while count:
        put_off = 0
        for rank in range(count):
            if end - start == progress.width:
                put_off = 0
                break
            candidate = beam.ranked[rank]
            niche = candidate.niche & (len(beam.niches) - 1)
            if beam.niches[niche] >= share:
                beam.ranked[put_off] = candidate
                put_off += 1
                continue
            columns_used, steps_used = used.columns, used.steps
            if min(len(board.columns) - columns_used, len(board.steps) - steps_used) < _MOST_WRITES:
                return FAILED
            position = _follow(board, beam, candidate, end)
            if is_won(position):
                progress.winning_step = position.step
                return WON
            if remember(board, position, beam.seen):
                beam.niches[niche] += 1
                end += 1
            else:
                used.columns, used.steps = columns_used, steps_used
        count, share = put_off, 4 * share
    progress.level_start, progress.level_end = start, end
    progress.stale += end - start
    progress.visited += end - start
    return RUNNING


@subroutine
def _drop_earlier_levels(beam: Beam) -> None:
    progress = beam.progress[0]
    size = progress.level_end - progress.level_start
    for index in range(size):
        beam.positions[index] = beam.positions[progress.level_start + index]
    progress.level_start, progress.level_end = 0, size


@kernel
def advance(board: Board, beam: Beam, until: int) -> int:
    """Search on until `until` positions have been visited, and return RUNNING, WON or FAILED."""
    progress = beam.progress[0]
    while progress.visited < until:
        last_stage = beam.positions[0].deals == 0
        patience = progress.last_patience if last_stage else progress.patience
        spent = progress.level_start == progress.level_end
        spent |= progress.stale > patience * progress.width
        full = progress.level_end + 2 * progress.width >= len(beam.positions)
        if spent and last_stage:
            return FAILED
        dealing = (spent or full) and not last_stage
        if dealing or full:
            for slot in range(len(beam.seen)):
                beam.seen[slot] = 0
        count = _list_deals(board, beam) if dealing else _list_next_moves(board, beam)
        _sort_moves(beam, count)
        outcome = _keep_best(board, beam, count)
        if outcome != RUNNING:
            return outcome
        if dealing or full:
            _drop_earlier_levels(beam)
        if dealing:
            progress.best_cost, progress.stale = NO_COST, 0
    return RUNNING
