"""What is seen of a game. A view is built from a `Table`, which holds no hidden card."""

from typing import Any

from msgspec import Raw, Struct
from msgspec.json import encode

from ...rules import (
    Clock,
    Move,
    Position,
    Suit,
    Table,
    VisibleColumn,
    can_deal,
    is_stuck,
    numbered_deal,
    ranked_targets,
    search_takes_back,
    search_tries,
    visible,
)
from ..queries import GameRow
from .timeline import Timeline, face_down


class View(Struct, frozen=True, gc=False):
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
    targets: Raw  # as JSON: thirty lists a game would keep the garbage collector busy
    assisted: bool
    shared: bool
    turned: int


# A blind view has the shape of a fresh deal, whatever position its game began from.
_FACELESS: Any = (None,)
_AS_DEALT = tuple(VisibleColumn(len(down), _FACELESS) for down, _ in numbered_deal(1, 1).columns)
# Clients check that `home` holds suits, so a hidden one cannot be null.
_ANY_SUIT: Suit = "S"


def view_of(row: GameRow, timeline: Timeline) -> View:
    table = visible(timeline.game.position)
    turned = timeline.face_down_at_start - face_down(timeline.game.position)
    return _view(row, timeline, table, is_stuck(table), turned)


def next_view(row: GameRow, view: View, before: Timeline, after: Timeline) -> View:
    """`view_of(row, after)` for the next version, reusing what is still true in `view`."""
    position, is_undo = after.game.position, after.game.moves < before.game.moves
    earlier, later = (after.game, before.game) if is_undo else (before.game, after.game)
    move = later.last_step
    if after.commands == before.commands or not isinstance(move, Move):
        return view_of(row, after)

    columns, turned = list(view.columns), view.turned
    for index in (move.source, move.target):
        down, up = position.columns[index]
        turned += columns[index].down - len(down)
        columns[index] = VisibleColumn(len(down), up)
    table = Table(position.suits, tuple(columns), view.deals_left, position.home)
    stuck = view.status == "stuck"
    if not (table.deals_left or _stays(stuck, earlier.position, later.position, move, is_undo)):
        stuck = is_stuck(table)
    return _view(row, after, table, stuck, turned)


def _stays(stuck: bool, earlier: Position, later: Position, move: Move, is_undo: bool) -> bool:
    """A game is stuck if a stuck one leads to it, and free if it leads to a free one."""
    if stuck != is_undo:
        return search_tries(earlier, move)
    return search_takes_back(earlier, later, move)


def _view(row: GameRow, timeline: Timeline, table: Table, stuck: bool, turned: int) -> View:
    game, phase = timeline.game, timeline.phase
    is_open, status = phase == "playing", "ended" if phase == "resigned" else phase
    return View(  # by position, which takes half the time
        table.suits,
        row.number,
        table.columns,
        table.deals_left,
        table.home,
        game.moves,
        game.undos,
        timeline.clock,
        "stuck" if is_open and stuck else status,
        is_open and can_deal(table),
        is_open and game.can_undo and not row.no_undo,
        is_open and game.can_redo,
        Raw(encode(ranked_targets(table))),
        timeline.assisted,
        timeline.shared,
        turned,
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
        targets=Raw(b"null"),
        assisted=False,
        shared=False,
        turned=view.turned,
    )
