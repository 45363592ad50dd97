"""A socket's sending end, as the services see it. `transport/wires.py` implements it."""

from typing import Protocol

from pydantic import BaseModel

CLOSE_RECONNECT, CLOSE_SIGNED_OUT, CLOSE_GONE = 1012, 4401, 4404


class Packet:
    """JSON messages that go out in one write. Encoded once, however many get them."""

    __slots__ = ("framed", "messages")

    def __init__(self, *messages: bytes) -> None:
        self.messages = messages
        self.framed: bytes | None = None  # kept here by the first wire that frames them

    @classmethod
    def of(cls, message: BaseModel) -> "Packet":
        return cls(message.model_dump_json().encode())


class Wire(Protocol):
    """One socket's sending end. Neither call waits; a socket that falls behind is cut off."""

    def send(self, packet: Packet) -> None: ...

    def close(self, code: int, reason: str) -> None: ...
