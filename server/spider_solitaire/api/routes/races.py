"""Races."""

from fastapi import APIRouter, Depends

from ...protocol.races import NewComputer, NewRace, Race, RaceChange
from ..callers import Me, Play, ViewerId
from .common import COUNTS_AS_NEW_GAME, refuses

router = APIRouter(prefix="/races", tags=["races"])


async def _count_change(play: Play, me: Me) -> None:
    play.limits.messages.take(me.id)


_CHANGE = [Depends(_count_change)]


@router.post("", status_code=201, dependencies=COUNTS_AS_NEW_GAME)
async def create_race(play: Play, me: Me, body: NewRace) -> Race:
    """Open a lobby, with you as its first racer and its host."""
    return await play.standings.describe(await play.lobby.create(body, me.id), me.id)


@router.get("/{race_id}")
async def get_race(play: Play, viewer_id: ViewerId, race_id: str) -> Race:
    """The race and its standings. Knowing its id is the right to watch it and to join it."""
    return await play.standings.describe(await play.races.load(race_id), viewer_id)


@router.patch(
    "/{race_id}", dependencies=_CHANGE, openapi_extra=refuses("forbidden", "race_started")
)
async def change_race(play: Play, me: Me, race_id: str, body: RaceChange) -> Race:
    """Change the options. For the host, in the lobby."""
    return await play.standings.describe(await play.lobby.configure(race_id, me.id, body), me.id)


@router.post(
    "/{race_id}/join",
    dependencies=_CHANGE,
    openapi_extra=refuses("forbidden", "race_started", "race_full"),
)
async def join_race(play: Play, me: Me, race_id: str) -> Race:
    """Take a seat in the lobby, unless the host has removed you. Joining again changes nothing."""
    return await play.standings.describe(await play.lobby.join(race_id, me.id), me.id)


@router.post(
    "/{race_id}/computers",
    dependencies=COUNTS_AS_NEW_GAME,
    openapi_extra=refuses("forbidden", "race_started", "race_full"),
)
async def add_computer(play: Play, me: Me, race_id: str, body: NewComputer) -> Race:
    """Seat a computer racer. For the host, in the lobby."""
    return await play.standings.describe(
        await play.lobby.add_computer(race_id, me.id, body.level), me.id
    )


@router.delete(
    "/{race_id}/racers/{player_id}",
    dependencies=_CHANGE,
    openapi_extra=refuses("forbidden", "race_started"),
)
async def remove_racer(play: Play, me: Me, race_id: str, player_id: str) -> Race:
    """Free a seat. For the host, in the lobby. That player cannot join again."""
    return await play.standings.describe(await play.lobby.remove(race_id, me.id, player_id), me.id)


@router.post(
    "/{race_id}/start",
    dependencies=COUNTS_AS_NEW_GAME,
    openapi_extra=refuses("forbidden", "race_started", "not_enough_racers"),
)
async def start_race(play: Play, me: Me, race_id: str) -> Race:
    """Deal a board to each racer and begin the countdown. For the host."""
    return await play.standings.describe(await play.lobby.start(race_id, me.id), me.id)


@router.post(
    "/{race_id}/resign", dependencies=_CHANGE, openapi_extra=refuses("forbidden", "not_started")
)
async def resign_race(play: Play, me: Me, race_id: str) -> Race:
    """Stop playing. You keep your progress, and your seat in a rematch."""
    return await play.standings.describe(await play.lobby.resign(race_id, me.id), me.id)


@router.post("/{race_id}/leave", dependencies=_CHANGE, openapi_extra=refuses("forbidden"))
async def leave_race(play: Play, me: Me, race_id: str) -> Race:
    """Give up your seat, resigning if the race is under way. A host hands over."""
    return await play.standings.describe(await play.lobby.leave(race_id, me.id), me.id)


@router.post(
    "/{race_id}/rematch",
    dependencies=COUNTS_AS_NEW_GAME,
    openapi_extra=refuses("forbidden", "race_running", "race_started", "race_full"),
)
async def rematch_race(play: Play, me: Me, race_id: str) -> Race:
    """The next race's lobby, with everyone who has not left. The first to ask hosts it.

    If that lobby is called off, asking again opens another.
    """
    return await play.standings.describe(await play.lobby.rematch(race_id, me.id), me.id)
