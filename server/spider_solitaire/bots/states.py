"""From the API's `State` to the rules' `Table`."""

from typing import Any, TypeAlias

from ..protocol.state import State
from ..rules import Table, VisibleColumn

Targets: TypeAlias = list[list[list[int]]]

UNKNOWN = "??"
"""In a `Table`, a card that `apply` has turned or dealt. In a `State` it is None."""

WITHHELD: dict[str, Any] = {"number": None, "can_undo": False, "can_redo": False}
"""A bot gets no undo, and no number from which to work out the hidden cards."""


def table_of(state: State) -> Table:
    columns = [
        VisibleColumn(column.down, tuple([card or UNKNOWN for card in column.up]))
        for column in state.columns
    ]
    return Table(state.suits, tuple(columns), state.deals_left, tuple(state.home))
