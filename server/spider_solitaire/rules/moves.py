"""Moves and deals: when they are legal, and what they do to a position."""

from bisect import bisect
from collections.abc import Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

from .cards import (
    RANK_OF,
    RUN_PARENT,
    SET_SIZE,
    SETS_TO_WIN,
    Card,
    Suit,
    card_name,
    fits,
    run_length,
)
from .position import COLUMN_COUNT, Column, Position, Table, VisibleColumn, visible

_EMPTY = VisibleColumn(0, ())


class Move(NamedTuple):
    """Takes `count` cards from the top of one column to another."""

    source: int
    target: int
    count: int  # type: ignore[assignment]  # shadows tuple.count, which no caller needs


Deal: TypeAlias = Literal["deal"]
DEAL: Final = "deal"
Step: TypeAlias = Move | Deal

RuleCode: TypeAlias = Literal[
    "game_over",
    "same_column",
    "not_enough_cards",
    "not_a_run",
    "does_not_fit",
    "stock_empty",
    "empty_column",
    "nothing_to_undo",
    "nothing_to_redo",
]


class IllegalMove(Exception):
    """A well-formed action that the rules refuse. `detail` speaks only of face-up cards."""

    def __init__(self, code: RuleCode, detail: str) -> None:
        super().__init__(code, detail)
        self.code: RuleCode = code
        self.detail = detail


def is_won(position: Position | Table) -> bool:
    return len(position.home) == SETS_TO_WIN


def play(position: Position, step: Step) -> Position:
    """The position after a move or a deal, with cards turned and sets collected."""
    return _move(position, step) if isinstance(step, Move) else _deal(position)


def check_move(position: Position | Table, move: Move) -> None:
    source, target, count = move
    if source == target:
        raise IllegalMove("same_column", "Move the cards to a different column.")
    cards, parents = position.columns[source].up, position.columns[target].up
    if count > len(cards):
        raise IllegalMove(
            "not_enough_cards",
            f"Column {source + 1} has fewer face-up cards than that: {len(cards)}. Move fewer.",
        )
    if count > 1 and count > run_length(cards):
        raise IllegalMove(
            "not_a_run", "Cards move together only when they descend by one in a single suit."
        )
    if parents and not fits(cards[-count], parents[-1]):
        raise IllegalMove(
            "does_not_fit",
            f"{card_name(cards[-count])} does not go on {card_name(parents[-1])}. "
            "Choose a card one rank higher, or an empty column.",
        )


def can_deal(table: Table) -> bool:
    if not table.deals_left:
        return False
    if _EMPTY not in table.columns:
        return True
    # With fewer than ten cards no one could fill every column, so the rule is waived.
    return sum(column.down + len(column.up) for column in table.columns) < COLUMN_COUNT


def ranked_targets(table: Table) -> list[list[list[int]]]:
    """`[column][count - 1]`: every legal destination of that run, best first."""
    ups = [column.up for column in table.columns]
    tops = [up[-1] if up else None for up in ups]
    taking: dict[int | None, list[int]] = {}  # by the rank that they take; empty ones under None
    for index, top in enumerate(tops):
        taking.setdefault(RANK_OF[top] - 1 if top else None, []).append(index)
    empty = taking.get(None, [])

    targets: list[list[list[int]]] = []
    for source, up in enumerate(ups):
        spare = _rightwards(empty, source) if empty else empty
        by_count, parent = [], tops[source]
        for card in reversed(up):
            if card != parent:  # the run ends here
                break
            parent = RUN_PARENT[card]
            # A run's own column shows a lower rank than any of its cards needs, so it never fits.
            places = taking.get(RANK_OF[card])
            if places is None:
                by_count.append(spare)
                continue
            if len(places) > 1:
                # The longest run of the card's own suit first, and among equals the nearest.
                places = _rightwards(places, source)
                if parent in tops:
                    places.sort(key=lambda at: -run_length(ups[at]) if tops[at] == parent else 0)
            by_count.append(places + spare)
        targets.append(by_count)
    return targets


def _rightwards(places: list[int], source: int) -> list[int]:
    """Ascending column indices, rotated to begin at the right of `source`."""
    split = bisect(places, source)
    return places[split:] + places[:split]


def legal_moves(table: Table) -> list[Move]:
    return [
        Move(source, target, count)
        for source, by_count in enumerate(ranked_targets(table))
        for count, targets in enumerate(by_count, start=1)
        for target in targets
    ]


def _move(position: Position, move: Move) -> Position:
    check_move(position, move)
    source, target, count = move
    columns = list(position.columns)
    down, up = columns[source]
    columns[source] = _turned(down, up[:-count])
    columns[target], collected = _placed(columns[target], up[-count:])
    return Position(position.suits, tuple(columns), position.stock, position.home + collected)


def _deal(position: Position) -> Position:
    if not position.stock:
        raise IllegalMove("stock_empty", "No deals are left. Make a move, or undo.")
    if not can_deal(visible(position)):
        raise IllegalMove("empty_column", "Put a card in every empty column before dealing.")
    columns, home = [], position.home
    for column, card in zip(position.columns, position.stock[0], strict=True):
        column, collected = _placed(column, (card,))
        columns.append(column)
        home += collected
    return Position(position.suits, tuple(columns), position.stock[1:], home)


def finishes_set(up: Sequence[Card]) -> bool:
    return len(up) >= SET_SIZE and up[-1][0] == "A" and run_length(up) == SET_SIZE


def _placed(column: Column, cards: tuple[Card, ...]) -> tuple[Column, tuple[Suit, ...]]:
    up = column.up + cards
    if finishes_set(up):
        return _turned(column.down, up[:-SET_SIZE]), (up[-1][1],)
    return Column(column.down, up), ()


def _turned(down: tuple[Card, ...], up: tuple[Card, ...]) -> Column:
    return Column(down, up) if up else Column(down[:-1], down[-1:])
