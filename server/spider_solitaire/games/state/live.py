"""A game in memory: its state and its sockets. It holds nothing that is not stored."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from ...realtime.rooms import Frame, Room
from ...rules import Position, position_from_layout
from ...storage.log import Entry
from ..queries import GameRow
from .encoding import diff_json
from .modes import Mode
from .timeline import Timeline, advance, beginning
from .views import View, next_view, view_of

# Enough for a socket that dropped for a moment. Older diffs are rebuilt from the log.
_RECENT_FRAMES = 16
# A kept timeline shares nearly all of its memory with the next.
_VERSIONS_PER_CHECKPOINT = 64


class LiveGame:
    """A stored game, its latest diffs and its sockets."""

    def __init__(self, row: GameRow, mode: Mode, deadline: int | None = None) -> None:
        self.row, self.mode = row, mode
        self.deadline = deadline
        self.timeline: Timeline = beginning(row, mode.first_phase)
        self.latest_at = row.created_at  # the latest moment that its log names
        self.last_entry_at: int | None = None
        self._checkpoints = [self.timeline]
        self.room = Room(row.id, reports_to_all=row.race_id is not None)
        self.room.seats, self.room.is_public = (row.owner_id,), row.is_public
        self.recent: deque[Frame] = deque(maxlen=_RECENT_FRAMES)
        self.lock = asyncio.Lock()  # held from checking a change until it is applied
        self.holders = 0
        self.sockets = 0
        self.attended_since_entry = False  # a player has been looking all that time
        self.used_at = time.monotonic()
        self._view: View | None = None
        self._command_versions: dict[str | None, dict[str | None, int]] = {}

    @property
    def view(self) -> View:
        if self._view is None:
            self._view = view_of(self.row, self.timeline)
        return self._view

    @property
    def start(self) -> Position:
        """Where the game's steps begin: the row's layout, with any corrected guesses."""
        guesses = self.timeline.guesses
        return position_from_layout(self.row.layout) if guesses is None else guesses.start

    def held(self) -> Self:
        """In a `with`, keeps the game in memory, so that no second copy is loaded meanwhile."""
        return self

    def __enter__(self) -> None:
        self.holders += 1

    def __exit__(self, *_: object) -> None:
        self.holders -= 1
        self.used_at = time.monotonic()

    @contextmanager
    def followed(self) -> Iterator[None]:
        """Diffs are made only for a socket that is in the room, or catching up to enter it."""
        self.sockets += 1
        try:
            yield
        finally:
            self.sockets -= 1

    def version_made_by(self, player_id: str | None, command_id: str | None) -> int | None:
        versions = self._command_versions.get(player_id)
        return None if versions is None else versions.get(command_id)

    def checkpoint_before(self, version: int) -> Timeline:
        """The game at this version, or at one shortly before it."""
        return self._checkpoints[min(version, self.timeline.version) // _VERSIONS_PER_CHECKPOINT]

    def restore(self, entry: Entry, after: Timeline | None = None) -> None:
        """Apply a stored entry without making its view or its diff."""
        self.recent.clear()
        self._advance(entry, after)

    def apply(self, entry: Entry, after: Timeline | None = None) -> None:
        """Apply a stored entry and publish its diff. `after` spares working it out again."""
        if self._view is None and not self.sockets:
            return self.restore(entry, after)
        timeline, before = self.timeline, self.view
        self._advance(entry, after)
        view = self._view = next_view(self.row, before, timeline, self.timeline)
        if not self.sockets:
            return self.recent.clear()
        blind = diff_json(entry, before, view, blind=True) if self.mode.is_contest else None
        frame = Frame(entry.version, diff_json(entry, before, view, blind=False), blind)
        self.recent.append(frame)
        return self.room.publish(frame)

    def _advance(self, entry: Entry, after: Timeline | None) -> None:
        self.timeline = after or advance(self.timeline, entry)
        self._view = None
        self.latest_at, self.last_entry_at = max(self.latest_at, entry.at), entry.at
        if entry.version % _VERSIONS_PER_CHECKPOINT == 0:
            self._checkpoints.append(self.timeline)
        if entry.command_id is not None and entry.player_id is not None:
            self._command_versions.setdefault(entry.player_id, {})[entry.command_id] = entry.version
        if entry.kind in ("join", "unshare"):
            # Two who shared the board may have been merged into one player since.
            self.room.seats = tuple(dict.fromkeys((self.row.owner_id, *self.timeline.partners)))
