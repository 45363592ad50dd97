"""Builds the tournaments' services and registers them."""

import re
from contextlib import AbstractAsyncContextManager

from starlette.websockets import WebSocket

from ...contests.boards import Boards
from ...core import Core
from ...protocol.errors import Refusal
from ...protocol.messages import RaceClientMessage
from ...protocol.tournaments import TournamentServerMessage
from ...realtime.rooms import Listener
from ...transport.callers import service_of
from ...transport.feature import Feature, SocketKind
from . import tables
from .connections import TournamentConnections, TournamentRoom
from .host_actions import HostActions
from .membership import Membership
from .mode import TournamentMode
from .previews import preview_of_tournament
from .reference import REFERENCE
from .rounds import Rounds
from .routes import router
from .runner import TournamentRunner
from .standings import Standings
from .store import TournamentStore
from .titles import Titles

_DEFAULT_TOP, _MAX_TOP = 10, 100


def build(core: Core) -> list[object]:
    store, background = core.store, core.background
    tournaments, boards = TournamentStore(store, background), Boards(core.games, core.writer)
    titles = Titles(tournaments, core.players, core.settings)
    standings = Standings(store, boards, core.players, titles)
    rounds = Rounds(tournaments, boards, core.solver, core.settings)
    host_actions = HostActions(store, tournaments, rounds, titles)
    membership = Membership(store, tournaments, host_actions, boards, core.commands, core.limits)
    runner = TournamentRunner(store, tournaments, rounds, boards, background)
    connections = TournamentConnections(tournaments, standings, core.presence, background)

    def review_rights(tournament_id: str) -> None:
        core.connections.review_rights_where(lambda live: live.row.tournament_id == tournament_id)

    tournaments.on_round_closed.append(review_rights)
    core.modes.register("tournament", TournamentMode(tournaments))
    core.lifecycle.add(*tables.TABLES)
    core.lifecycle.abandoned += tables.ABANDONED
    core.lifecycle.withdrawals.append(membership.leave_all)
    core.moderation.titles["tournament"] = titles
    return [tournaments, standings, host_actions, membership, runner, connections]


def _connect(
    socket: WebSocket, tournament_id: str, listener: Listener
) -> AbstractAsyncContextManager[TournamentRoom]:
    top = socket.query_params.get("top", str(_DEFAULT_TOP))
    if not re.fullmatch("[0-9]{1,3}", top) or int(top) > _MAX_TOP:
        raise Refusal("invalid", f"top: give a number from 0 to {_MAX_TOP}.")
    return service_of(socket, TournamentConnections).connect(tournament_id, listener, int(top))


_SOCKET = SocketKind(
    "tournament",
    "The tournament with its leaders and your own row, at once and as they change. "
    "Each board has its own socket.",
    TournamentServerMessage,
    RaceClientMessage,
    handler=lambda socket: service_of(socket, TournamentConnections),
    connect=_connect,
    query={
        "top": {
            "type": "integer",
            "minimum": 0,
            "maximum": _MAX_TOP,
            "default": _DEFAULT_TOP,
            "description": "How many of the standings each message holds.",
        }
    },
)

_PAGES = ("/t/{tournament_id}", "/t/{tournament_id}/screen")
FEATURE = Feature(build, router, REFERENCE, [_SOCKET], dict.fromkeys(_PAGES, preview_of_tournament))
