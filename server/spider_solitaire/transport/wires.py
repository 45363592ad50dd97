"""Two ways to write to a socket without waiting for it. Both cut off one that stops reading."""

import asyncio
from collections import deque
from contextlib import suppress
from functools import lru_cache

from starlette.websockets import WebSocket, WebSocketDisconnect
from websockets.frames import Frame, Opcode

from ..runtime.wire import Packet
from .direct import EXTENSION, DirectProtocol

_CLOSE_TOO_SLOW = 1013


class DirectWire:
    """Writes frames straight to uvicorn's transport."""

    __slots__ = ("_is_closed", "_max_backlog", "_protocol", "_transport")

    def __init__(self, protocol: DirectProtocol, max_backlog: int) -> None:
        self._protocol, self._transport = protocol, protocol.transport
        self._max_backlog, self._is_closed = max_backlog, False

    def send(self, packet: Packet) -> None:
        transport = self._transport
        if self._is_closed or transport.is_closing():
            return
        if transport.get_write_buffer_size() > self._max_backlog:
            transport.abort()
            return
        if packet.framed is None:
            packet.framed = b"".join(map(_text_frame, packet.messages))
        transport.write(packet.framed)

    def close(self, code: int, reason: str) -> None:
        self._is_closed = True
        self._protocol.close(code, reason)

    async def drain(self) -> None:
        """The transport already holds all that was sent."""


def _text_frame(payload: bytes) -> bytes:
    return _text_header(len(payload)) + payload


@lru_cache(maxsize=2048)
def _text_header(size: int) -> bytes:
    return Frame(Opcode.TEXT, bytes(size)).serialize(mask=False).removesuffix(bytes(size))


class QueuedWire:
    """Plain ASGI, for any server: a queue, and a task that empties it."""

    def __init__(self, websocket: WebSocket, max_backlog: int) -> None:
        self._websocket, self._max_backlog = websocket, max_backlog
        self._queue: deque[bytes] = deque()
        self._backlog = 0
        self._closing: tuple[int, str] | None = None
        self._writer: asyncio.Task[None] | None = None

    def send(self, packet: Packet) -> None:
        if self._closing is not None:
            return
        if self._backlog > self._max_backlog:
            self._queue.clear()
            self.close(_CLOSE_TOO_SLOW, "You read too slowly. Reconnect.")
            return
        self._queue.extend(packet.messages)
        self._backlog += sum(map(len, packet.messages))
        self._start_writing()

    def close(self, code: int, reason: str) -> None:
        if self._closing is None:
            self._closing = code, reason
            self._start_writing()

    async def drain(self) -> None:
        if (writer := self._writer) is not None:
            await asyncio.wait([writer], timeout=1)
            writer.cancel()

    def _start_writing(self) -> None:
        if self._writer is None:
            self._writer = asyncio.create_task(self._write())

    async def _write(self) -> None:
        # Starlette raises either of these once the peer has gone.
        with suppress(WebSocketDisconnect, RuntimeError):
            while self._queue:
                message = self._queue.popleft()
                self._backlog -= len(message)
                await self._websocket.send_text(message.decode())
            if self._closing is not None:
                await self._websocket.close(*self._closing)
        self._writer = None


def wire_for(websocket: WebSocket, max_backlog: int) -> DirectWire | QueuedWire:
    # Taken out of the scope, which the protocol refers to: a cycle would outlive the socket.
    if offer := websocket.scope.get("extensions", {}).pop(EXTENSION, None):
        return DirectWire(offer["protocol"], max_backlog)
    return QueuedWire(websocket, max_backlog)
