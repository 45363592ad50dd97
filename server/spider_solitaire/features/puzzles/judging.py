"""Judges an attempt by the rules. Nothing here compares it with the stored solution."""

from collections.abc import Sequence

from ...protocol.errors import Refusal
from ...rules import IllegalMove, Move
from ...rules.puzzles import is_goal_met, play_face_up
from .collection import Entry


def solves(entry: Entry, moves: Sequence[Move]) -> bool:
    """Refuses an attempt that is too long, or has a move that the rules do not allow."""
    if len(moves) > (most := len(entry.solution)):
        raise Refusal(
            "invalid", f"moves: this puzzle allows {most} moves, and you sent {len(moves)}."
        )
    start = table = entry.table
    for index, move in enumerate(moves):
        try:
            table = play_face_up(table, move)
        except IllegalMove as fault:
            refusal = Refusal(fault.code, f"Move {index + 1}: {fault.detail}")
            refusal.index = index
            raise refusal from None
    return is_goal_met(entry.kind, start, table)
