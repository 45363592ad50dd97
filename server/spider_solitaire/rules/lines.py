"""Lines of play on the visible cards, and what they achieve."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from .cards import SET_SIZE, fits, run_length
from .moves import Move, Step, finishes_set, is_won
from .position import Position, Table, VisibleColumn

Line: TypeAlias = tuple[Step, ...]
PurposeKind: TypeAlias = Literal[
    "wins",
    "collects_set",
    "empties_column",
    "turns_card",
    "joins_run",
    "fills_column",
    "builds",
    "deal",
]


class Purpose(NamedTuple):
    """What a line achieves."""

    kind: PurposeKind
    moves: int  # a deal that ends the line is not counted
    column: int | None = None
    cards: int | None = None  # in the joined run


def before_turning(table: Table, move: Move) -> Table:
    """The table after a legal move, with whatever it uncovers still face down."""
    columns, home = list(table.columns), table.home
    source, target = columns[move.source], columns[move.target]
    built = target.up + source.up[-move.count :]
    if finishes_set(built):
        built, home = built[:-SET_SIZE], (*home, built[-1][1])
    columns[move.source] = VisibleColumn(source.down, source.up[: -move.count])
    columns[move.target] = VisibleColumn(target.down, built)
    return Table(table.suits, tuple(columns), table.deals_left, home)


def column_to_turn(table: Table) -> int | None:
    """For a table from `before_turning`."""
    return next((place for place, (down, up) in enumerate(table.columns) if down and not up), None)


def can_be_played_back(table: Position | Table, move: Move) -> bool:
    """Whether the same cards may return at once, so that the move gives nothing away."""
    down, up = table.columns[move.source]
    left, moved = up[: -move.count], up[-move.count :]
    if finishes_set(table.columns[move.target].up + moved):
        return False
    return fits(moved[0], left[-1]) if left else not down


def line_end(table: Table, line: Sequence[Step]) -> Table:
    """The table at the end of a line, before its last step shows any card."""
    for step in line:
        if isinstance(step, Move):
            table = before_turning(table, step)
    return table


def purpose_of(table: Table, line: Sequence[Step]) -> Purpose:
    """The greatest thing that a line achieves. Only its last step may show cards."""
    moves, end = [step for step in line if isinstance(step, Move)], line_end(table, line)
    count = len(moves)
    if not moves:
        return Purpose("deal", 0)
    if len(end.home) > len(table.home):
        return Purpose("wins" if is_won(end) else "collects_set", count)
    was_empty, is_empty = _empty_columns(table), _empty_columns(end)
    if len(is_empty) > len(was_empty):
        return Purpose("empties_column", count, min(is_empty - was_empty))
    if (turning := column_to_turn(end)) is not None:
        return Purpose("turns_card", count, turning)
    if joined := _longest_join(table, moves):
        return Purpose("joins_run", count, cards=joined)
    if filled := was_empty - is_empty:
        return Purpose("fills_column", count, min(filled))
    return Purpose("builds", count, moves[-1].target)


def _empty_columns(table: Table) -> set[int]:
    return {place for place, (down, up) in enumerate(table.columns) if not (down or up)}


def _longest_join(table: Table, moves: Sequence[Move]) -> int:
    """The longest run at the end of the moves that was not there before them, or 0."""
    before, after = _runs(table), _runs(line_end(table, moves))
    return max((len(run) for run in after if not any(run in old for old in before)), default=0) // 2


def _runs(table: Table) -> list[str]:
    """Each as its cards' two-letter codes, joined."""
    runs = []
    for _, up in table.columns:
        while length := run_length(up):
            runs.append("".join(up[-length:]))
            up = up[:-length]
    return runs
