"""The shipped puzzles, a plain search that checks them, and simulated people who solve them."""

import heapq
import random
from functools import cache
from itertools import count

from spider_solitaire.features.puzzles.collection import read_entries
from spider_solitaire.protocol.commands import command_json
from spider_solitaire.rules import Move

shipped = cache(read_entries)

# How many tables each simulated person looks at before giving up.
STRENGTHS = {"weak": 6, "fair": 30, "strong": 150}
_RUNS = {
    suit: "".join(chr(base + rank) for rank in range(13, 0, -1))
    for suit, base in zip("SHDC", (64, 96, 128, 160), strict=True)
}
_HIDDEN = "\x10"


def entry_with(kind, moves, suits=1):
    return next(
        each
        for each in shipped().values()
        if (each.kind, len(each.solution), each.suits) == (kind, moves, suits)
    )


def commands(moves):
    return [command_json(move) for move in moves]


def _columns(entry):
    """A column is a string with one character for each card, whose lowest five bits are its rank.

    This and the searches below share no code with the rules.
    """
    return tuple(
        _HIDDEN * bool(down)
        + "".join(_RUNS[suit]["KQJT98765432A".index(rank)] for rank, suit in up)
        for down, up in entry.table.columns
    )


def _successors(columns, kind, empty_at_first):
    """Each legal move, with the table after it, or with None if it reaches the goal."""
    takers = {}
    for target, column in enumerate(columns):
        takers.setdefault(ord(column[-1]) % 32 - 1 if column else None, []).append(target)
    empty = takers.get(None, [])[:1]
    for source, column in enumerate(columns):
        for size in range(1, len(column) + 1):
            run = column[-size:]
            if run[0] == _HIDDEN or (size > 1 and ord(run[0]) != ord(run[1]) + 1):
                break
            for target in takers.get(ord(run[0]) % 32, []) + empty:
                after = list(columns)
                after[source], after[target] = column[:-size], columns[target] + run
                if collects := after[target][-13:] in _RUNS.values():
                    after[target] = after[target][:-13]
                if kind == "empty":
                    is_met = after.count("") > empty_at_first
                else:
                    is_met = collects if kind == "set" else _HIDDEN in after
                yield Move(source, target, size), None if is_met else tuple(after)


def fewest_moves(entry, most_tables):
    """By trying every move, breadth first. None if that takes more tables than allowed."""
    start = _columns(entry)
    seen, frontier = {tuple(sorted(start))}, [start]
    for moves in count(1):
        assert frontier, "the goal cannot be reached"
        following = []
        for columns in frontier:
            for _, after in _successors(columns, entry.kind, start.count("")):
                if after is None:
                    return moves
                if (key := tuple(sorted(after))) not in seen:
                    seen.add(key)
                    following.append(after)
            if len(seen) > most_tables:
                return None
        frontier = following
    return None


def _untidiness(columns, kind):
    """How far the goal looks: runs to clear from the best column, or runs on the whole table."""
    runs = [
        sum(ord(a) != ord(b) + 1 for a, b in zip(_HIDDEN + c, c, strict=False)) for c in columns
    ]
    if kind == "set":
        return sum(runs)
    suitable = (
        n for n, c in zip(runs, columns, strict=True) if c and (c[0] == _HIDDEN) == (kind == "turn")
    )
    return min(suitable, default=9)


def attempt_of(entry, strength, chance: random.Random):
    """The line that a person finds, who looks at promising tables first. Empty if they give up."""
    start, most = _columns(entry), len(entry.solution)
    waiting, seen = [(0.0, start, ())], {(0, start)}
    for _ in range(STRENGTHS[strength]):
        if not waiting:
            break
        _, columns, line = heapq.heappop(waiting)
        for move, after in _successors(columns, entry.kind, start.count("")):
            if after is None:
                return [*line, move]
            if len(line) + 1 < most and (key := (len(line) + 1, after)) not in seen:
                seen.add(key)
                promise = len(line) + _untidiness(after, entry.kind) + chance.random()
                heapq.heappush(waiting, (promise, after, (*line, move)))
    return []
