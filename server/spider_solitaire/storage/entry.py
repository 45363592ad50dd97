"""One entry of a game's log."""

from typing import Literal, NamedTuple, TypeAlias

EntryKind: TypeAlias = Literal[
    "move",
    "deal",
    "undo",
    "redo",
    "clock",  # stopped or started, and nothing else
    "assist",
    "correct",  # the guess at place `source` is confirmed, with the card from place `target`
    "join",  # a partner
    "unshare",  # every partner leaves
    "start",  # a race's countdown is over
    "resign",
    "end",  # the race finished first
]


class Entry(NamedTuple):
    """What made one version of a game.

    It carries the clock as it then stood, so a replay does not depend on today's clock rules,
    and the progress, so a list of games reads one entry of each.
    """

    game_id: str
    version: int
    at: int
    kind: EntryKind
    player_id: str | None
    elapsed_ms: int
    running: bool
    moves: int
    sets: int
    command_id: str | None = None
    command_version: int | None = None
    source: int | None = None
    target: int | None = None
    cards: int | None = None
