"""Asking a bot for a command, and what can go wrong with that."""

import json
import reprlib
import traceback
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from pydantic import ValidationError

from ..protocol.commands import (
    COMMANDS,
    Command,
    MoveCommand,
    PlainCommand,
    action_of,
    command_json,
)
from ..protocol.errors import describe_faults
from ..protocol.state import State
from ..rules import Action, Move, Step

Bot: TypeAlias = Callable[[State], Command | Mapping[str, Any] | None]
"""It returns the next command, or None to give up."""

MAX_REPEATS = 100
MAX_MOVES = 5000
_LONGEST_MESSAGE = 300


class BotFailed(Exception):
    """A bot lost a game by a fault of its own. The message begins with the kind of fault."""

    def __init__(self, kind: str, detail: str, trace: str = "") -> None:
        super().__init__(f"{kind}: {detail}")
        self.trace = trace


def ask(bot: Bot, state: State) -> Step | None:
    """The bot's next step, which the rules have yet to check. Raises `BotFailed`."""
    try:
        answer = bot(state)
    except (Exception, SystemExit) as error:
        raise BotFailed("crash", summary_of(error), trace_of(error)) from None
    if answer is None:
        return None
    try:
        fields = answer if isinstance(answer, dict) else _fields_of(answer)
        action = action_of(COMMANDS.validate_python(fields))
    except ValidationError as faults:
        detail = f"{reprlib.repr(answer)} is not a command: {describe_faults(faults)}"
        raise BotFailed("illegal", detail) from None
    if isinstance(action, Move) or action == "deal":
        return action
    raise BotFailed("illegal", f"a bot has no {action}")


def _fields_of(answer: object) -> dict[str, Any]:
    if isinstance(answer, MoveCommand | PlainCommand):
        return answer.model_dump()  # its fields may have been set to anything since it was made
    if isinstance(answer, Mapping):
        return dict(answer)
    raise BotFailed("illegal", f"{reprlib.repr(answer)} is not a command")


def refused(step: Action, rule: str) -> BotFailed:
    """It gives the rule's code, since the rules' own words count columns from 1."""
    return BotFailed("illegal", f"{json.dumps(command_json(step))} was refused with {rule}")


def check_for_a_loop(visits: int, moves: int, max_repeats: int, max_moves: int) -> None:
    """A bot that is random or has a memory may come back to a position, so once is no loop."""
    if visits > max_repeats:
        raise BotFailed("loop", f"the same position came up {visits} times")
    if moves >= max_moves:
        raise BotFailed("loop", f"no end after {moves} moves")


def summary_of(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")[:_LONGEST_MESSAGE]


def trace_of(error: BaseException) -> str:
    """Without our own frame, which called the bot."""
    frames = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))
