"""What the features' methods build on."""

import time
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, TypeVar, cast

from ..protocol.state import GameInfo, Snapshot, State, Viewer
from .connection import Connection, given, parsed, path_of
from .links import parse_link
from .methods import operation
from .network import Network

OVER = ("won", "ended")


class GameBase:
    """A game's latest snapshot."""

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
        return f"<{type(self).__name__} {self.url} at version {self.version}: {self.state.status}>"

    @property
    def url(self) -> str:
        """The page where anyone can watch it."""
        return f"{self._connection.url}/g/{self.id}"

    @property
    def is_over(self) -> bool:
        """Won or ended. A stuck game is not over, since undo still works."""
        return self.state.status in OVER

    async def _call(
        self, method: str, action: str, body: object = None, *, repeatable: bool = False
    ) -> Any:
        return await self._connection.call(method, self._path + action, body, repeatable=repeatable)

    def _take(self, message: Mapping[str, Any]) -> State:
        snapshot = parsed(Snapshot, message)
        self.id, self.version, self.state = snapshot.id, snapshot.version, snapshot.state
        self.info, self.you, self._json = snapshot.game, snapshot.you, message["state"]
        self.clock_offset_ms = snapshot.now - round(time.time() * 1000)
        return self.state


AnyGame = TypeVar("AnyGame", bound=GameBase)


class GameMaker(GameBase, Generic[AnyGame]):
    """A game that leads to others of its own class. Type checkers lose `Self` in `@operation`."""

    def _game(self, snapshot: Mapping[str, Any]) -> AnyGame:
        return cast(AnyGame, type(self)(self._connection, snapshot))

    async def _create(self, action: str, body: object = None) -> AnyGame:
        return self._game(await self._connection.create(self._path + action, body))


class GameSource(Generic[AnyGame]):
    """Something that hands out games: blocking ones if it blocks, asyncio ones if not."""

    _connection: Connection
    _game_class: type[AnyGame]

    def _game(self, snapshot: Mapping[str, Any]) -> AnyGame:
        return self._game_class(self._connection, snapshot)

    async def _get_game(self, game_id: str) -> AnyGame:
        return self._game(await self._connection.call("GET", path_of("games", game_id)))


class ClientBase:
    """One player's connection to one server."""

    _network_class: ClassVar[Callable[[], Network]]

    def __init__(
        self,
        url: str = "http://localhost:8000",
        *,
        token: str | None = None,
        name: str | None = None,
        bot: bool = True,
        patience: float = 60,
        access_code: str | None = None,
    ) -> None:
        server, session = parse_link(url).server, given(name=name, bot=bot)
        network = type(self)._network_class()
        self._connection = Connection(network, server, token and token.strip(), patience, session)
        self._connection.access_code = access_code

    @property
    def url(self) -> str:
        return self._connection.url

    @operation
    async def close(self) -> None:
        await self._connection.network.close()

    @operation
    async def request(
        self, method: str, path: str, body: object = None, *, idempotency_key: str | None = None
    ) -> Any:
        """Any route, as this player: `path` follows `/api/v1`. Returns the answer's JSON.

        Give a key only to a route that takes one: the request is then repeated if it gets lost.
        """
        connection = self._connection
        return await connection.call_as_player(method.upper(), path, body, key=idempotency_key)
