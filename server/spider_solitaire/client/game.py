"""A game on a server: playing it, and following it."""

import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import jsonpatch
from pydantic import ValidationError

from ..protocol.commands import COMMANDS, Command, MoveCommand
from ..protocol.games import Analysis, Hint, Hints
from ..protocol.state import GameInfo, Snapshot, State, Viewer
from .connection import Connection, parsed, path_of
from .errors import GameOver, NotStarted, StaleVersion

_OVER = ("won", "ended")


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


class Game:
    """Get one from a `Client`. Its attributes hold the latest that this object has heard."""

    id: str
    version: int
    state: State
    info: GameInfo
    you: Viewer
    clock_offset_ms: int
    """About how far the server's clock is ahead of this machine's."""

    def __init__(self, connection: Connection, snapshot: Mapping[str, Any]) -> None:
        self._connection = connection
        self._take(snapshot)
        self._path = path_of("games", self.id)

    def __repr__(self) -> str:
        return f"<Game {self.url} at version {self.version}: {self.state.status}>"

    @property
    def url(self) -> str:
        """The page where anyone can watch it."""
        return f"{self._connection.url}/g/{self.id}"

    @property
    def is_over(self) -> bool:
        """Won or ended. A stuck game is not over, since undo still works."""
        return self.state.status in _OVER

    def legal_moves(self) -> list[MoveCommand]:
        """Column by column, with each run's best destination first. Deals are not among them."""
        return [
            MoveCommand.model_validate(_move(source, target, count))
            for source, by_count in enumerate(self.state.targets or [])
            for count, targets in enumerate(by_count, start=1)
            for target in targets
        ]

    def send(self, command: Command | Mapping[str, Any]) -> State:
        """Play a command exactly once, on the state that this object holds.

        If somebody else moved first, it catches up and raises `StaleVersion`.
        """
        fields = dict(command) if isinstance(command, Mapping) else command.model_dump()
        body = {"id": secrets.token_urlsafe(9), "version": self.version} | fields
        try:
            answer = self._connection.call("POST", f"{self._path}/commands", body, repeatable=True)
        except (StaleVersion, GameOver, NotStarted):
            self.refresh()
            raise
        return self._take(answer)

    def move(self, source: int, target: int, count: int = 1) -> State:
        """Columns count from 0."""
        return self.send(_move(source, target, count))

    def deal(self) -> State:
        return self.send({"type": "deal"})

    def undo(self) -> State:
        return self.send({"type": "undo"})

    def redo(self) -> State:
        return self.send({"type": "redo"})

    def resign(self) -> State:
        """For a race or a daily attempt."""
        return self._take(self._connection.call("POST", f"{self._path}/resign", repeatable=True))

    def refresh(self) -> State:
        return self._take(self._connection.call("GET", self._path))

    def hints(self) -> list[Hint]:
        """Best first, from the visible cards alone. Empty when the server sees no way forward."""
        return parsed(Hints, self._connection.call("GET", f"{self._path}/hint")).hints

    def analysis(self) -> Analysis:
        """The solver's verdict and a winning line. It marks the game as assisted."""
        answer = self._connection.call("POST", f"{self._path}/analysis", repeatable=True)
        return parsed(Analysis, answer)

    def record(self) -> bytes:
        """The game as a file, for `Client.import_game`."""
        return self._connection.request("GET", f"{self._path}/record").content

    def invite(self) -> str:
        """A code with which others can `Client.join_game`. Earlier codes stay valid."""
        return str(self._connection.call("POST", f"{self._path}/invitation")["code"])

    def check_invitation(self, code: str) -> str:
        """`open` if the code would admit somebody; or `withdrawn`, `game_over` or `board_full`."""
        path = f"{self._path}/invitation/check"
        return str(self._connection.call("POST", path, {"code": code}, repeatable=True)["status"])

    def move_on(self, next_game: "Game", *, can_follow: bool = False) -> None:
        """Tell everyone here that you have gone on to another game of your own."""
        body = {"game_id": next_game.id, "can_follow": can_follow}
        self._connection.call("POST", f"{self._path}/next", body, repeatable=True)

    def come_back(self) -> None:
        """Take back `move_on`."""
        self._connection.call("DELETE", f"{self._path}/next", repeatable=True)

    def follow_owner(self) -> "Game":
        """The game to which the owner went on, if they allow it."""
        snapshot = self._connection.call("POST", f"{self._path}/follow", repeatable=True)
        return Game(self._connection, snapshot)

    def replay(self) -> Iterator[Update]:
        """Every version so far, from 0."""
        return self._history(0)

    def watch(self) -> Iterator[Update]:
        """The version that this object holds, then each later one once, until the game is over.

        It reconnects by itself, and fetches whatever it missed meanwhile.
        """
        for update in self._follow(_Board({"version": self.version, "state": self._json})):
            yield update
            if update.state.status in _OVER and update.version >= self.version:
                return

    def _follow(self, board: _Board) -> Iterator[Update]:
        yield board.update()
        for message in self._connection.listen(lambda: f"{self._path}/ws?since={board.version}"):
            if message["type"] == "diff" and message["version"] == board.version + 1:
                update = board.apply(message)
                if update.version > self.version:
                    self.version, self.state, self._json = board.version, update.state, board.json
                yield update
            elif message["type"] == "snapshot":
                before, after = board.version, message["version"]
                if after >= self.version or after < before:
                    self._take(message)
                if after > before:  # too many were missed for the socket to send them
                    yield from (
                        each for each in self._history(before, after) if each.version > before
                    )
                board.version, board.json = after, message["state"]
                if after < before:  # the server went back to a backup
                    yield board.update()
            elif message["type"] == "you":
                self.you = parsed(Viewer, message["you"])

    def _history(self, since: int, until: int | None = None) -> Iterator[Update]:
        cursor: str | None = str(since)
        while cursor is not None:
            page = self._connection.call("GET", f"{self._path}/replay?cursor={cursor}")
            board, cursor = _Board(page), page["next_cursor"]
            if board.version == since:
                yield board.update()
            for diff in page["diffs"]:
                yield board.apply(diff)
                if board.version == until:
                    return

    def _take(self, message: Mapping[str, Any]) -> State:
        snapshot = parsed(Snapshot, message)
        self.id, self.version, self.state = snapshot.id, snapshot.version, snapshot.state
        self.info, self.you, self._json = snapshot.game, snapshot.you, message["state"]
        self.clock_offset_ms = snapshot.now - round(time.time() * 1000)
        return self.state


def _move(source: int, target: int, count: int) -> dict[str, Any]:
    return {"type": "move", "from": source, "to": target, "count": count}
