"""The sockets around one game or race, and fan-out to them.

Players are written to at once. Watchers are served a few at a time between other work, and get
whatever piled up meanwhile in a single write, so no crowd delays a move.
"""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct
from pydantic import BaseModel

from ..protocol.players import Player
from ..protocol.state import Viewer
from ..runtime.turns import in_turns
from ..runtime.wire import Packet, Wire

_WATCHERS_PER_TURN = 64


class Frame(Struct, frozen=True, gc=False):
    """One version's diff."""

    version: int
    full: bytes
    blind: bytes | None  # only in a game that somebody may have to watch blind

    def json(self, blind: bool) -> bytes:
        if not blind:
            return self.full
        assert self.blind is not None
        return self.blind


@dataclass(slots=True, eq=False)
class Listener:
    """One socket, with who holds it and what it has been sent."""

    wire: Wire
    player: Player | None
    rights: Viewer | None = None  # in a game's room
    blind: bool = False
    version: int = 0  # the last one sent
    visible: bool = True
    hears_reactions: bool = True
    hears_suggestions: bool = True

    @property
    def player_id(self) -> str | None:
        return None if self.player is None else self.player.id

    @property
    def key(self) -> str:
        """Whom a rate limit counts against."""
        return self.player_id or str(id(self))

    def tell(self, message: BaseModel) -> None:
        self.wire.send(Packet.of(message))


class _Notice(NamedTuple):
    packet: Packet
    is_reaction: bool

    def send_to(self, listener: Listener) -> None:
        if listener.hears_reactions or not self.is_reaction:
            listener.wire.send(self.packet)


class Room:
    """The sockets of one game or race on this node."""

    def __init__(self, topic: str, *, reports_to_all: bool = True) -> None:
        self.topic = topic  # the id of the game or race
        # Any node may be asked who of a race is online, even one that does not follow it.
        self.reports_to_all = reports_to_all
        self.is_public = False  # strangers can find it, so names are shown as in a public list
        self.seats: Sequence[str] = ()  # the players whom presence lists, online or not
        self.players: dict[Listener, None] = {}
        self.watchers: dict[Listener, None] = {}
        self._frames: list[Frame] = []
        self._notices: list[_Notice] = []
        self._fan_out: asyncio.Task[None] | None = None

    def __iter__(self) -> Iterator[Listener]:
        return iter([*self.players, *self.watchers])

    def __len__(self) -> int:
        return len(self.players) + len(self.watchers)

    @property
    def is_attended(self) -> bool:
        for listener in self.players:  # noqa: SIM110 - asked twice a move, and any() is far slower
            if listener.visible:
                return True
        return False

    def place(self, listener: Listener, *, plays: bool) -> None:
        self.remove(listener)
        (self.players if plays else self.watchers)[listener] = None

    def remove(self, listener: Listener) -> None:
        self.players.pop(listener, None)
        self.watchers.pop(listener, None)

    def publish(self, frame: Frame) -> None:
        if self.players:
            packet = Packet(frame.full)
            for listener in self.players:
                listener.version = frame.version
                listener.wire.send(packet)
        if self.watchers:
            self._frames.append(frame)
            self._start_fan_out()

    def notify(self, packet: Packet, *, is_reaction: bool = False) -> None:
        """Send something that carries no version."""
        notice = _Notice(packet, is_reaction)
        for listener in self.players:
            notice.send_to(listener)
        self.notify_watchers(packet, is_reaction=is_reaction)

    def notify_watchers(self, packet: Packet, *, is_reaction: bool = False) -> None:
        if self.watchers:
            self._notices.append(_Notice(packet, is_reaction))
            self._start_fan_out()

    def _start_fan_out(self) -> None:
        if self._fan_out is None:
            self._fan_out = asyncio.create_task(self._serve_watchers())

    async def _serve_watchers(self) -> None:
        try:
            while self._frames or self._notices:
                frames, self._frames = self._frames, []
                notices, self._notices = self._notices, []
                watchers, packets = list(self.watchers), _Packets(frames)
                async for start in in_turns(range(0, len(watchers), _WATCHERS_PER_TURN), 1):
                    some = watchers[start : start + _WATCHERS_PER_TURN]
                    if frames:
                        packets.send_to(some)
                    for notice in notices:
                        for listener in some:
                            notice.send_to(listener)
        finally:
            self._fan_out = None


class _Packets(dict[tuple[int, bool], Packet]):
    """The frames after a version, for each kind of view. A newcomer's snapshot covers some."""

    def __init__(self, frames: list[Frame]) -> None:
        self._frames = frames

    def send_to(self, watchers: list[Listener]) -> None:
        latest = self._frames[-1].version
        for listener in watchers:
            if listener.version < latest:
                listener.wire.send(self[listener.version, listener.blind])
                listener.version = latest

    def __missing__(self, key: tuple[int, bool]) -> Packet:
        version, blind = key
        packet = self[key] = Packet(*[f.json(blind) for f in self._frames if f.version > version])
        return packet
