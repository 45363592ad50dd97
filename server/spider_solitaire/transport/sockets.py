"""Every socket: admit, then read, check and pass on each message."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json
from starlette.requests import HTTPConnection
from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from ..core import Core
from ..metrics import REFUSALS
from ..protocol.commands import MoveCommand, PlainCommand
from ..protocol.errors import Refusal, describe_faults
from ..protocol.messages import Auth, ErrorMessage, GameClientMessage, GameServerMessage, Mute
from ..realtime.rooms import Listener
from .callers import address_of, core_of, identify, player_with_token, token_of
from .feature import Feature, SocketHandler, SocketKind
from .problems import EXPECTED_FAILURES, problem_response, refusal_for
from .proxy_faults import changed_host_of_socket, missing_upgrade
from .wires import wire_for

_MESSAGES_PER_TURN = 16


def _connect_to_game(
    websocket: WebSocket, game_id: str, listener: Listener
) -> AbstractAsyncContextManager[Any]:
    since = websocket.query_params.get("since")
    if since is not None and not re.fullmatch("[0-9]{1,18}", since):
        raise Refusal("invalid", "since: give the last version that you have.")
    version = None if since is None else int(since)
    return core_of(websocket).connections.connect(game_id, listener, version)


_GAME_SOCKET = SocketKind(
    "game",
    "A snapshot at once, then a diff for every version, in order and without gaps. "
    "With `?since=VERSION`, the diffs after that version instead of the snapshot.",
    GameServerMessage,
    GameClientMessage,
    handler=lambda websocket: core_of(websocket).connections,
    connect=_connect_to_game,
    query={
        "since": {
            "type": "integer",
            "minimum": 0,
            "description": "Send the diffs after this version instead of a snapshot, unless there "
            "are more than 1,000.",
        }
    },
)


def socket_kinds(features: Sequence[Feature]) -> list[SocketKind]:
    return [_GAME_SOCKET, *(kind for feature in features for kind in feature.sockets)]


class SocketsFirst:
    """Lets sockets bypass FastAPI's middleware and routing.

    Their dozen suspended calls would stay in memory with each socket, and be resumed twice a move.
    """

    def __init__(self, app: ASGIApp, kinds: Sequence[SocketKind]) -> None:
        self._app = app
        self._routes: list[tuple[re.Pattern[str], SocketKind, TypeAdapter[Any]]] = [
            (compile_path(kind.address)[0], kind, TypeAdapter(kind.from_client)) for kind in kinds
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            for pattern, kind, messages in self._routes:
                if found := pattern.match(scope["path"]):
                    scope["app"] = self._app
                    # The server is stopping and will wait no longer. That is no crash.
                    with suppress(asyncio.CancelledError):
                        await _serve(WebSocket(scope, receive, send), kind, messages, found[1])
                    return
        elif scope.get("path", "").endswith("/ws") and (
            refusal := missing_upgrade(HTTPConnection(scope))
        ):
            await problem_response(refusal)(scope, receive, send)
            return
        await self._app(scope, receive, send)


async def _serve(
    websocket: WebSocket, kind: SocketKind, messages: TypeAdapter[Any], place_id: str
) -> None:
    handler = kind.handler(websocket)
    core, address = core_of(websocket), address_of(websocket.scope)
    # A browser learns nothing from a refused handshake, so accept first and refuse after.
    await websocket.accept()
    wire = wire_for(websocket, core.settings.max_backlog_bytes)
    listener = Listener(wire, player=None)
    try:
        core.limits.requests.take(address)
        with core.limits.sockets.hold(address):
            listener.player = await identify(websocket)
            if listener.player and (token := await token_of(websocket)):
                core.devices.attach(wire, token)
            async with kind.connect(websocket, place_id, listener) as place:
                if not listener.player and (fault := changed_host_of_socket(websocket)):
                    _tell_refusal(listener, fault, None)
                received = 0
                while (event := await websocket.receive())["type"] == "websocket.receive":
                    text = event.get("text")
                    try:
                        await _handle(core, handler, place, listener, messages, text)
                    except EXPECTED_FAILURES as error:
                        _tell_refusal(listener, refusal_for(error), text)
                    received += 1
                    if received % _MESSAGES_PER_TURN == 0:
                        await asyncio.sleep(0)  # so that a flood does not stall other sockets
    except EXPECTED_FAILURES as error:
        refusal = refusal_for(error)
        _tell_refusal(listener, refusal, None)
        wire.close(4000 + refusal.status, refusal.code)
    finally:
        core.devices.detach(wire)
        await wire.drain()


async def _handle(
    core: Core,
    handler: SocketHandler,
    place: Any,
    listener: Listener,
    messages: TypeAdapter[Any],
    text: str | None,
) -> None:
    message = _read(messages, text, core.settings.max_message_bytes)
    if type(message) in (MoveCommand, PlainCommand):
        core.limits.commands.take(listener.key)
        return await handler.receive(place, listener, message)
    core.limits.messages.take(listener.key)
    if isinstance(message, Auth):
        await handler.sign_in(place, listener, await player_with_token(core, message.token))
        core.devices.attach(listener.wire, message.token)
    elif isinstance(message, Mute):
        listener.hears_reactions = not message.reactions
        listener.hears_suggestions = not message.suggestions
    else:
        await handler.receive(place, listener, message)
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
            reason=refusal.reason,
        )
    )


def _id_in(text: str | None) -> str | None:
    """Even a malformed command is answered under its own id, if it has one."""
    with suppress(ValueError):
        match from_json(text or ""):
            case {"id": str(found)}:
                return found
    return None
