"""What a feature hands to the application."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from fastapi import APIRouter, Request
from pydantic import BaseModel
from starlette.websockets import WebSocket

from ..core import Core
from ..protocol.players import Player
from ..realtime.rooms import Listener
from ..settings import Settings


class Preview(NamedTuple):
    """What a messenger shows for a link to a page."""

    title: str
    description: str
    picture: str | None = None  # the path of a wide one, in place of the icon


Language: TypeAlias = Literal["en", "ru"]
PagePreviewer: TypeAlias = Callable[[Request, Language], Awaitable[Preview | None]]


class SocketHandler(Protocol):
    """Handles a kind of socket. `place` is whatever its `connect` gave."""

    def sign_in(self, place: Any, listener: Listener, player: Player, /) -> Awaitable[None]: ...

    def receive(self, place: Any, listener: Listener, message: Any, /) -> Awaitable[None]: ...


@dataclass(frozen=True)
class SocketKind:
    """The socket at /api/v1/{name}s/{id}/ws. The two sides are unions of protocol models."""

    name: str
    description: str
    from_server: Any
    from_client: Any
    handler: Callable[[WebSocket], SocketHandler]
    connect: Callable[[WebSocket, str, Listener], AbstractAsyncContextManager[Any]]
    query: Mapping[str, Any] = field(default_factory=dict)  # a JSON Schema for each parameter

    @property
    def address(self) -> str:
        return f"/api/v1/{self.name}s/{{{self.name}_id}}/ws"


@dataclass(frozen=True)
class Reference:
    """A feature's part of the API reference."""

    tags: Mapping[str, str]  # each with its description
    examples: Mapping[str, Any] = field(default_factory=dict)  # by the schema's name
    path_parameters: Mapping[str, tuple[str, object]] = field(default_factory=dict)
    problems: Sequence[type[BaseModel]] = ()  # error bodies with more than `Problem` has


@dataclass(frozen=True)
class Feature:
    """A feature's routes, sockets and link previews, and how its services are built."""

    # Registers modes, jobs and event handlers with the core. Routes ask for what it returns
    # by type, with `use`.
    build: Callable[[Core], Iterable[object]]
    router: APIRouter
    reference: Reference
    sockets: Sequence[SocketKind] = ()
    previews: Mapping[str, PagePreviewer] = field(default_factory=dict)  # by the page's path
    # The paths of its pages that these settings turn off.
    pages_off: Callable[[Settings], Iterable[str]] = lambda _: ()
