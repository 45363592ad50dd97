"""What a command does, as far as a player can know beforehand."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from .. import rules
from ..client import Command, IllegalMove, MoveCommand, PlainCommand, State
from ..protocol.commands import COMMANDS, action_of
from ..protocol.state import ColumnState
from ..rules import COLUMN_COUNT, Column, Move, Position, Step, Table, VisibleColumn
from .states import UNKNOWN, Targets, table_of

# Nothing can be put on an ace, and nothing is sure to fit on an unknown card.
_IN_PLACE_OF_UNKNOWN = VisibleColumn(0, ("AS",))


def legal_commands(state: State) -> list[Command]:
    """The moves column by column, each run's best destination first, and then the deal."""
    if state.status not in ("playing", "stuck"):
        return []
    commands: list[Command] = [
        MoveCommand.model_validate({"type": "move", "from": source, "to": target, "count": count})
        for source, by_count in enumerate(state.targets or [])
        for count, targets in enumerate(by_count, start=1)
        for target in targets
    ]
    return [*commands, PlainCommand(type="deal")] if state.can_deal else commands


def apply(state: State, command: Command | Mapping[str, Any]) -> State:
    """A new state, after a move or a deal. A card that this turns or deals is None.

    Such a card can go only to an empty column, and takes no card. Raises `IllegalMove` for a
    command that the rules refuse or that rests on an unknown card, and `ValueError` for an undo, a
    redo, a malformed command or a blind view.
    """
    if state.targets is None:
        raise ValueError("A blind view shows no cards to move.")
    step = step_of(command)
    before = table_of(state)
    try:
        if state.status in ("won", "ended"):
            raise rules.IllegalMove("game_over", "This game is over.")
        _refuse_a_guess(before, step)
        table = rules.visible(rules.play(_with_unknown_cards(before), step))
    except rules.IllegalMove as illegal:
        raise IllegalMove(409, illegal.code, illegal.detail) from None
    turned = sum(a.down - b.down for a, b in zip(before.columns, table.columns, strict=True))
    status = _status(table)
    changes = {
        "columns": [
            ColumnState(down=down, up=[None if card == UNKNOWN else card for card in up])
            for down, up in table.columns
        ],
        "deals_left": table.deals_left,
        "home": list(table.home),
        "moves": state.moves + 1,
        "status": status,
        "can_deal": rules.can_deal(table),
        "can_undo": False,
        "can_redo": False,
        "targets": _sure_targets(table),
        "turned": state.turned + turned,
    }
    return state.model_copy(update=changes)


def step_of(command: Command | Mapping[str, Any]) -> Step:
    """Raises `ValueError` for anything but a move or a deal."""
    valid = COMMANDS.validate_python(dict(command)) if isinstance(command, Mapping) else command
    action = action_of(valid)
    if isinstance(action, Move) or action == "deal":
        return action
    raise ValueError(f"There is no {action} here: only a move or a deal.")


def _with_unknown_cards(table: Table) -> Position:
    columns = tuple([Column((UNKNOWN,) * down, up) for down, up in table.columns])
    stock = ((UNKNOWN,) * COLUMN_COUNT,) * table.deals_left
    return Position(table.suits, columns, stock, table.home)


def _refuse_a_guess(table: Table, step: Step) -> None:
    if not isinstance(step, Move) or step.source == step.target:
        return
    moved, parent = table.columns[step.source].up[-step.count :], table.columns[step.target].up[-1:]
    if UNKNOWN in moved + parent and (parent or step.count > 1):
        raise IllegalMove(409, "unknown_card", "That move depends on a card that is not known yet.")


def _status(table: Table) -> str:
    if rules.is_won(table):
        return "won"
    is_known = not any(UNKNOWN in column.up for column in table.columns)
    return "stuck" if is_known and rules.is_stuck(table) else "playing"


def _sure_targets(table: Table) -> Targets:
    unknown = [UNKNOWN in column.up for column in table.columns]
    columns = [
        _IN_PLACE_OF_UNKNOWN if is_unknown else column
        for column, is_unknown in zip(table.columns, unknown, strict=True)
    ]
    targets = rules.ranked_targets(replace(table, columns=tuple(columns)))
    return [
        [[each for each in places if not (is_unknown and columns[each].up)] for places in by_count]
        for by_count, is_unknown in zip(targets, unknown, strict=True)
    ]
