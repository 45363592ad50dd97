"""Everything a search reads and writes, as one record that the kernels pass by reference."""

from typing import Any, TypeAlias

import numpy as np

Memory: TypeAlias = Any
Row: TypeAlias = Any
"""A position: the indices of its ten columns."""

COLUMNS = 10
ACE, KING = 1, 13
EMPTY = 0
"""The index of the empty column."""

UNITS = 64
"""The width of the value network."""
MOST_FEATURES = 1024
LARGEST_BUDGET = 60_000
MOST_COLUMNS = 16_000
"""Positions share their columns, so a search meets far fewer columns than positions."""
COLUMN_BUCKETS = 1 << 15
# The limits are checked between positions, and no position adds this many nodes or columns.
_NODES = LARGEST_BUDGET + 256
_COLUMN_RECORDS = MOST_COLUMNS + 256

_COLUMN = np.dtype(
    [
        ("key", np.int64),
        ("untidiness", np.int64),
        ("under", np.int64),  # this column without its top run
        ("suit", np.int64),  # of the top run, which goes from rank `high` down to `low`
        ("high", np.int64),
        ("low", np.int64),
        ("bucket", np.int32),
        ("size", np.int8),
        ("down", np.int8),
        ("runs", np.int8),
        # The rest is filled in when the column is first valued.
        ("summed", np.bool_),
        ("sequences", np.int8),  # stretches that descend by one, in any suits
        ("top_head", np.int8),  # the highest rank of the top sequence
        ("top_runs", np.int8),  # how many runs the top sequence has
        ("cards", np.int64),  # a bit for each face-up card
        ("near_cards", np.int64),  # the same for the top sequence
    ],
    align=True,
)
_NODE = np.dtype(
    [
        ("key", np.int64),
        ("cost", np.int32),  # of the moves in the cheapest known line from the start
        ("first", np.int32),  # that line's first move
        ("slot", np.int32),  # where it waits in the queue
        ("untidiness", np.int32),
        ("parent", np.int32),  # with `move`, builds the row when it is first needed
        ("move", np.int16),
        ("via", np.int32),  # with `via_move`, the last step of the cheapest known line
        ("via_move", np.int16),
        ("built", np.bool_),
        ("row", np.int32, (COLUMNS,)),
    ],
    align=True,
)
_MEMORY = np.dtype(
    [
        # The question
        ("suits", np.int64),
        ("deals_left", np.int64),
        ("face_up", np.int64, (16,)),  # cards of each rank; rank zero counts the face-down ones
        ("unseen", np.int64, (16,)),
        ("unseen_among", np.int8, (2, 128)),  # by a set of low ranks, and of high ones
        ("unmatched", np.int64),  # face-up cards that outnumber their face-up parents
        ("start_size", np.int64),  # cards on the table
        ("every_move", np.bool_),  # also split runs for no plain gain
        ("ruled_out", np.int64),  # a bit for each column not to move from first, then the deal
        ("blur", np.int64),  # how much noise to add to values, for a weaker player
        # The best goal so far
        ("worth", np.int64),
        ("goal", np.int64),
        ("goal_value", np.int64),
        ("goal_first", np.int64),
        ("goal_node", np.int64),
        # The search
        ("column_count", np.int64),
        ("columns", _COLUMN, (_COLUMN_RECORDS,)),
        ("column_buckets", np.int16, (COLUMN_BUCKETS,)),
        ("node_count", np.int64),
        ("nodes", _NODE, (_NODES,)),
        ("bucket_mask", np.int64),
        ("buckets", np.int32, (1 << (2 * _NODES).bit_length(),)),
        ("queue_length", np.int64),
        ("queue_order", np.int64, (_NODES,)),
        ("queue_node", np.int32, (_NODES,)),
        ("showing", np.int64, (16,)),  # for each rank, a bit for each column with it on top
        ("is_turning", np.bool_),  # that position has a face-down card uncovered
        ("spare_row", np.int32, (COLUMNS,)),
        # The network
        ("feature_count", np.int64),
        ("features", np.int16, (MOST_FEATURES,)),
        ("column_sums", np.int32, (_COLUMN_RECORDS, UNITS)),
        ("table_sums", np.int32, (UNITS,)),
    ],
    align=True,
)


def new_memory() -> Any:
    """An array of one record, which is how Python hands a record to a kernel."""
    return np.zeros(1, _MEMORY)
