"""Every wait that the client makes, done by blocking or with asyncio. Nothing else differs."""

import asyncio
import ssl
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import cache
from typing import Any, Protocol, TypeAlias

import httpx
from websockets.asyncio.client import connect as connect_async
from websockets.sync.client import connect

Headers: TypeAlias = dict[str, str]
Receive: TypeAlias = Callable[[], Awaitable[str | bytes]]

_CONNECT_SECONDS = 10
_ANSWER_SECONDS = 120  # the solver may be looking for a deal
_SILENCE_SECONDS = 45  # two heartbeats were missed
_IDLE_SECONDS = 2  # a proxy may close an idle connection long before Spider's 75 seconds

_HTTP: dict[str, Any] = {
    "timeout": httpx.Timeout(_ANSWER_SECONDS, connect=_CONNECT_SECONDS),
    "limits": httpx.Limits(keepalive_expiry=_IDLE_SECONDS),
}
_SOCKET: dict[str, Any] = {
    "open_timeout": _CONNECT_SECONDS,
    "close_timeout": 1,
    "ping_interval": None,
}


@cache
def _trust() -> ssl.SSLContext:
    """Loading the certificates is nearly all that making a client costs, so it is done once."""
    return httpx.create_ssl_context()


class Network(Protocol):
    """What a connection waits for."""

    async def send(
        self, method: str, url: str, content: bytes | None, headers: Headers
    ) -> httpx.Response: ...

    def socket(self, url: str, headers: Headers) -> AbstractAsyncContextManager[Receive]: ...

    def lock(self) -> AbstractAsyncContextManager[None]: ...

    async def sleep(self, seconds: float) -> None: ...

    async def close(self) -> None: ...


class BlockingNetwork:
    """Its coroutines block, and never suspend."""

    def __init__(self) -> None:
        self._http, self._lock = httpx.Client(verify=_trust(), **_HTTP), threading.Lock()

    async def send(
        self, method: str, url: str, content: bytes | None, headers: Headers
    ) -> httpx.Response:
        return self._http.request(method, url, content=content, headers=headers)

    @asynccontextmanager
    async def socket(self, url: str, headers: Headers) -> AsyncIterator[Receive]:
        with connect(url, additional_headers=headers, **_SOCKET) as socket:

            async def receive() -> str | bytes:
                message: str | bytes = socket.recv(_SILENCE_SECONDS)
                return message

            yield receive

    @asynccontextmanager
    async def lock(self) -> AsyncIterator[None]:
        with self._lock:
            yield

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    async def close(self) -> None:
        self._http.close()


class AsyncioNetwork:
    """Its coroutines give way to the event loop."""

    def __init__(self) -> None:
        self._http, self._lock = httpx.AsyncClient(verify=_trust(), **_HTTP), asyncio.Lock()

    async def send(
        self, method: str, url: str, content: bytes | None, headers: Headers
    ) -> httpx.Response:
        return await self._http.request(method, url, content=content, headers=headers)

    @asynccontextmanager
    async def socket(self, url: str, headers: Headers) -> AsyncIterator[Receive]:
        async with connect_async(url, additional_headers=headers, **_SOCKET) as socket:

            async def receive() -> str | bytes:
                async with asyncio.timeout(_SILENCE_SECONDS):
                    return await socket.recv()

            yield receive

    def lock(self) -> asyncio.Lock:
        return self._lock

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def close(self) -> None:
        await self._http.aclose()
