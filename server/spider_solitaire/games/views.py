"""What is seen of a game. A view is built from a `Table`, which holds no hidden card."""

from typing import Any, NamedTuple

from pydantic_core import to_json

from ..rules import (
    Action,
    Clock,
    Move,
    Position,
    Suit,
    Table,
    VisibleColumn,
    can_deal,
    is_stuck,
    numbered_deal,
    only_changes_parent,
    position_from_layout,
    ranked_targets,
    visible,
)
from .queries import GameRow
from .timeline import Timeline


class View(NamedTuple):
    """The fields of `protocol.state.State`."""

    suits: int
    number: str | None
    columns: tuple[VisibleColumn, ...]
    deals_left: int
    home: tuple[Suit, ...]
    moves: int
    undos: int
    clock: Clock
    status: str
    can_deal: bool
    can_undo: bool
    can_redo: bool
    targets: bytes  # as JSON: thirty lists a game would keep the garbage collector busy
    assisted: bool
    shared: bool
    turned: int


# Only a race or a daily attempt is watched blind, and each starts from a deal of this shape.
_FACELESS: Any = (None,)
_AS_DEALT = tuple(VisibleColumn(len(down), _FACELESS) for down, _ in numbered_deal(1, 1).columns)
# Clients check that `home` holds suits, so a hidden one cannot be null.
_ANY_SUIT: Suit = "S"


def view_of(row: GameRow, timeline: Timeline) -> View:
    table = visible(timeline.game.position)
    turned = _face_down(position_from_layout(row.layout)) - _face_down(timeline.game.position)
    return _view(row, timeline, table, is_stuck(table), turned)


def next_view(
    row: GameRow, view: View, before: Timeline, action: Action | None, after: Timeline
) -> View:
    """`view_of(row, after)`, but it reuses what a move leaves as it was in `view`."""
    if not isinstance(action, Move):
        return view_of(row, after)
    position, columns, turned = after.game.position, list(view.columns), view.turned
    for index in (action.source, action.target):
        down, up = position.columns[index]
        turned += columns[index].down - len(down)
        columns[index] = VisibleColumn(len(down), up)
    table = Table(position.suits, tuple(columns), view.deals_left, position.home)
    if table.deals_left or only_changes_parent(before.game.position, action):
        return _view(row, after, table, view.status == "stuck", turned)
    return _view(row, after, table, is_stuck(table), turned)


def _face_down(position: Position) -> int:
    return sum(len(column.down) for column in position.columns)


def _view(row: GameRow, timeline: Timeline, table: Table, stuck: bool, turned: int) -> View:
    game, phase = timeline.game, timeline.phase
    is_open, status = phase == "playing", "ended" if phase == "resigned" else phase
    return View(
        suits=table.suits,
        number=row.number,
        columns=table.columns,
        deals_left=table.deals_left,
        home=table.home,
        moves=game.moves,
        undos=game.undos,
        clock=timeline.clock,
        status="stuck" if is_open and stuck else status,
        can_deal=is_open and can_deal(table),
        can_undo=is_open and game.can_undo and not row.no_undo,
        can_redo=is_open and game.can_redo,
        targets=to_json(ranked_targets(table)),
        assisted=timeline.assisted,
        shared=timeline.shared,
        turned=turned,
    )


def blinded(view: View) -> View:
    """Progress alone. It is built anew, so that a field added to `View` cannot slip through."""
    return View(
        suits=view.suits,
        number=None,
        columns=_AS_DEALT,
        deals_left=view.deals_left,
        home=(_ANY_SUIT,) * len(view.home),
        moves=view.moves,
        undos=0,
        clock=view.clock,
        status="playing" if view.status == "stuck" else view.status,
        can_deal=False,
        can_undo=False,
        can_redo=False,
        targets=b"null",
        assisted=False,
        shared=False,
        turned=view.turned,
    )
