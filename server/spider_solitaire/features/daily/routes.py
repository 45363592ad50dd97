"""The daily deal."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response

from ...contests.ranked_board import Order
from ...protocol.base import Page
from ...protocol.daily import Daily, DailyMarks, LeaderboardEntry
from ...protocol.state import Snapshot
from ...transport.callers import Address, Me, UseCore, ViewerId, use
from ...transport.parameters import (
    COUNTS_AS_NEW_GAME,
    DEFAULT_LIMIT,
    Cursor,
    KeyedId,
    Limit,
    SuitChoice,
    refuses,
    snapshot_response,
)
from .marks import Marks
from .service import DailyDeals

router = APIRouter(prefix="/daily", tags=["daily"])

UseDailyDeals = Annotated[DailyDeals, use(DailyDeals)]


@router.get("", openapi_extra=refuses("not_found"))
async def get_daily(
    daily: UseDailyDeals,
    viewer_id: ViewerId,
    day: Annotated[
        date | None, Query(description="A day in the server's time zone. By default, today.")
    ] = None,
) -> Daily:
    """A day's three deals, with your attempts and your streak if you have a session."""
    return await daily.overview(day, viewer_id)


@router.post(
    "/{day}/{suits}/games",
    status_code=201,
    response_model=Snapshot,
    responses={200: {"model": Snapshot, "description": "The attempt that you began earlier."}},
    dependencies=COUNTS_AS_NEW_GAME,
    openapi_extra=refuses("forbidden"),
)
async def play_daily(
    core: UseCore, daily: UseDailyDeals, me: Me, keyed_id: KeyedId, day: date, suits: SuitChoice
) -> Response:
    """For today, your one ranked attempt. For a past day, a new game that is not ranked."""
    game, is_new = await daily.play(day, suits.value, me, keyed_id)
    return await snapshot_response(core, game, me.id, 201 if is_new else 200)


@router.get("/{day}/{suits}/leaderboard")
async def get_leaderboard(
    daily: UseDailyDeals,
    day: date,
    suits: SuitChoice,
    bots: Annotated[bool, Query(description="Rank the bots instead of the people.")] = False,
    by: Annotated[Order, Query(description="`moves` puts the fewest moves first.")] = "time",
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[LeaderboardEntry]:
    """The attempts that were won on the day itself: the fastest first, hinted ones last.

    A win at more than five moves a second is ranked with the bots.
    """
    return await daily.leaderboard(day, suits.value, bots, cursor, limit, by)


@router.get("/{day}/{suits}/marks")
async def get_daily_marks(
    marks: Annotated[Marks, use(Marks)],
    viewer_id: ViewerId,
    address: Address,
    day: date,
    suits: SuitChoice,
) -> DailyMarks:
    """How the three computers did on the deal, and how many people have played it.

    The first to ask waits a second or two while the computers play, which counts as solver time.
    """
    return await marks.of(day, suits.value, viewer_id, address)
