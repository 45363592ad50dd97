"""The live chance of winning, for the watchers who ask for it."""

from dataclasses import dataclass, field

from ...games import access
from ...games.state.live import LiveGame
from ...protocol.messages import Chance, WatchChance
from ...realtime.rooms import Listener
from ...rules import Position, visible
from ...runtime.background import best_effort
from ...runtime.turns import in_turns
from ...runtime.wire import Packet
from ...solver import SolverPool


@dataclass
class _Audience:
    """The sockets of one game that asked, each with what it was last sent."""

    sent: dict[Listener, Packet | None] = field(default_factory=dict)
    position: Position | None = None
    packet: Packet | None = None


class ChanceFeed:
    """Asks the planner once for a game's table, however many are watching it."""

    def __init__(self, solver: SolverPool) -> None:
        self._solver = solver
        self._audiences: dict[LiveGame, _Audience] = {}

    async def subscribe(self, live: LiveGame, listener: Listener, _: WatchChance) -> None:
        assert listener.rights is not None
        access.require_chance(listener.rights)
        self._audiences.setdefault(live, _Audience()).sent[listener] = None

    async def send_updates(self) -> None:
        """One game at a time, so that watchers never take more than one place in the queue."""
        for live, audience in list(self._audiences.items()):
            audience.sent = {
                listener: packet
                for listener, packet in audience.sent.items()
                if listener in live.room.watchers
            }
            if not audience.sent:
                del self._audiences[live]
            elif self._solver.ready:
                with best_effort():
                    await self._update(live, audience)

    async def _update(self, live: LiveGame, audience: _Audience) -> None:
        position, version = live.timeline.game.position, live.timeline.version
        if position is not audience.position:
            chance = round(await self._solver.chance(visible(position)), 4)
            audience.position = position
            audience.packet = Packet.of(Chance(version=version, chance=chance))
        packet = audience.packet
        behind = [listener for listener, sent in audience.sent.items() if sent is not packet]
        async for listener in in_turns(behind, 64):
            # A watcher may have joined the contest since asking.
            if packet is not None and listener.rights and access.sees_chance(listener.rights):
                audience.sent[listener] = packet
                listener.wire.send(packet)
