"""What a caller asks `GameWriter` to do."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

from ...protocol.commands import Command
from ...rules import Game
from ...storage.log import EntryKind
from ...storage.sql import Sql

# More to write in the same transaction as a log entry, and so exactly once.
Effect: TypeAlias = Callable[[Sql], None]


class Change(Struct, frozen=True, gc=False):
    """A log entry before it has a version and a time."""

    kind: EntryKind
    player_id: str | None = None
    running: bool | None = None  # the clock afterwards; None leaves it as it is
    command: Command | None = None
    played: Game | None = None  # the game after the command
    effect: Effect | None = None
    elapsed_ms: int | None = None  # in place of the clock's own reading
    age_ms: int = 0  # how long ago it happened
    counts_from: int | None = None  # the clock runs, and reads the time since this moment
    places: tuple[int, int] | None = None  # of a correction
