"""A contest's socket: the standings at once, and again whenever they look different."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from ..protocol.messages import React
from ..realtime.presence import PresenceTracker
from ..realtime.rooms import Listener, Room
from ..runtime.background import Background, best_effort

_LOOK_SECONDS = 0.2


@dataclass(eq=False)
class Audience:
    """One contest's sockets on this node. A subclass remembers what they were last sent."""

    room: Room


R = TypeVar("R", bound=Audience)


class Feed(ABC, Generic[R]):
    """Keeps the audiences of one kind of contest, and has each updated a few times a second.

    A move only changes its board, so it costs the same however many follow the standings.
    """

    def __init__(self, presence: PresenceTracker, background: Background) -> None:
        self._presence = presence
        self._audiences: dict[str, R] = {}
        background.every(_LOOK_SECONDS, self._update_all)

    @abstractmethod
    async def _update(self, audience: R, /) -> None: ...

    async def receive(self, audience: R, listener: Listener, message: React) -> None:
        await self._presence.react(audience.room, listener, message.reaction)

    @contextmanager
    def _attending(self, if_first: R, listener: Listener) -> Iterator[R]:
        """Put the listener in the room before the next `await`."""
        audience = self._audiences.setdefault(if_first.room.topic, if_first)
        try:
            yield audience
        finally:
            self._presence.leave(audience.room, listener)
            if not audience.room:
                del self._audiences[audience.room.topic]

    async def _update_all(self) -> None:
        for audience in list(self._audiences.values()):
            with best_effort():
                await self._update(audience)
