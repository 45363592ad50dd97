"""Events, for this node and the others. One may be lost or repeated: the store decides."""

import logging
import secrets
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json

logger = logging.getLogger(__name__)

# A NamedTuple of JSON values. Between nodes it goes by its class's name, which must be unique.
Event: TypeAlias = tuple[Any, ...]
E = TypeVar("E", bound=Event)


class EventsMissed(NamedTuple):
    """The bus has connected or the store has recovered, so any event may have been missed."""


class TopicFollowed(NamedTuple):
    """A selective bus now hears of this topic, and may have missed what came before."""

    topic: str


class Bus:
    """Delivers events within one node. A subclass carries them to the others too."""

    has_other_nodes = False
    # Whether an event with a topic reaches only the nodes that follow it.
    is_selective = False

    def __init__(self) -> None:
        self.node_id = secrets.token_urlsafe(8)
        self._handlers: defaultdict[type[Event], list[Callable[[Any], object]]] = defaultdict(list)
        self._decoders: dict[str, TypeAdapter[Any]] = {}

    def subscribe(self, kind: type[E], handler: Callable[[E], object]) -> None:
        self._handlers[kind].append(handler)
        if self.has_other_nodes and kind.__name__ not in self._decoders:
            self._decoders[kind.__name__] = TypeAdapter(kind)

    def follow(self, topic: str) -> None:
        """Hear of a game or a room, until `unfollow` has been called as often."""

    def unfollow(self, topic: str) -> None:
        """Undo one `follow`."""

    def announce(self, event: Event, topic: str | None = None) -> None:
        """To this node and every other; with a topic, at least to those that follow it."""
        self.publish(event, topic)
        self.deliver(event)

    def publish(self, event: Event, topic: str | None = None) -> None:
        """To the other nodes only."""

    def deliver(self, event: Event) -> None:
        """To this node only."""
        for handler in self._handlers[type(event)]:
            try:
                handler(event)
            except Exception:
                logger.exception("a bus handler failed", extra={"event": type(event).__name__})

    async def flush(self) -> None:
        """Give what was published a moment to go out."""

    async def run(self) -> None:
        """Carry events until cancelled."""

    def _encode(self, event: Event) -> str:
        return to_json([type(event).__name__, event], ensure_ascii=True).decode()

    def _deliver_encoded(self, name: str, fields: list[Any]) -> None:
        if decoder := self._decoders.get(name):
            self.deliver(decoder.validate_python(fields))
