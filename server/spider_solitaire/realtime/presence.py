"""Who is in each room, on all nodes together, and what they say to each other."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from pydantic import BaseModel

from ..players.events import BanChanged, PlayerDeleted, PlayerRenamed
from ..players.service import Players
from ..protocol.commands import MoveCommand
from ..protocol.messages import (
    Heartbeat,
    MovedOn,
    Presence,
    Reaction,
    ReactionName,
    Seat,
    Suggestion,
)
from ..protocol.players import Player
from ..runtime.background import best_effort
from ..runtime.limits import Limits
from ..runtime.turns import in_turns
from ..runtime.wallclock import now_ms
from ..runtime.wire import CLOSE_GONE, Packet
from ..storage import Bus
from ..storage.bus import EventsMissed, TopicFollowed
from .rooms import Listener, Room
from .suggestions import Suggestions

_NAMED_WATCHERS = 12
_BEAT_SECONDS = 10
# A node repeats its reports with every heartbeat, so one that is silent for longer is down.
_REPORT_SECONDS = 25


class _Report(NamedTuple):
    """One node's part of a room."""

    watchers: int
    watcher_ids: list[str]
    player_ids: list[str]
    attended: bool


class _PresenceReported(NamedTuple):
    topic: str
    node_id: str
    report: _Report


class _ReportsWanted(NamedTuple):
    pass


class _ReportWanted(NamedTuple):
    topic: str


class _Reacted(NamedTuple):
    topic: str
    reaction: Reaction


