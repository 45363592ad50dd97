"""Races."""

from typing import Annotated

from fastapi import APIRouter

from ...protocol.base import Page
from ...protocol.races import NewComputer, NewRace, Race, RaceChange
from ...transport.callers import Contestant, Me, ViewerId, use
from ...transport.parameters import (
    COUNTS_AS_MESSAGE,
    COUNTS_AS_NEW_GAME,
    DEFAULT_LIMIT,
    Cursor,
    KeyedId,
    Limit,
    refuses,
)
from .lobby import Lobby
from .quick import routes as quick
from .standings import Standings
from .store import RaceStore

router, _races = APIRouter(), APIRouter(prefix="/races", tags=["races"])

UseRaceStore = Annotated[RaceStore, use(RaceStore)]
UseLobby = Annotated[Lobby, use(Lobby)]
UseStandings = Annotated[Standings, use(Standings)]


@_races.post("", status_code=201, dependencies=COUNTS_AS_NEW_GAME)
async def create_race(
    lobby: UseLobby, standings: UseStandings, me: Contestant, keyed_id: KeyedId, body: NewRace
) -> Race:
    """Open a lobby, with you as its first racer and its host."""
    return await standings.describe(await lobby.create(body, me.id, keyed_id), me.id)


@_races.get("/{race_id}")
async def get_race(
    races: UseRaceStore, standings: UseStandings, viewer_id: ViewerId, race_id: str
) -> Race:
    """The race and its standings. Knowing its id is the right to watch it and to join it."""
    return await standings.describe(await races.load(race_id), viewer_id)


@_races.patch(
    "/{race_id}", dependencies=COUNTS_AS_MESSAGE, openapi_extra=refuses("forbidden", "race_started")
)
async def change_race(
    lobby: UseLobby, standings: UseStandings, me: Me, race_id: str, body: RaceChange
) -> Race:
    """Change the options. For the host, in the lobby."""
    return await standings.describe(await lobby.configure(race_id, me.id, body), me.id)


@_races.post(
    "/{race_id}/join",
    dependencies=COUNTS_AS_MESSAGE,
    openapi_extra=refuses("forbidden", "race_started", "race_full"),
)
async def join_race(lobby: UseLobby, standings: UseStandings, me: Contestant, race_id: str) -> Race:
    """Take a seat in the lobby, unless the host has removed you. Joining again changes nothing."""
    return await standings.describe(await lobby.join(race_id, me.id), me.id)


@_races.post(
    "/{race_id}/computers",
    dependencies=COUNTS_AS_NEW_GAME,
    openapi_extra=refuses("forbidden", "race_started", "race_full"),
)
async def add_computer(
    lobby: UseLobby, standings: UseStandings, me: Me, race_id: str, body: NewComputer
) -> Race:
    """Seat a computer racer. For the host, in the lobby."""
    return await standings.describe(await lobby.add_computer(race_id, me.id, body.level), me.id)


@_races.delete(
    "/{race_id}/racers/{player_id}",
    dependencies=COUNTS_AS_MESSAGE,
    openapi_extra=refuses("forbidden", "race_started"),
)
async def remove_racer(
    lobby: UseLobby, standings: UseStandings, me: Me, race_id: str, player_id: str
) -> Race:
    """Free a seat. For the host, in the lobby. That player cannot join again."""
    return await standings.describe(await lobby.remove(race_id, me.id, player_id), me.id)


@_races.post(
    "/{race_id}/start",
    dependencies=COUNTS_AS_NEW_GAME,
    openapi_extra=refuses("forbidden", "race_started", "not_enough_racers"),
)
async def start_race(
    lobby: UseLobby, standings: UseStandings, me: Contestant, race_id: str
) -> Race:
    """Deal a board to each racer and begin the countdown. For the host."""
    return await standings.describe(await lobby.start(race_id, me.id), me.id)


@_races.post(
    "/{race_id}/resign",
    dependencies=COUNTS_AS_MESSAGE,
    openapi_extra=refuses("forbidden", "not_started"),
)
async def resign_race(lobby: UseLobby, standings: UseStandings, me: Me, race_id: str) -> Race:
    """Stop playing. You keep your progress, and your seat in a rematch."""
    return await standings.describe(await lobby.resign(race_id, me.id), me.id)


@_races.post("/{race_id}/leave", dependencies=COUNTS_AS_MESSAGE, openapi_extra=refuses("forbidden"))
async def leave_race(lobby: UseLobby, standings: UseStandings, me: Me, race_id: str) -> Race:
    """Give up your seat, resigning if the race is under way. A host hands over."""
    return await standings.describe(await lobby.leave(race_id, me.id), me.id)


@_races.post(
    "/{race_id}/rematch",
    dependencies=COUNTS_AS_NEW_GAME,
    openapi_extra=refuses("forbidden", "race_running", "race_started", "race_full"),
)
async def rematch_race(
    lobby: UseLobby, standings: UseStandings, me: Contestant, race_id: str
) -> Race:
    """The next race's lobby, with everyone who has not left. The first to ask hosts it.

    If that lobby is called off, asking again opens another.
    """
    return await standings.describe(await lobby.rematch(race_id, me.id), me.id)


@router.get("/me/races", tags=["players"])
async def list_my_races(
    standings: UseStandings, me: Me, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[Race]:
    """The races that you have a seat in, the newest first."""
    return await standings.races_of(me.id, cursor, limit)


@router.get("/live/races", tags=["gallery"])
async def list_live_races(
    standings: UseStandings,
    viewer_id: ViewerId,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[Race]:
    """Listed races that have not finished, the newest first. An empty lobby is left out."""
    return await standings.gallery(viewer_id, cursor, limit)


router.include_router(quick.router)
router.include_router(_races)
