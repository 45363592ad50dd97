"""uvicorn's WebSocket protocol, with direct writes, and floods parsed a little at a time.

The base class is internal to uvicorn, which is why pyproject.toml bounds its version.
"""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request

EXTENSION = "spider.direct_write"

_BYTES_PER_TURN = 1024
_CLOSE_SECONDS = 5


class DirectProtocol(WebSocketsSansIOProtocol):
    """Offers itself to the application, so that one prebuilt frame can go to every watcher."""

    _unparsed = b""

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if hasattr(self, "scope"):
            self.scope["extensions"][EXTENSION] = {"protocol": self}

    def start_keepalive(self) -> None:
        super().start_keepalive()
        # The handshake is over, and its headers would take a quarter of the socket's memory.
        self.request.headers.clear()
        self.response.headers.clear()

    def data_received(self, data: bytes) -> None:
        is_parsing, self._unparsed = bool(self._unparsed), self._unparsed + data
        if not is_parsing:
            self._parse_some()

    def close(self, code: int, reason: str) -> None:
        if not (self.close_sent or self.transport.is_closing()):
            self.conn.send_close(code, reason)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
            if not self._unparsed:
                self.transport.resume_reading()  # to hear the peer's answer
            self.close_timer = self.loop.call_later(_CLOSE_SECONDS, self.transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # it refers to its owner, so only a full collection would free it

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()

    def shutdown(self) -> None:
        # Closing waits for the buffer to drain, which it never will if the peer does not read.
        if self.transport.get_write_buffer_size():
            self.transport.abort()
        else:
            super().shutdown()

    def _parse_some(self) -> None:
        """One read can hold 40,000 frames, and parsing them in one go would stall every game."""
        if self.transport.is_closing():
            return
        some, self._unparsed = self._unparsed[:_BYTES_PER_TURN], self._unparsed[_BYTES_PER_TURN:]
        # The base class would stop reading for each message, which costs two system calls.
        self.read_paused = True
        super().data_received(some)
        if self.transport.is_closing():
            return
        # It reads on when `read_paused` is set and the application has caught up.
        self.read_paused = self.queue.qsize() > 1 and not (self._unparsed or self.close_sent)
        if self._unparsed or self.read_paused:
            self.transport.pause_reading()
        else:
            self.transport.resume_reading()
        if self._unparsed:
            self.loop.call_soon(self._parse_some)
