"""uvicorn's WebSocket protocol, with short cuts for the frames that a game is made of.

The base class is internal to uvicorn, which is why pyproject.toml bounds its version.
"""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request

EXTENSION = "spider.direct_write"

# RFC 6455, section 5.2: the first byte of a final frame of each kind, and of a short masked
# frame the bit in its second byte and the size of its head.
_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
_MASKED, _HEAD = 0x80, 6
_BYTES_PER_TURN = 1024
_CLOSE_SECONDS = 5


class DirectProtocol(WebSocketsSansIOProtocol):
    """Offers itself to the application, so that one prebuilt frame can go to every watcher."""

    # While every read has been one whole frame, the parser holds nothing and can be passed by.
    _in_step = True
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
        if self._in_step and self.handshake_initiated:
            self._in_step = _is_one_short_frame(data)
            if self._in_step and data[0] == _TEXT and self._take_text(data):
                return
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

    def _take_text(self, frame: bytes) -> bool:
        """False leaves the frame to the base class: it is malformed, or the application is busy."""
        if self.close_sent or not self.queue.empty():
            return False
        try:
            text = apply_mask(frame[_HEAD:], frame[2:_HEAD]).decode()
        except UnicodeDecodeError:
            return False
        self.queue.put_nowait({"type": "websocket.receive", "text": text})
        return True

    def _parse_some(self) -> None:
        """One read can hold 40,000 frames, and parsing them in one go would stall every game."""
        if self.transport.is_closing():
            return
        some, self._unparsed = self._unparsed[:_BYTES_PER_TURN], self._unparsed[_BYTES_PER_TURN:]
        super().data_received(some)
        if self.transport.is_closing():
            return
        # The base class reads on when `read_paused` is set and the application has caught up.
        self.read_paused = not (self._unparsed or self.queue.empty() or self.close_sent)
        if self._unparsed or self.read_paused:
            self.transport.pause_reading()
        else:
            self.transport.resume_reading()
        if self._unparsed:
            self.loop.call_soon(self._parse_some)


def _is_one_short_frame(data: bytes) -> bool:
    size = len(data) - _HEAD
    return 0 <= size < 126 and data[1] == _MASKED | size and data[0] in (_TEXT, _PING, _PONG)
