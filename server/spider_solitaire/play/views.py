"""A game's state as it is sent, and the diffs between states.

They are written by hand in the shape of `protocol.state`, since a model for every move costs too
much. A view is built field by field from a `Table`, which holds no hidden card.
"""

from itertools import compress, count
from operator import ne
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from ..protocol.commands import command_json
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
from ..storage.games import GameRow
from ..storage.log import Entry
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


_REPLACE = {
    field: b'{"op":"replace","path":"/%s","value":%%s}' % field.encode() for field in View._fields
}
_REPLACE_COLUMN = b'{"op":"replace","path":"/columns/%d","value":{"down":%d,"up":%s}}'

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


def state_of(view: View, *, blind: bool) -> dict[str, Any]:
    if blind:
        view = _blinded(view)
    columns = [{"down": down, "up": up} for down, up in view.columns]
    clock, targets = view.clock._asdict(), from_json(view.targets)
    return view._asdict() | {"columns": columns, "clock": clock, "targets": targets}


def diff_json(
    entry: Entry, action: Action | None, before: View, after: View, *, blind: bool
) -> bytes:
    diff: dict[str, Any] = {"type": "diff", "version": entry.version, "by": entry.player_id}
    if blind:
        before, after = _blinded(before), _blinded(after)
    elif action is not None:
        command = diff["command"] = command_json(action)
        if entry.command_version is not None:
            command["version"] = entry.command_version
        if entry.command_id is not None:
            command["id"] = entry.command_id
    return b'%s,"patch":[%s]}' % (to_json(diff)[:-1], b",".join(_patch(before, after)))


def _face_down(position: Position) -> int:
    return sum(len(column.down) for column in position.columns)


def _view(row: GameRow, timeline: Timeline, table: Table, stuck: bool, turned: int) -> View:
    game, phase = timeline.game, timeline.phase
    is_open, status = phase == "playing", "ended" if phase == "resigned" else phase
    return View(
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
        is_open and game.can_undo,
        is_open and game.can_redo,
        to_json(ranked_targets(table)),
        timeline.assisted,
        timeline.shared,
        turned,
    )


def _blinded(view: View) -> View:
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


def _patch(before: View, after: View) -> list[bytes]:
    patch = []
    for field in compress(View._fields, map(ne, before, after)):
        if field == "columns":
            for index in compress(count(), map(ne, before.columns, after.columns)):
                down, up = after.columns[index]
                patch.append(_REPLACE_COLUMN % (index, down, to_json(up)))
        elif field == "clock":
            elapsed_ms, since = after.clock
            patch.append(_REPLACE[field] % to_json({"elapsed_ms": elapsed_ms, "since": since}))
        elif field == "targets":
            patch.append(_REPLACE[field] % after.targets)
        else:
            patch.append(_REPLACE[field] % to_json(getattr(after, field)))
    return patch
