"""Who is calling: their address, and the session behind their token or cookie."""

import ipaddress
from typing import Annotated, cast

from fastapi import Depends, Request
from starlette.requests import HTTPConnection
from starlette.types import Scope

from ..play.services import Services
from ..protocol.errors import Refusal
from ..protocol.players import Player
from .cookies import token_in_cookies


def services_of(connection: HTTPConnection) -> Services:
    return cast(Services, connection.app.state.services)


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


async def player_with_token(services: Services, token: str) -> Player:
    if (player := await services.players.by_token(token)) is None:
        raise Refusal("unauthenticated", "This token is not known. POST /api/v1/sessions for one.")
    return player


def _bearer_token(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    # Any other scheme belongs to a proxy in front of us.
    return token.strip() if scheme.lower() == "bearer" else None


async def token_of(connection: HTTPConnection) -> str | None:
    """The caller's token, valid or not."""
    if (token := _bearer_token(connection)) is not None:
        return token
    return await token_in_cookies(services_of(connection).players, connection)


async def identify(connection: HTTPConnection) -> Player | None:
    """A wrong token is an error, but a stale cookie only makes a guest."""
    services = services_of(connection)
    if (token := _bearer_token(connection)) is not None:
        return await player_with_token(services, token)
    cookie = await token_in_cookies(services.players, connection)
    return await services.players.by_token(cookie) if cookie else None


async def _services(request: Request) -> Services:
    return services_of(request)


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


async def _token(request: Request) -> str:
    return await token_of(request) or ""


Token = Annotated[str, Depends(_token)]
Play = Annotated[Services, Depends(_services)]
Address = Annotated[str, Depends(_address)]
ViewerId = Annotated[str | None, Depends(_viewer_id)]
Me = Annotated[Player, Depends(_player)]
