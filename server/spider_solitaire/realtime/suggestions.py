"""Carries a watcher's suggestion to the players on every node, and learns whether one saw it."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from ..protocol.messages import Suggestion
from ..runtime.identifiers import new_id
from ..storage import Bus
from .rooms import Room

# For a node that has died with a player still counted as present.
_ANSWER_SECONDS = 3


class _MoveSuggested(NamedTuple):
    topic: str
    suggestion: Suggestion
    ticket: str


class _SuggestionAnswered(NamedTuple):
    ticket: str
    node_id: str
    seen: bool


class Suggestions:
    """Shows a suggestion to a room's players, and waits for other nodes to say if they did."""

    def __init__(self, bus: Bus, occupied: dict[str, Room]) -> None:
        self._bus, self._occupied = bus, occupied
        self._answers: dict[str, asyncio.Queue[tuple[str, bool]]] = {}
        bus.subscribe(_MoveSuggested, self._on_suggestion)
        bus.subscribe(_SuggestionAnswered, self._on_answer)

    async def deliver(self, topic: str, suggestion: Suggestion, nodes: set[str]) -> bool:
        """Whether it reached a player who is looking, here or on one of `nodes`."""
        ticket, silent = new_id(), set(nodes)
        self._bus.publish(_MoveSuggested(topic, suggestion, ticket), topic)
        seen = self._show(topic, suggestion)
        answers = self._answers[ticket] = asyncio.Queue()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_ANSWER_SECONDS):
                    while silent and not seen:
                        node_id, seen = await answers.get()
                        silent.discard(node_id)
        finally:
            del self._answers[ticket]
        return seen

    def _show(self, topic: str, suggestion: Suggestion) -> bool:
        room = self._occupied.get(topic)
        hearers = [each for each in room.players if each.hears_suggestions] if room else []
        for listener in hearers:
            listener.tell(suggestion)
        return any(listener.visible for listener in hearers)

    def _on_suggestion(self, event: _MoveSuggested) -> None:
        seen = self._show(event.topic, event.suggestion)
        self._bus.publish(_SuggestionAnswered(event.ticket, self._bus.node_id, seen), event.topic)

    def _on_answer(self, event: _SuggestionAnswered) -> None:
        if answers := self._answers.get(event.ticket):
            answers.put_nowait((event.node_id, event.seen))
