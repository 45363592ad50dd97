"""The rules of a puzzle: no deal, and a card that is uncovered stays face down."""

from typing import Literal, TypeAlias

from .lines import before_turning, column_to_turn
from .moves import IllegalMove, Move, check_move
from .position import Table

GoalKind: TypeAlias = Literal["turn", "empty", "set"]


def play_face_up(table: Table, move: Move) -> Table:
    """The table after a move, with whatever it uncovers still face down."""
    check_move(table, move)
    down, up = table.columns[move.target]
    if down and not up:
        raise IllegalMove(
            "does_not_fit",
            f"Column {move.target + 1} ends in a face-down card. In a puzzle it stays face down, "
            "so nothing goes on it.",
        )
    return before_turning(table, move)


def is_goal_met(kind: GoalKind, start: Table, table: Table) -> bool:
    if kind == "set":
        return len(table.home) > len(start.home)
    if kind == "empty":
        return _empty_columns(table) > _empty_columns(start)
    return column_to_turn(table) is not None


def _empty_columns(table: Table) -> int:
    return sum(not (down or up) for down, up in table.columns)
