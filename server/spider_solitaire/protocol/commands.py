"""Commands: the only way in which a player changes a game."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field, TypeAdapter

from ..rules import Action, Move
from .base import AgeMs, ColumnIndex, ElapsedMs, Input, Version
from .help import KnownHelp


def _is_absent(value: object) -> bool:
    return value is None


class _Command(Input):
    version: Version | None = Field(default=None, exclude_if=_is_absent)
    """Refuse unless this is a version of the game and no command was applied after it."""
    id: str | None = Field(
        default=None, max_length=128, pattern=r"^[^\x00]*$", exclude_if=_is_absent
    )
    """Your own name for the command. A repeat succeeds, and is not applied twice."""
    after: str | None = Field(default=None, max_length=128, exclude_if=_is_absent)
    """Refuse unless the game's last command is yours with this `id`. With it, commands can be sent
    without waiting for answers: once one is refused, so are those that build on it."""
    elapsed_ms: ElapsedMs | None = Field(default=None, exclude_if=_is_absent)
    """Your own clock, in place of the server's. It counts only while `you.can_play_locally`, and
    never reads less than at the last command."""


class MoveCommand(_Command):
    """Move the last `count` cards of one column to another."""

    type: Literal["move"]
    source: ColumnIndex = Field(alias="from")
    """A column, from 0."""
    target: ColumnIndex = Field(alias="to")
    count: int = Field(ge=1)


class PlainCommand(_Command):
    """Deal from the stock, undo or redo."""

    type: Literal["deal", "undo", "redo"]


Command: TypeAlias = Annotated[MoveCommand | PlainCommand, Field(discriminator="type")]
COMMANDS: TypeAdapter[Command] = TypeAdapter(Command)

MAX_BATCH_COMMANDS = 1000


class Batch(Input):
    """Commands that are stored all together, or not at all."""

    version: Version | None = None
    """As a command's `version`, for the first of them."""
    commands: list[Command] = Field(max_length=MAX_BATCH_COMMANDS)
    """Those whose `id` was applied before are skipped, so a batch can be sent again."""
    age_ms: AgeMs = 0
    """How long ago the last was played, which dates them while `you.can_play_locally`."""
    hints: int = Field(default=0, ge=0, le=1_000_000)
    """How many hints were taken in this game without the server, in all."""
    help: KnownHelp | None = None
    """All that you know to have helped this game. It counts in a batch with no command too."""


def action_of(command: Command) -> Action:
    if command.type == "move":
        return Move(command.source, command.target, command.count)
    return command.type


def command_json(action: Action) -> dict[str, Any]:
    if isinstance(action, Move):
        return {"type": "move", "from": action.source, "to": action.target, "count": action.count}
    return {"type": action}


def command_of(action: Action) -> Command:
    return COMMANDS.validate_python(command_json(action))
