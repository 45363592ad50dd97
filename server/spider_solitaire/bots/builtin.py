"""The bots that come with the package."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..protocol.commands import command_json
from ..protocol.state import State
from ..rules import DEAL, Level, Move, Step, Table, can_deal
from .states import Targets, table_of

_RANDOM_MOVES = 500


@dataclass(frozen=True)
class BuiltInBot:
    """It thinks in the rules' own types, so `spider eval` need make no `State` for it."""

    step: Callable[[Table, Targets, int], Step | None]
    """It is given the table, its targets and the count of moves made."""

    def __call__(self, state: State) -> dict[str, Any] | None:
        step = self.step(table_of(state), state.targets or [], state.moves)
        return command_json(step) if step else None


def _random_step(table: Table, targets: Targets, moves_made: int) -> Step | None:
    """Each legal step is as likely as any other."""
    moves = [
        (source, target, count)
        for source, by_count in enumerate(targets)
        if any(by_count)
        for count, places in enumerate(by_count, start=1)
        for target in places
    ]
    choices = len(moves) + can_deal(table)
    if not choices or moves_made >= _RANDOM_MOVES:
        return None
    index = random.randrange(choices)
    return Move(*moves[index]) if index < len(moves) else DEAL


def _planner(level: Level | None) -> BuiltInBot:
    from ..solver import planner  # only now, since it loads numba

    def step(table: Table, *_: object) -> Step | None:
        if level:
            return planner.computer_step(table, level)
        hints = planner.plan_hints(table)
        return hints[0].step if hints else None

    planner.warm_up()
    return BuiltInBot(step)


BUILT_IN: dict[str, Callable[[], BuiltInBot]] = {
    "planner": partial(_planner, None),
    "easy": partial(_planner, "easy"),
    "medium": partial(_planner, "medium"),
    "hard": partial(_planner, "hard"),
    "random": partial(BuiltInBot, _random_step),
}
