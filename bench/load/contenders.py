"""The servers: how to start each, and how to open, join and play a game on it."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from itertools import count
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import httpx

from bench.release import LAST_RELEASE
from tests.support.releases import unpack_release

from . import HERE, OUT, ROOT
from .process import Process
from .scripts import SUITS, Script
from .sockets import BINARY, BenchFailure, Socket, frame


class Table(NamedTuple):
    """A game, its player's socket, and the frames that the player will send."""

    id: str
    player: Socket
    commands: list[bytes]


class Contender(ABC):
    """Runs for the length of an `async with`."""

    name: ClassVar[str]

    async def __aenter__(self) -> Self:
        self._folder = tempfile.TemporaryDirectory(dir=OUT)
        self.process = self.start(Path(self._folder.name))
        self.http = httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{self.process.port}", timeout=120, trust_env=False
        )
        self._sockets: set[Socket] = set()
        return self

    async def __aexit__(self, *_: object) -> None:
        self.hang_up(*self._sockets)
        await self.http.aclose()
        self.process.stop()
        self._folder.cleanup()

    @abstractmethod
    def start(self, folder: Path) -> Process: ...

    @abstractmethod
    async def sit(self, script: Script) -> Table: ...

    @abstractmethod
    async def watch(self, game_id: str) -> Socket: ...

    def hang_up(self, *sockets: Socket) -> None:
        for socket in sockets:
            socket.transport.abort()
        self._sockets.difference_update(sockets)

    async def call(self, method: str, path: str, body: Any = None, token: str = "") -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = await self.http.request(method, path, json=body, headers=headers)
        self.http.cookies.clear()
        if not response.is_success:
            raise BenchFailure(f"{self.name}: {method} {path}: {response.text}")
        return response.json()

    async def connect(self, socket: Socket, path: str, cookie: str | None = None) -> Socket:
        await socket.open(self.process.port, path, cookie)
        self._sockets.add(socket)
        return socket


def _json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def numbered(script: Script) -> list[dict[str, Any]]:
    """With a version and an id, as a careful client sends them."""
    return [
        command | {"version": version, "id": secrets.token_hex(8)}
        for version, command in enumerate(script.commands)
    ]


class _SpiderSocket(Socket):
    _version = 0

    def is_diff(self, message: bytes) -> bool:
        if message.startswith(b'{"type":"diff"'):
            self._version += 1
            if not message.startswith(b',"version":%d,' % self._version, 14):
                self.fail(f"expected version {self._version}, got {message[:40]!r}")
            return True
        if message.startswith(b'{"type":"error"'):
            self.fail(message.decode())
        elif not self.joined.done():
            self._version = json.loads(message)["version"]
            self.joined.set_result(None)
        return False


class Spider(Contender):
    """`spider serve` on SQLite. Keyword arguments are settings."""

    name = "Spider"
    # All load comes from one address. The limits on each player stay as they are.
    _LIFTED = ("requests_per_second", "sessions_per_minute", "games_per_minute", "sockets")

    def __init__(self, **settings: object) -> None:
        lifted = {f"address_{limit}": 10**6 for limit in self._LIFTED}
        self._settings = {"solver_workers": 0, "log_level": "warning", **lifted, **settings}

    def start(self, folder: Path) -> Process:
        settings = {"store": folder / "spider.sqlite3", **self._settings}
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("SPIDER_")}
        own = {f"SPIDER_{name.upper()}": str(value) for name, value in settings.items()}
        return Process(
            [sys.executable, "-m", "spider_solitaire", "serve", "--port", "0"],
            inherited | own | {"PYTHONPATH": str(self.source(folder) / "server")},
        )

    def source(self, folder: Path) -> Path:
        return ROOT

    async def sign_up(self) -> str:
        return str((await self.call("POST", "/api/v1/sessions"))["token"])

    async def deal(self, token: str, suits: int, number: int) -> str:
        body = {"suits": suits, "number": number}
        return str((await self.call("POST", "/api/v1/games", body, token))["id"])

    async def sit(self, script: Script, token: str | None = None) -> Table:
        token = token or await self.sign_up()
        game_id = await self.deal(token, SUITS, script.number)
        commands = [frame(_json(command)) for command in numbered(script)]
        return Table(game_id, await self.watch(game_id, token), commands)

    async def watch(self, game_id: str, token: str | None = None) -> Socket:
        cookie = token and f"spider_session={token}"
        return await self.connect(_SpiderSocket(), f"/api/v1/games/{game_id}/ws", cookie)


class PlainSpider(Spider):
    name = "Spider, plain ASGI"

    def __init__(self) -> None:
        super().__init__(direct_writes=False)


