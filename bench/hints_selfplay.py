"""Compiled self-play and learning steps for `hints_train.py`."""

import numpy as np

from spider_solitaire.solver.jit import kernel, subroutine
from spider_solitaire.solver.planner.columns import END_OF_COLUMN, FACE_DOWN, lay
from spider_solitaire.solver.planner.features import note_column, note_table
from spider_solitaire.solver.planner.memory import COLUMNS, EMPTY, KING
from spider_solitaire.solver.planner.play_outs import write_table
from spider_solitaire.solver.planner.search import COLLECT, DEAL, NO_GOAL, WIN, finish_line, search

MOST_DECISIONS = 64
"""A game has at most 44 turned cards, 5 deals and 8 sets."""
SAMPLE_WIDTH = 256
"""A sample is its number of features, then the features. Only hopeless tables lose some."""
_ZERO = np.float32(0)


@subroutine
def _write_sample(memory, row, sample):
    memory.feature_count = 0
    for place in range(COLUMNS):
        note_column(memory, np.int64(row[place]))
    note_table(memory, row)
    sample[0] = count = min(memory.feature_count, SAMPLE_WIDTH - 1)
    for index in range(count):
        sample[1 + index] = memory.features[memory.feature_count - count + index]


@subroutine
def _show_cards(memory, row, pack, drawn, dealing):
    """Deal if asked, and turn what is uncovered. An unseen card gets its value only now."""
    for place in range(COLUMNS):
        column = np.int64(row[place])
        if dealing:
            column = lay(memory, column, pack[drawn] >> 4, pack[drawn] & 15, pack[drawn] & 15)
            drawn += 1
        if column != EMPTY and memory.columns[column].low == FACE_DOWN:
            under = memory.columns[column].under
            column = lay(memory, under, pack[drawn] >> 4, pack[drawn] & 15, pack[drawn] & 15)
            drawn += 1
        row[place] = column
    memory.deals_left -= dealing
    return drawn


@kernel
def play_game(memories, weights, pack, budget, samples):
    """Play each chosen line to its end, recording where it ends.

    Returns the number of samples, whether the game was won, and the share of it that was done.
    """
    memory = memories[0]
    memory.deals_left = 5
    cards = np.zeros(8 * KING + COLUMNS, np.uint8)
    end = 0
    for place in range(COLUMNS):
        end += 7 if place < 4 else 6
        cards[end - 2], cards[end - 1] = pack[place], END_OF_COLUMN
    drawn, count = np.int64(COLUMNS), 0
    while True:
        search(memories, weights, cards, budget)
        if memory.goal == NO_GOAL and memory.queue_length:
            search(memories, weights, cards, 8 * budget)
        if memory.goal == NO_GOAL or memory.goal == WIN:
            done = drawn + 8 * KING - memory.start_size
            return count, memory.goal == WIN, (done - 60) / (16 * KING - 60)
        finish_line(memory, memory.goal_node)
        row = memory.spare_row
        if memory.goal != COLLECT:
            _write_sample(memory, row, samples[count])
            count += 1
        drawn = _show_cards(memory, row, pack, drawn, memory.goal == DEAL)
        write_table(memory, row, cards)


@subroutine
def _forward(weights, sample, sums):
    count = sample[0]
    for unit in range(len(sums)):
        sums[unit] = 0
    for index in range(1, count - 1):
        feature = np.uint64(sample[index])
        for unit in range(len(sums)):
            sums[unit] += weights[feature, unit]
    total = sums[0]
    for unit in range(1, len(sums)):
        output = weights[sample[count - 1], unit] + weights[sample[count], unit]
        total += max(sums[unit], _ZERO) * output
    return 1 / (1 + np.exp(-total))


@kernel
def set_targets(weights, samples, outcomes, targets, trace):
    """TD(lambda) returns. A game's last sample has its outcome; the others have -1."""
    sums = np.empty(weights.shape[1], np.float32)
    ahead = 0.0
    for index in range(len(samples) - 1, -1, -1):
        targets[index] = outcomes[index] if outcomes[index] >= 0 else ahead
        estimate = _forward(weights, samples[index], sums)
        ahead = trace * targets[index] + (1 - trace) * estimate


@kernel
def add_gradient(weights, samples, targets, batch, gradient):
    """Add the gradient of the cross-entropy over a batch."""
    sums = np.empty(weights.shape[1], np.float32)
    slopes = np.empty_like(sums)
    for chosen in batch:
        sample = samples[chosen]
        count = sample[0]
        error = np.float32(_forward(weights, sample, sums) - targets[chosen])
        by_stage, by_suits = sample[count - 1], sample[count]
        slopes[0] = error
        for unit in range(1, len(sums)):
            output = weights[by_stage, unit] + weights[by_suits, unit]
            slopes[unit] = error * output * (sums[unit] > 0)
            gradient[by_stage, unit] += error * max(sums[unit], _ZERO)
            gradient[by_suits, unit] += error * max(sums[unit], _ZERO)
        for index in range(1, count - 1):
            feature = np.uint64(sample[index])
            for unit in range(len(sums)):
                gradient[feature, unit] += slopes[unit]
