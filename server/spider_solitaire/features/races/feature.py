"""Builds the races' services and registers them."""

from ... import metrics
from ...contests.boards import Boards
from ...core import Core
from ...games.events import GameFinished
from ...protocol import messages
from ...transport.callers import service_of
from ...transport.feature import Feature, SocketKind
from . import tables
from .computers import Computers
from .connections import RaceConnections
from .events import RaceChanged
from .lobby import Lobby
from .mode import RaceMode
from .previews import preview_of_race
from .public_list import ListedRaces
from .quick.pairing import Pairing
from .quick.top import TopLists
from .reference import REFERENCE
from .routes import router
from .runner import RaceServices
from .standings import Standings
from .store import RaceStore
from .supervisor import RaceSupervisor


def build(core: Core) -> list[object]:
    store, settings, bus = core.store, core.settings, core.bus
    races, boards = RaceStore(store), Boards(core.games, core.writer)
    standings = Standings(store, boards, core.players, core.presence)
    lobby = Lobby(store, races, core.games, core.commands, core.solver, settings)
    computers = Computers(core.games, core.commands, core.solver, settings.computer_speed)
    services = RaceServices(races, standings, boards, core.writer, computers, core.solver, settings)
    supervisor = RaceSupervisor(store, services, core.background)
    connections = RaceConnections(bus, races, standings, core.presence, core.background)
    pairing = Pairing(store, lobby, boards, core.solver, core.background)
    top_lists = TopLists(store, core.players)

    def notice_finish(event: GameFinished) -> None:
        if event.race_id is not None:
            bus.deliver(RaceChanged(event.race_id))

    def review_rights(event: RaceChanged) -> None:
        core.connections.review_rights_where(lambda live: live.row.race_id == event.race_id)

    core.modes.register("race", RaceMode(store))
    core.lifecycle.add(*tables.TABLES)
    core.lifecycle.abandoned += tables.ABANDONED
    core.lifecycle.withdrawals.append(lobby.leave_all)
    core.moderation.listings["race"] = listed = ListedRaces(races, standings)
    core.moderation.lists += [listed.public_items, top_lists.public_items]
    bus.subscribe(GameFinished, notice_finish)
    bus.subscribe(RaceChanged, review_rights)
    metrics.RACES.set_function(supervisor.__len__)
    return [races, standings, lobby, connections, pairing, top_lists]


_SOCKET = SocketKind(
    "race",
    "The whole race at once, and again whenever it changes. Each board has its own socket.",
    messages.RaceServerMessage,
    messages.RaceClientMessage,
    handler=lambda socket: service_of(socket, RaceConnections),
    connect=lambda socket, race_id, listener: service_of(socket, RaceConnections).connect(
        race_id, listener
    ),
)

FEATURE = Feature(build, router, REFERENCE, [_SOCKET], {"/r/{race_id}": preview_of_race})