class ReleasedSpider(Spider):
    """The last release's code, with today's interpreter and libraries."""

    name = "Spider, last release"

    def source(self, folder: Path) -> Path:
        try:
            unpack_release(LAST_RELEASE, folder)
        except subprocess.CalledProcessError:
            raise BenchFailure(f"this checkout's history lacks commit {LAST_RELEASE}") from None
        return folder


def _node(program: str) -> Process:
    node = HERE / "rivals/node_modules/node/bin/node"
    if not node.exists():
        raise BenchFailure("the rivals are not installed; run `npm ci` in bench/load/rivals")
    return Process([node, HERE / "rivals" / program], {**os.environ, "NODE_ENV": "production"})


class _ColyseusSocket(Socket):
    JOIN_ROOM, ROOM_DATA = b"\x0a", b"\x0d"

    def is_diff(self, message: bytes) -> bool:
        if message.startswith(self.JOIN_ROOM):
            self.send(self.JOIN_ROOM, BINARY)
            self.joined.set_result(None)
        return message.startswith(self.ROOM_DATA)


def _msgpack(value: dict[str, Any] | str | int) -> bytes:
    """Enough of MessagePack for a command: small maps, short strings and 16-bit numbers."""
    if isinstance(value, dict):
        pairs = (_msgpack(key) + _msgpack(item) for key, item in value.items())
        return bytes([0x80 | len(value)]) + b"".join(pairs)
    if isinstance(value, str):
        return bytes([0xA0 | len(value)]) + value.encode()
    return bytes([value]) if value < 128 else b"\xcd" + value.to_bytes(2)


class Colyseus(Contender):
    name = "Colyseus"

    def start(self, folder: Path) -> Process:
        return _node("colyseus.js")

    async def sit(self, script: Script) -> Table:
        seat = await self.call("POST", "/matchmake/create/cards", {})
        head = _ColyseusSocket.ROOM_DATA + _msgpack("play")
        commands = [frame(head + _msgpack(command), BINARY) for command in numbered(script)]
        return Table(seat["roomId"], await self._take(seat), commands)

    async def watch(self, game_id: str) -> Socket:
        return await self._take(await self.call("POST", f"/matchmake/joinById/{game_id}", {}))

    async def _take(self, seat: dict[str, str]) -> Socket:
        path = "/{processId}/{roomId}?sessionId={sessionId}".format_map(seat)
        return await self.connect(_ColyseusSocket(), path)


class _SocketIoSocket(Socket):
    def __init__(self, *sync: str | None) -> None:
        super().__init__()
        self._sync = sync

    def is_diff(self, message: bytes) -> bool:
        if message.startswith(b'42/cards,["update"'):
            return True
        if message == b"2":
            self.send(b"3")
        elif message.startswith(b"0"):
            self.send(b"40/cards,")
        elif message.startswith(b"40"):
            self.send(b"42/cards," + _json(["sync", *self._sync]))
        elif message.startswith(b'42/cards,["sync"'):
            self.joined.set_result(None)
        return False


class BoardgameIo(Contender):
    name = "boardgame.io"
    _PATH = "/socket.io/?EIO=4&transport=websocket"

    def start(self, folder: Path) -> Process:
        return _node("boardgame.js")

    async def sit(self, script: Script) -> Table:
        match = (await self.call("POST", "/games/cards/create", {"numPlayers": 1}))["matchID"]
        seat = await self.call("POST", f"/games/cards/{match}/join", {"playerName": "Player"})
        player = {"playerID": "0", "credentials": seat["playerCredentials"]}
        commands = []
        for version, command in enumerate(script.commands):
            move = {"type": "MAKE_MOVE", "payload": {"type": "play", "args": [command], **player}}
            commands.append(frame(b"42/cards," + _json(["update", move, version, match, "0"])))
        socket = await self.connect(_SocketIoSocket(match, *player.values()), self._PATH)
        return Table(match, socket, commands)

    async def watch(self, game_id: str) -> Socket:
        return await self.connect(_SocketIoSocket(game_id, None, None), self._PATH)


class _FloorSocket(Socket):
    def is_diff(self, message: bytes) -> bool:
        if self.joined.done():
            return True
        self.joined.set_result(None)
        return False


class Floor(Contender):
    name = "Floor"
    _rooms = count(1)

    def start(self, folder: Path) -> Process:
        subprocess.run(["cc", "-O2", "-o", folder / "floor", HERE / "floor.c"], check=True)
        return Process([folder / "floor"], os.environ)

    async def sit(self, script: Script) -> Table:
        room = str(next(self._rooms))
        commands = [frame(_json(command)) for command in numbered(script)]
        return Table(room, await self.watch(room), commands)

    async def watch(self, game_id: str) -> Socket:
        return await self.connect(_FloorSocket(), f"/{game_id}")
