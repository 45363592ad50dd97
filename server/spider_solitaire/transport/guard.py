"""Refuses a flood or an oversized body before any route spends time on it."""

import asyncio
from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..protocol.errors import Refusal
from ..runtime.limits import Limits
from .callers import address_of
from .problems import problem_response

_API_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-robots-tag", b"noindex"),
]
_STOPPING = Refusal("unavailable", "The server is restarting. Try again.")


class Guard:
    """Middleware that applies the limits on requests and on a body's size."""

    def __init__(self, app: ASGIApp, limits: Limits, max_body_bytes: int) -> None:
        self._app, self._limits, self._max_body_bytes = app, limits, max_body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if scope["type"] == "http" and scope["path"].startswith("/api/"):
                await self._guard(scope, receive, send)
            else:
                await self._app(scope, receive, send)
        except asyncio.CancelledError:
            # The server is stopping and will wait no longer. That is no crash, and no 500.
            if scope["type"] == "http":
                with suppress(RuntimeError):  # the answer had begun
                    await problem_response(_STOPPING)(scope, receive, send)

    async def _guard(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            self._limits.requests.take(address_of(scope))
            body = await self._read_body(scope, receive)
        except Refusal as refusal:
            return await problem_response(refusal)(scope, receive, send)
        if body is None:
            return None
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        async def send_uncached(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_API_HEADERS]
            await send(message)

        # A body is JSON whatever it is labelled, so that a bare `curl -d` works.
        headers = [header for header in scope["headers"] if header[0] != b"content-type"]
        scope["headers"] = [*headers, (b"content-type", b"application/json")]
        return await self._app(scope, replay, send_uncached)

    async def _read_body(self, scope: Scope, receive: Receive) -> bytes | None:
        """None if the client went away."""
        self._require_small(int(dict(scope["headers"]).get(b"content-length", 0)))
        body = bytearray()
        while (message := await receive())["type"] == "http.request":
            body += message.get("body", b"")
            self._require_small(len(body))
            if not message.get("more_body"):
                return bytes(body)
        return None

    def _require_small(self, size: int) -> None:
        if size > self._max_body_bytes:
            raise Refusal("too_large", f"A request's body may be {self._max_body_bytes} bytes.")
