"""The simple hint: instant advice from the visible cards, for when no planner is ready.

It needs no memory to avoid loops. While a way to turn a card or collect a set is in sight, each
hint shortens that way. Otherwise each fills an empty column or tidies the table for good.
"""

from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from .cards import RUN_PARENT, fits
from .moves import DEAL, Move, Step, can_deal, finishes_set, legal_moves
from .position import Table
from .progress import find_progress

Reason: TypeAlias = Literal[
    "turns_card",
    "collects_set",
    "empties_column",
    "joins_run",
    "builds",
    "prepares",
    "fills_column",
    "deal",
]
Level: TypeAlias = Literal["easy", "medium", "hard"]  # how well a computer racer plays

MAX_HINTS = 5
_SEARCH_BUDGET = 250


class Hint(NamedTuple):
    """A suggested step, and what it gains."""

    step: Step
    reason: Reason


def simple_hints(table: Table) -> list[Hint]:
    """Best first. Empty only when no deal remains and no way forward was found."""
    moves = sorted(legal_moves(table), key=lambda move: _tidiness(table, move), reverse=True)
    hints = [Hint(move, reason) for move in moves if (reason := _progress_by(table, move))]
    if not hints and (line := find_progress(table, _SEARCH_BUDGET).line):
        hints.append(Hint(line[0], "prepares"))
    hints += [Hint(move, reason) for move in moves if (reason := _tidying_by(table, move))]
    if can_deal(table):
        hints.append(Hint(DEAL, "deal"))
    elif table.deals_left:
        hints += [Hint(move, "fills_column") for move in moves if _fills_column(table, move)]

    one_per_column: dict[int | None, Hint] = {}
    for hint in hints:
        one_per_column.setdefault(hint.step.source if isinstance(hint.step, Move) else None, hint)
    return list(one_per_column.values())[:MAX_HINTS]


def _progress_by(table: Table, move: Move) -> Reason | None:
    source, target = table.columns[move.source], table.columns[move.target]
    if finishes_set(target.up + source.up[-move.count :]):
        return "collects_set"
    return "turns_card" if source.down and move.count == len(source.up) else None


def _tidying_by(table: Table, move: Move) -> Reason | None:
    joined, _, _ = gain = _tidiness(table, move)
    if gain <= (0, 0, 0):
        return None
    if _empties_column(table, move):
        # With a deal to come, the next hint would only fill the column again.
        return None if table.deals_left else "empties_column"
    return "joins_run" if joined > 0 else "builds"


def _tidiness(table: Table, move: Move) -> tuple[int, int, int]:
    """What a move gains: links in runs, then links of any suit, then longer runs."""
    source, target = table.columns[move.source].up, table.columns[move.target].up
    card, left = source[-move.count], source[: -move.count]

    def links(parents: tuple[str, ...]) -> tuple[int, int, int]:
        joined = 0
        for child, parent in pairwise((card, *reversed(parents))):
            if RUN_PARENT[child] != parent:
                break
            joined += 1
        return min(joined, 1), int(bool(parents) and fits(card, parents[-1])), joined

    before, after = links(left), links(target)
    return after[0] - before[0], after[1] - before[1], after[2] - before[2]


def _empties_column(table: Table, move: Move) -> bool:
    source = table.columns[move.source]
    return not source.down and move.count == len(source.up)


def _fills_column(table: Table, move: Move) -> bool:
    return not table.columns[move.target].up and not _empties_column(table, move)