class PresenceTracker:
    """Knows who is in each room on every node, and sends presence, reactions and heartbeats."""

    def __init__(self, bus: Bus, players: Players, limits: Limits) -> None:
        self._bus, self._players, self._limits = bus, players, limits
        self._occupied: dict[str, Room] = {}
        self._changed: set[str] = set()
        self._remote: dict[str, dict[str, tuple[_Report, float]]] = {}
        self._moved_on: dict[str, MovedOn] = {}
        self._suggestions = Suggestions(bus, self._occupied)
        self._next_heartbeat = time.monotonic() + _BEAT_SECONDS
        self.on_first_listener: list[Callable[[str], object]] = []  # given the room's topic
        bus.subscribe(_PresenceReported, self._on_report)
        bus.subscribe(_Reacted, self._on_reaction)
        bus.subscribe(EventsMissed, lambda _: bus.announce(_ReportsWanted()))
        bus.subscribe(_ReportsWanted, self._send_heartbeat_soon)
        bus.subscribe(TopicFollowed, self._exchange_reports)
        bus.subscribe(_ReportWanted, self._report_if_occupied)
        bus.subscribe(PlayerRenamed, self._show_player_anew)
        bus.subscribe(BanChanged, self._show_player_anew)
        bus.subscribe(PlayerDeleted, self._show_player_anew)
        bus.subscribe(PlayerDeleted, self._sign_out)

    @property
    def sockets(self) -> int:
        return sum(map(len, self._occupied.values()))

    def enter(self, room: Room, listener: Listener, *, plays: bool) -> None:
        """Also moves a listener between the players and the watchers."""
        room.place(listener, plays=plays)
        is_first = room.topic not in self._occupied
        self._occupied[room.topic] = room
        if is_first:
            self._bus.follow(room.topic)
            for observer in self.on_first_listener:
                observer(room.topic)
        self.note_change(room)
        if plays:
            self._report(room)

    def leave(self, room: Room, listener: Listener) -> None:
        played = listener in room.players
        room.remove(listener)
        if not room:
            if self._occupied.pop(room.topic, None) is not None:
                self._bus.unfollow(room.topic)
            self._moved_on.pop(room.topic, None)
        self.note_change(room)
        if played or not room:
            self._report(room)

    def set_visible(self, room: Room, listener: Listener, visible: bool) -> None:
        listener.visible = visible
        if listener in room.players:
            self._report(room)

    def note_change(self, room: Room) -> None:
        self._changed.add(room.topic)

    def set_moved_on(self, room: Room, moved_on: MovedOn | None) -> None:
        if room and self._moved_on.get(room.topic) != moved_on:
            self._moved_on.pop(room.topic, None)
            if moved_on is not None:
                self._moved_on[room.topic] = moved_on
            self.note_change(room)

    def is_attended(self, room: Room) -> bool:
        """Whether a player is looking at it, through any node."""
        return room.is_attended or any(report.attended for report in self._elsewhere(room.topic))

    def online_players(self, topic: str) -> set[str]:
        here = self._occupied.get(topic)
        ids = {listener.key for listener in here.players} if here else set()
        return ids.union(*(report.player_ids for report in self._elsewhere(topic)))

    def tell_player(self, player_id: str, message: BaseModel) -> None:
        """On each of their sockets at this node."""
        for _, listener in self._sockets_of(player_id):
            listener.tell(message)

    async def react(self, room: Room, listener: Listener, reaction: ReactionName) -> None:
        by = await self._speaker(room, listener)
        self._bus.announce(_Reacted(room.topic, Reaction(reaction=reaction, by=by)), room.topic)

    async def suggest(self, room: Room, listener: Listener, command: MoveCommand) -> bool:
        """Whether any player saw it."""
        suggestion = Suggestion(command=command, by=await self._speaker(room, listener))
        reports = self._remote.get(room.topic, {})
        nodes = {node_id for node_id, (report, _) in reports.items() if report.player_ids}
        return await self._suggestions.deliver(room.topic, suggestion, nodes)

    async def send_updates(self) -> None:
        """Called every second: presence where it changed, and now and then a heartbeat."""
        changed, self._changed = self._changed, set()
        heartbeat = None
        if time.monotonic() >= self._next_heartbeat:
            self._next_heartbeat = time.monotonic() + _BEAT_SECONDS
            heartbeat = Packet.of(Heartbeat(now=now_ms()))
            changed |= self._forget_silent_nodes()
        async for topic in in_turns(list(self._occupied if heartbeat else changed), 16):
            if room := self._occupied.get(topic):
                self._report(room)
                if heartbeat:
                    room.notify(heartbeat)
                if topic in changed:
                    with best_effort():
                        room.notify(Packet.of(await self._presence_in(room)))

    async def _speaker(self, room: Room, listener: Listener) -> Player | None:
        self._limits.reactions.take(listener.key)
        self._limits.room_reactions.take(room.topic)
        return next(iter(await self._named(room, filter(None, [listener.player_id]))), None)

    async def _named(self, room: Room, ids: Iterable[str]) -> list[Player]:
        """A banned player is here as a guest."""
        listed = await self._players.for_public_list(ids)
        return listed if room.is_public else await self._players.by_ids(each.id for each in listed)

    async def _presence_in(self, room: Room) -> Presence:
        reports = [_report_on(room), *self._elsewhere(room.topic)]
        named = [each for report in reports for each in report.watcher_ids]
        watcher_ids = dict.fromkeys(named)  # somebody's tabs may be on several nodes
        online = self.online_players(room.topic)
        return Presence(
            watchers=sum(report.watchers for report in reports) - len(named) + len(watcher_ids),
            named_watchers=await self._named(room, islice(watcher_ids, _NAMED_WATCHERS)),
            players=[
                Seat(player=player, online=player.id in online)
                for player in await self._players.by_ids(room.seats, public=room.is_public)
                if player.name  # a deleted player has none, and no seat
            ],
            moved_on=self._moved_on.get(room.topic),
        )

    def _report(self, room: Room) -> None:
        if self._bus.has_other_nodes:
            event = _PresenceReported(room.topic, self._bus.node_id, _report_on(room))
            self._bus.publish(event, None if room.reports_to_all else room.topic)

    def _exchange_reports(self, event: TopicFollowed) -> None:
        self._bus.announce(_ReportWanted(event.topic), event.topic)

    def _report_if_occupied(self, event: _ReportWanted) -> None:
        if room := self._occupied.get(event.topic):
            self._report(room)

    def _elsewhere(self, topic: str) -> Iterator[_Report]:
        return (report for report, _ in self._remote.get(topic, {}).values())

    def _on_report(self, event: _PresenceReported) -> None:
        topic, node_id, report = event
        nodes = self._remote.setdefault(topic, {})
        if node_id not in nodes or nodes[node_id][0] != report:
            self._changed.add(topic)
        nodes[node_id] = report, time.monotonic() + _REPORT_SECONDS

    def _forget_silent_nodes(self) -> set[str]:
        now, affected = time.monotonic(), set()
        for topic, nodes in list(self._remote.items()):
            for node_id in [each for each, (_, expiry) in nodes.items() if expiry < now]:
                del nodes[node_id]
                affected.add(topic)
            if not nodes:
                del self._remote[topic]
        return affected

    def _send_heartbeat_soon(self, _: _ReportsWanted) -> None:
        self._next_heartbeat = 0

    def _on_reaction(self, event: _Reacted) -> None:
        if room := self._occupied.get(event.topic):
            room.notify(Packet.of(event.reaction), is_reaction=True)

    def _sockets_of(self, player_id: str) -> Iterator[tuple[Room, Listener]]:
        for room in self._occupied.values():
            yield from ((room, listener) for listener in room if listener.player_id == player_id)

    def _show_player_anew(self, event: PlayerRenamed | BanChanged | PlayerDeleted) -> None:
        player_id = event.player_id
        self._changed.update(room.topic for room, _ in self._sockets_of(player_id))
        for topic, room in self._occupied.items():
            watches_elsewhere = any(
                player_id in each.watcher_ids for each in self._elsewhere(topic)
            )
            if watches_elsewhere or player_id in room.seats:
                self._changed.add(topic)

    def _sign_out(self, event: PlayerDeleted) -> None:
        for _, listener in self._sockets_of(event.player_id):
            listener.player = None
            listener.wire.close(CLOSE_GONE, "Your data was deleted.")


def _report_on(room: Room) -> _Report:
    # Somebody with two tabs open is one watcher.
    named = dict.fromkeys(each.player.id for each in room.watchers if each.player is not None)
    unnamed = sum(each.player is None for each in room.watchers)
    return _Report(
        watchers=len(named) + unnamed,
        watcher_ids=list(islice(named, _NAMED_WATCHERS)),
        player_ids=sorted({listener.key for listener in room.players}),
        attended=room.is_attended,
    )
