"""Following a game, live or from its start."""

from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing, suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import jsonpatch
from pydantic import ValidationError

from ...protocol.commands import COMMANDS, Command
from ...protocol.state import State, Viewer
from ..base import OVER, GameBase
from ..connection import parsed
from ..methods import stream


@dataclass(frozen=True)
class Update:
    """A game at one version."""

    version: int
    state: State
    command: Command | None = None
    """What made this version. None for a change of the clock, say, and in a blind view."""
    by: str | None = None
    """The id of the player who caused it."""


class _Board:
    """A state as JSON, which keeps the fields of a later release for the patches to find."""

    def __init__(self, source: Mapping[str, Any]) -> None:
        self.version: int = source["version"]
        self.json: dict[str, Any] = deepcopy(source["state"])

    def update(self, command: Command | None = None, by: str | None = None) -> Update:
        return Update(self.version, parsed(State, self.json), command, by)

    def apply(self, diff: Mapping[str, Any]) -> Update:
        self.json = jsonpatch.apply_patch(self.json, diff["patch"], in_place=True)
        self.version = diff["version"]
        command = None
        with suppress(ValidationError):  # there is none, or it is of a type that we do not know
            command = COMMANDS.validate_python(diff.get("command"), extra="ignore")
        return self.update(command, diff.get("by"))


class WatchingMethods(GameBase):
    """A game's versions, one by one."""

    @stream
    async def replay(self) -> AsyncGenerator[Update, None]:
        """Every version so far, from 0."""
        async for update in self._history(0):
            yield update

    @stream
    async def watch(self) -> AsyncGenerator[Update, None]:
        """The version that this object holds, then each later one once, until the game is over.

        It reconnects by itself, and fetches whatever it missed meanwhile.
        """
        board = _Board({"version": self.version, "state": self._json})
        async with aclosing(self._follow(board)) as updates:
            async for update in updates:
                yield update
                if update.state.status in OVER and update.version >= self.version:
                    return

    async def _follow(self, board: _Board) -> AsyncGenerator[Update, None]:
        yield board.update()
        socket = self._connection.listen(lambda: f"{self._path}/ws?since={board.version}")
        async with aclosing(socket) as messages:
            async for message in messages:
                if message["type"] == "diff" and message["version"] == board.version + 1:
                    update = board.apply(message)
                    if update.version > self.version:
                        self.version, self.state = board.version, update.state
                        self._json = board.json
                    yield update
                elif message["type"] == "snapshot":
                    async for update in self._jump(board, message):
                        yield update
                elif message["type"] == "you":
                    self.you = parsed(Viewer, message["you"])

    async def _jump(self, board: _Board, snapshot: dict[str, Any]) -> AsyncGenerator[Update, None]:
        before, after = board.version, snapshot["version"]
        if after >= self.version or after < before:
            self._take(snapshot)
        if after > before:  # too many were missed for the socket to send them
            async for update in self._history(before, after):
                if update.version > before:
                    yield update
        board.version, board.json = after, snapshot["state"]
        if after < before:  # the server went back to a backup
            yield board.update()

    async def _history(self, since: int, until: int | None = None) -> AsyncGenerator[Update, None]:
        cursor: str | None = str(since)
        while cursor is not None:
            page = await self._call("GET", f"/replay?cursor={cursor}")
            board, cursor = _Board(page), page["next_cursor"]
            if board.version == since:
                yield board.update()
            for diff in page["diffs"]:
                yield board.apply(diff)
                if board.version == until:
                    return
