"""Carries a watcher's suggestion to the players on every node, and learns whether one saw it."""

import asyncio
from contextlib import suppress
from typing import Any

from ..protocol.messages import Suggestion
from ..storage import Bus
from .identifiers import new_id
from .rooms import Room

# For a node that has died with a player still counted as present.
_ANSWER_SECONDS = 3


class Suggestions:
    def __init__(self, bus: Bus, occupied: dict[str, Room]) -> None:
        self._bus, self._occupied = bus, occupied
        self._answers: dict[str, asyncio.Queue[tuple[str, bool]]] = {}
        bus.subscribe("suggestion", self._hear_suggestion)
        bus.subscribe("suggestion_answer", self._hear_answer)

    async def deliver(self, topic: str, suggestion: Suggestion, nodes: set[str]) -> bool:
        """Whether it reached a player who is looking, here or on one of `nodes`."""
        ticket, silent = new_id(), set(nodes)
        self._bus.publish("suggestion", topic, suggestion.model_dump(), ticket)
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

    def _hear_suggestion(self, topic: str, message: dict[str, Any], ticket: str) -> None:
        seen = self._show(topic, Suggestion(**message))
        self._bus.publish("suggestion_answer", ticket, self._bus.node_id, seen)

    def _hear_answer(self, ticket: str, node_id: str, seen: bool) -> None:
        if answers := self._answers.get(ticket):
            answers.put_nowait((node_id, seen))
