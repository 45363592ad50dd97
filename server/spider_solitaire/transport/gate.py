"""Keeps a private server's pages, API and sockets from whoever lacks its access code."""

import hmac
import unicodedata
from contextlib import suppress
from urllib.parse import unquote_to_bytes

from fastapi import Request
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from ..core import Core
from ..protocol.errors import Refusal
from ..protocol.messages import ErrorMessage
from ..protocol.players import ACCESS_HEADER
from .callers import address_of
from .cookies import is_same_origin
from .problems import EXPECTED_FAILURES, problem_response, refusal_for
from .proxy_faults import changed_host

_LOCKED_OUT = "spider.locked_out"
_COOKIE_PREFIX = "spider_access_"
_ENTRY = "/api/v1/access"
# The probes, the word to crawlers, and the web client's own files, which hold no data.
_OPEN_PATHS = (
    "/healthz",
    "/readyz",
    "/robots.txt",
    "/service-worker.js",
    "/manifest.webmanifest",
    "/favicon.ico",
)
_OPEN_FOLDERS = ("/assets/", "/icons/")
_FOR_PROGRAMS = ("/api/", "/openapi.json", "/asyncapi.json", "/metrics")


def is_locked_out(request: Request) -> bool:
    """The request is to be answered with the entry page."""
    return _LOCKED_OUT in request.scope


def _comparable(code: str) -> bytes:
    """Case and spaces do not matter, since a phone adds both."""
    return "".join(unicodedata.normalize("NFKC", code).casefold().split()).encode()


async def access_cookie(core: Core) -> tuple[str, str]:
    """Its name and value. The value does not give the code away, and ends when that changes."""
    code = _comparable(core.settings.access_code).decode()
    name = f"{_COOKIE_PREFIX}{await core.players.store_id():x}"
    return name, await core.signer.sign("access", code)


class Gate:
    """Middleware that stands before everything, so that a new route is private from the start."""

    def __init__(self, app: ASGIApp, core: Core) -> None:
        self._app, self._core = app, core
        self._code = _comparable(core.settings.access_code)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_open(scope):
            return await self._app(scope, receive, send)
        try:
            await self._admit(HTTPConnection(scope))
        except EXPECTED_FAILURES as error:
            return await self._refuse(refusal_for(error), scope, receive, send)
        return await self._app(scope, receive, send)

    async def _admit(self, connection: HTTPConnection) -> None:
        if connection.cookies and is_same_origin(connection):
            name, value = await access_cookie(self._core)
            if hmac.compare_digest(connection.cookies.get(name, "").encode(), value.encode()):
                return
        if not (given := connection.headers.get(ACCESS_HEADER, "").encode("latin-1")):
            is_our_page = connection.scope["path"] == _ENTRY or any(
                name.startswith(_COOKIE_PREFIX) for name in connection.cookies
            )
            fault = changed_host(connection) if is_our_page else None
            raise Refusal(
                "access_required",
                f"This server is private. Send its access code in an {ACCESS_HEADER} header.",
                reason=fault.reason if fault else None,
            )
        guesses, address = self._core.limits.access_guesses, address_of(connection.scope)
        guesses.check(address, 1)
        readings = (each.decode(errors="replace") for each in (given, unquote_to_bytes(given)))
        if not any(hmac.compare_digest(_comparable(each), self._code) for each in readings):
            guesses.charge(address, 1)
            raise Refusal("access_required", "This is not the server's access code.")

    async def _refuse(self, refusal: Refusal, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            websocket = WebSocket(scope, receive, send)
            await websocket.accept()
            error = ErrorMessage(
                id=None,
                code=refusal.code,
                detail=refusal.detail,
                retry_after=refusal.retry_after,
                reason=refusal.reason,
            )
            with suppress(WebSocketDisconnect):
                await websocket.send_text(error.model_dump_json())
                await websocket.close(4000 + refusal.status, refusal.code)
        elif refusal.code == "access_required" and _wants_page(scope):
            # The same page at every address, so that nobody learns what lies at one.
            await self._app({**scope, "path": "/", _LOCKED_OUT: True}, receive, send)
        else:
            response = problem_response(refusal)
            response.headers.update(
                {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"}
            )
            await response(scope, receive, send)


def _is_open(scope: Scope) -> bool:
    path = scope["path"]
    # A browser asks with OPTIONS whether it may send the header at all.
    return scope.get("method") == "OPTIONS" or path in _OPEN_PATHS or path.startswith(_OPEN_FOLDERS)


def _wants_page(scope: Scope) -> bool:
    return scope["method"] in ("GET", "HEAD") and not scope["path"].startswith(_FOR_PROGRAMS)
