"""A bounded search of the face-up cards for a way to turn a card or collect a set."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from .cards import RANK_OF, Card, run_length
from .lines import can_be_played_back
from .moves import Move, finishes_set, is_won
from .position import Position, Table

_FaceUp: TypeAlias = tuple[tuple[Card, ...], ...]
_Move: TypeAlias = tuple[int, int, int]  # a plain tuple is made much faster than a `Move`

# Every late move pays for this search, so it gives up after about a millisecond.
_STUCK_BUDGET = 60


class Outlook(NamedTuple):
    """What a search for progress found."""

    line: tuple[Move, ...]  # a shortest way to progress; empty if none was found
    exhausted: bool = False  # no way exists at all


def is_stuck(table: Table) -> bool:
    """The same as `find_progress(table, _STUCK_BUDGET).exhausted`, but it gives up sooner."""
    if table.deals_left or is_won(table):
        return False
    covers, start = _face_up(table)
    untried, seen = [start], {start}
    while untried:
        for _, after in _moves(untried.pop(), covers):
            if after is None:
                return False
            if after not in seen:
                if len(seen) == _STUCK_BUDGET:
                    return False
                seen.add(after)
                untried.append(after)
    return True


def search_tries(before: Position | Table, move: Move) -> bool:
    """Whether a search makes this legal move. Of the empty columns it tries only the first."""
    columns = before.columns
    return bool(columns[move.target].up) or all(column.up for column in columns[: move.target])


def search_takes_back(before: Position | Table, after: Position | Table, move: Move) -> bool:
    """Whether a search from `after` can play the move straight back."""
    back = Move(move.target, move.source, move.count)
    return can_be_played_back(before, move) and search_tries(after, back)


def find_progress(table: Table, budget: int) -> Outlook:
    """Search breadth first, trying the moves of at most `budget` positions.

    A depth is searched whole or not at all. So after the first move of a line, the same budget
    finds a shorter one, and following these lines cannot loop.
    """
    covers, start = _face_up(table)
    lines: dict[_FaceUp, tuple[Move, ...]] = {start: ()}
    frontier = [start]
    while frontier:
        budget -= len(frontier)
        if budget < 0:
            return Outlook(())
        following = []
        for columns in frontier:
            for move, after in _moves(columns, covers):
                if after is None:
                    return Outlook((*lines[columns], Move(*move)))
                if after not in lines:
                    lines[after] = (*lines[columns], Move(*move))
                    following.append(after)
        frontier = following
    return Outlook((), exhausted=True)


def _face_up(table: Table) -> tuple[list[bool], _FaceUp]:
    """Which columns cover a card, and what each shows."""
    return [down > 0 for down, _ in table.columns], tuple([up for _, up in table.columns])


def _moves(columns: _FaceUp, covers: list[bool]) -> Iterator[tuple[_Move, _FaceUp | None]]:
    """Each move with what it leads to, or with None if it turns a card or collects a set."""
    for source, target, count in _legal(columns):
        left, built = columns[source][:-count], columns[target] + columns[source][-count:]
        if (covers[source] and not left) or finishes_set(built):
            yield (source, target, count), None
        else:
            changed = list(columns)
            changed[source], changed[target] = left, built
            yield (source, target, count), tuple(changed)


def _legal(columns: _FaceUp) -> Iterator[_Move]:
    """Every legal move, but only to the first empty column: the others are no different."""
    tops = [(index, RANK_OF[up[-1]]) for index, up in enumerate(columns) if up]
    runs = list(map(run_length, columns))
    for source, rank in tops:
        highest = rank + runs[source]
        for target, parent_rank in tops:
            if rank < parent_rank <= highest:
                yield source, target, parent_rank - rank
    if () in columns:
        empty = columns.index(())
        for source, _ in tops:
            for count in range(runs[source], 0, -1):
                yield source, empty, count
