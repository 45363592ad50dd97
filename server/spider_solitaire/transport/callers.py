"""Who is calling: their address, and the session behind their token or cookie."""

import ipaddress
from typing import Annotated, Any, TypeVar, cast

from fastapi import Depends, Request
from starlette.requests import HTTPConnection
from starlette.types import Scope

from ..core import Core
from ..players.bans import require_not_banned
from ..protocol.errors import Refusal
from ..protocol.players import Player
from .cookies import token_in_cookies

T = TypeVar("T")


def service_of(connection: HTTPConnection, kind: type[T]) -> T:
    return cast(T, connection.app.state.services[kind])


def core_of(connection: HTTPConnection) -> Core:
    return service_of(connection, Core)


def use(kind: type) -> Any:
    """Gives a route one of the services that were built: `Annotated[Lobby, use(Lobby)]`."""

    async def service(request: Request) -> object:
        return service_of(request, kind)

    return Depends(service)


def address_of(scope: Scope) -> str:
    """What the per-address limits count. One household holds a whole IPv6 /64."""
    host: str = scope["client"][0] if scope.get("client") else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or int(address) >> 64)


async def player_with_token(core: Core, token: str) -> Player:
    if (player := await core.players.by_token(token)) is None:
        raise Refusal("unauthenticated", "This token is not known. POST /api/v1/sessions for one.")
    return player


def bearer_token(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    # Any other scheme belongs to a proxy in front of us.
    return token.strip() if scheme.lower() == "bearer" else None


async def token_of(connection: HTTPConnection) -> str | None:
    """The caller's token, valid or not."""
    if (token := bearer_token(connection)) is not None:
        return token
    return await token_in_cookies(core_of(connection).players, connection)


async def identify(connection: HTTPConnection) -> Player | None:
    """A wrong token is an error, but a stale cookie only makes a guest."""
    core = core_of(connection)
    if (token := bearer_token(connection)) is not None:
        return await player_with_token(core, token)
    cookie = await token_in_cookies(core.players, connection)
    return await core.players.by_token(cookie) if cookie else None


async def _address(request: Request) -> str:
    return address_of(request.scope)


async def _viewer_id(request: Request) -> str | None:
    player = await identify(request)
    return None if player is None else player.id


async def _player(request: Request) -> Player:
    if (player := await identify(request)) is None:
        raise Refusal(
            "unauthenticated",
            "POST /api/v1/sessions, then send `Authorization: Bearer TOKEN` with each request.",
        )
    return player


async def _contestant(request: Request, me: Annotated[Player, Depends(_player)]) -> Player:
    # From the store, so that a ban holds at once on every node.
    await core_of(request).store.read(require_not_banned, me.id)
    return me


async def _token(request: Request) -> str:
    return await token_of(request) or ""


Token = Annotated[str, Depends(_token)]
UseCore = Annotated[Core, use(Core)]
Address = Annotated[str, Depends(_address)]
ViewerId = Annotated[str | None, Depends(_viewer_id)]
Me = Annotated[Player, Depends(_player)]
# As `Me`, for the way into a contest: it refuses a banned player.
Contestant = Annotated[Player, Depends(_contestant)]
