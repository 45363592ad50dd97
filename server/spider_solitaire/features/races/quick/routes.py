"""Quick races and their top lists."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from ....protocol.races import QuickRace, Race, TopRacers
from ....transport.callers import Contestant, ViewerId, bearer_token, use
from ....transport.parameters import COUNTS_AS_NEW_GAME, DEFAULT_LIMIT, Limit, SuitChoice, refuses
from ..standings import Standings
from . import pairing
from .pairing import Pairing
from .top import TopLists

router = APIRouter(prefix="/races", tags=["races"])


@router.post("/quick", dependencies=COUNTS_AS_NEW_GAME, openapi_extra=refuses("forbidden"))
async def quick_race(
    rooms: Annotated[Pairing, use(Pairing)],
    standings: Annotated[Standings, use(Standings)],
    me: Contestant,
    request: Request,
    body: QuickRace,
) -> Race:
    """Take a seat in a rated, listed race that starts by itself within seconds.

    Up to four who ask at about the same time race each other, and somebody alone races a computer.
    A bot is never paired with a person. Asking again gives the same race while you wait for it
    or play in it. `leave` withdraws, and so does closing the race's socket before the start.
    """
    is_browser = "origin" in request.headers and bearer_token(request) is None
    race = await rooms.ask(pairing.Request(me.id, me.bot, body.suits, will_connect=is_browser))
    return await standings.describe(race, me.id)


@router.get("/top/{suits}")
async def get_top_racers(
    lists: Annotated[TopLists, use(TopLists)],
    viewer_id: ViewerId,
    suits: SuitChoice,
    bots: Annotated[bool, Query(description="The bots' list instead of the people's.")] = False,
    limit: Limit = DEFAULT_LIMIT,
) -> TopRacers:
    """The highest race ratings at a suit count, and your own record."""
    return await lists.read(suits.value, bots, limit, viewer_id)
