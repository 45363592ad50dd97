"""Starting games, listing them and playing them."""

from collections.abc import AsyncGenerator, Iterable, Mapping
from typing import Any

from ...protocol.base import Difficulty
from ...protocol.commands import Command, MoveCommand
from ...protocol.games import GameResult, GameSummary
from ...protocol.help import Help
from ...protocol.state import State
from ..base import AnyGame, ClientBase, GameMaker, GameSource
from ..connection import given, new_key, parsed
from ..errors import GameOver, NotStarted, StaleVersion
from ..methods import operation, stream


class GamesClient(ClientBase, GameSource[AnyGame]):
    """Getting a game."""

    @operation
    async def create_game(
        self,
        suits: int = 1,
        *,
        number: int | str | None = None,
        position: Mapping[str, Any] | None = None,
        winnable: bool | None = None,
        difficulty: Difficulty | None = None,
        listed: bool = False,
        proof: str | None = None,
        age_ms: int | None = None,
    ) -> AnyGame:
        """With neither `number` nor `position`, the deal is random."""
        body = given(
            suits=suits,
            number=None if number is None else str(number),
            position=None if position is None else dict(position),
            winnable=winnable,
            difficulty=difficulty,
            listed=listed,
            proof=proof,
            age_ms=age_ms,
        )
        return self._game(await self._connection.create("/games", body))

    @operation
    async def get_game(self, game_id: str) -> AnyGame:
        """To watch, or to play on if it is yours."""
        return await self._get_game(game_id)

    @stream
    async def my_games(
        self, *, unfinished: bool = False, played: bool = False
    ) -> AsyncGenerator[GameSummary, None]:
        """The newest first. Pages are fetched as they are needed.

        `played` leaves out deals with no move, and puts the game played last first.
        """
        await self._connection.sign_in()
        query = {"unfinished": unfinished, "played": played}
        async for game in self._connection.pages(GameSummary, "/me/games", **query):
            yield game

    @stream
    async def live_games(self) -> AsyncGenerator[GameSummary, None]:
        """The games in the live gallery."""
        async for game in self._connection.pages(GameSummary, "/live/games"):
            yield game


class PlayingMethods(GameMaker[AnyGame]):
    """Commands, and new games from this one."""

    def legal_moves(self) -> list[MoveCommand]:
        """Column by column, with each run's best destination first. Deals are not among them."""
        return [
            MoveCommand.model_validate(_move(source, target, count))
            for source, by_count in enumerate(self.state.targets or [])
            for count, targets in enumerate(by_count, start=1)
            for target in targets
        ]

    @operation
    async def send(self, command: Command | Mapping[str, Any]) -> State:
        """Play a command exactly once, on the state that this object holds.

        If somebody else moved first, it catches up and raises `StaleVersion`.
        """
        return await self._play("/commands", _with_id(command))

    @operation
    async def send_batch(
        self,
        commands: Iterable[Command | Mapping[str, Any]],
        *,
        age_ms: int = 0,
        hints: int = 0,
        help: Help | None = None,
    ) -> State:
        """Like `send`, for up to 1,000 commands: all or none. A refusal has the `index`."""
        body = {"commands": list(map(_with_id, commands)), "age_ms": age_ms, "hints": hints}
        known = {} if help is None else {"help": help.model_dump()}
        return await self._play("/batch", body | known)

    @operation
    async def move(self, source: int, target: int, count: int = 1) -> State:
        """Columns count from 0."""
        return await self._play("/commands", _with_id(_move(source, target, count)))

    @operation
    async def deal(self) -> State:
        return await self._play("/commands", _with_id({"type": "deal"}))

    @operation
    async def undo(self) -> State:
        return await self._play("/commands", _with_id({"type": "undo"}))

    @operation
    async def redo(self) -> State:
        return await self._play("/commands", _with_id({"type": "redo"}))

    @operation
    async def resign(self) -> State:
        """For a contest or a daily attempt."""
        return self._take(await self._call("POST", "/resign", repeatable=True))

    @operation
    async def refresh(self) -> State:
        return self._take(await self._call("GET", ""))

    @operation
    async def set_listed(self, listed: bool) -> None:
        """Show the game in the live gallery, or stop showing it."""
        self._take(await self._call("PATCH", "", {"listed": listed}, repeatable=True))

    @operation
    async def result(self) -> GameResult:
        return parsed(GameResult, await self._call("GET", "/result"))

    @operation
    async def restart(self) -> AnyGame:
        """A new game of yours with the same cards."""
        return await self._create("/restart")

    @operation
    async def fork(self, version: int | None = None) -> AnyGame:
        """A new game of yours that plays on from a version of this one: by default, the latest."""
        return await self._create("/fork", given(version=version))

    async def _play(self, action: str, fields: dict[str, Any]) -> State:
        body = {"version": self.version} | fields
        try:
            return self._take(await self._call("POST", action, body, repeatable=True))
        except (StaleVersion, GameOver, NotStarted):
            self._take(await self._call("GET", ""))
            raise


def _with_id(command: Command | Mapping[str, Any]) -> dict[str, Any]:
    fields = dict(command) if isinstance(command, Mapping) else command.model_dump()
    return fields | {"id": fields.get("id") or new_key()}


def _move(source: int, target: int, count: int) -> dict[str, Any]:
    return {"type": "move", "from": source, "to": target, "count": count}
