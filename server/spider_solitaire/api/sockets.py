"""The game and race sockets: admit, then read, check and pass on each message."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from typing import Any, Protocol

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json
from starlette.routing import WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from ..metrics import REFUSALS
from ..play.rooms import Listener
from ..play.services import Services
from ..protocol.commands import MoveCommand, PlainCommand
from ..protocol.errors import Refusal, describe_faults
from ..protocol.messages import GAME_CLIENT_MESSAGES, RACE_CLIENT_MESSAGES, Auth, ErrorMessage, Mute
from ..protocol.players import Player
from .callers import address_of, identify, player_with_token, services_of, token_of
from .problems import EXPECTED_FAILURES, refusal_for
from .wires import wire_for

_MESSAGES_PER_TURN = 16


class _Host(Protocol):
    """Whoever looks after the listeners of a game or a race."""

    def sign_in(self, place: Any, listener: Listener, player: Player, /) -> Awaitable[None]: ...

    def say(self, place: Any, listener: Listener, message: Any, /) -> Awaitable[None]: ...


async def _game_socket(websocket: WebSocket) -> None:
    visits = services_of(websocket).visits
    game_id, since = websocket.path_params["game_id"], websocket.query_params.get("since")

    def visit(listener: Listener) -> AbstractAsyncContextManager[Any]:
        if since is not None and not re.fullmatch("[0-9]{1,18}", since):
            raise Refusal("invalid", "since: give the last version that you have.")
        return visits.visit(game_id, listener, None if since is None else int(since))

    await _serve(websocket, GAME_CLIENT_MESSAGES, visits, visit)


async def _race_socket(websocket: WebSocket) -> None:
    feed, race_id = services_of(websocket).race_feed, websocket.path_params["race_id"]
    await _serve(websocket, RACE_CLIENT_MESSAGES, feed, lambda each: feed.visit(race_id, each))


# Plain routes: FastAPI's dependency machinery would stay in memory for as long as each socket.
SOCKET_ROUTES = [
    WebSocketRoute("/api/v1/games/{game_id}/ws", _game_socket),
    WebSocketRoute("/api/v1/races/{race_id}/ws", _race_socket),
]


class SocketsFirst:
    """Leads sockets past the HTTP middleware.

    Its dozen suspended calls would stay in memory with each socket, and be resumed twice a move.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            for route in SOCKET_ROUTES:
                if found := route.matches(scope)[1]:
                    scope.update(found, app=self._app)
                    await route.endpoint(WebSocket(scope, receive, send))
                    return
        await self._app(scope, receive, send)


async def _serve(
    websocket: WebSocket,
    messages: TypeAdapter[Any],
    host: _Host,
    visit: Callable[[Listener], AbstractAsyncContextManager[Any]],
) -> None:
    services, address = services_of(websocket), address_of(websocket.scope)
    # A browser learns nothing from a refused handshake, so accept first and refuse after.
    await websocket.accept()
    wire = wire_for(websocket, services.settings.max_backlog_bytes)
    listener = Listener(wire, player=None)
    try:
        services.limits.requests.take(address)
        with services.limits.sockets.hold(address):
            listener.player = await identify(websocket)
            if listener.player and (token := await token_of(websocket)):
                services.devices.attach(wire, token)
            async with visit(listener) as place:
                heard = 0
                while (event := await websocket.receive())["type"] == "websocket.receive":
                    text = event.get("text")
                    try:
                        await _handle(services, host, place, listener, messages, text)
                    except EXPECTED_FAILURES as error:
                        _tell_refusal(listener, refusal_for(error), text)
                    heard += 1
                    if heard % _MESSAGES_PER_TURN == 0:
                        await asyncio.sleep(0)  # a flood must let others through
    except EXPECTED_FAILURES as error:
        refusal = refusal_for(error)
        _tell_refusal(listener, refusal, None)
        wire.close(4000 + refusal.status, refusal.code)
    finally:
        services.devices.detach(wire)
        await wire.drain()


async def _handle(
    services: Services,
    host: _Host,
    place: Any,
    listener: Listener,
    messages: TypeAdapter[Any],
    text: str | None,
) -> None:
    message = _read(messages, text, services.settings.max_message_bytes)
    if type(message) in (MoveCommand, PlainCommand):
        services.limits.commands.take(listener.key)
        return await host.say(place, listener, message)
    services.limits.messages.take(listener.key)
    if isinstance(message, Auth):
        await host.sign_in(place, listener, await player_with_token(services, message.token))
        services.devices.attach(listener.wire, message.token)
    elif isinstance(message, Mute):
        listener.hears_reactions = not message.reactions
        listener.hears_suggestions = not message.suggestions
    else:
        await host.say(place, listener, message)
    return None


def _read(messages: TypeAdapter[Any], text: str | None, max_bytes: int) -> Any:
    if text is None:
        raise Refusal("invalid", "Send JSON in a text frame, not a binary one.")
    if len(encoded := text.encode()) > max_bytes:
        raise Refusal("too_large", f"A message may be {max_bytes} bytes.")
    try:
        return messages.validate_json(encoded)
    except ValidationError as faults:
        raise Refusal("invalid", describe_faults(faults)) from None


def _tell_refusal(listener: Listener, refusal: Refusal, text: str | None) -> None:
    REFUSALS.labels(refusal.code).inc()
    listener.tell(
        ErrorMessage(
            id=_id_in(text),
            code=refusal.code,
            detail=refusal.detail,
            retry_after=refusal.retry_after,
        )
    )


def _id_in(text: str | None) -> str | None:
    """Even a malformed command is answered under its own id, if it has one."""
    with suppress(ValueError):
        match from_json(text or ""):
            case {"id": str(found)}:
                return found
    return None
