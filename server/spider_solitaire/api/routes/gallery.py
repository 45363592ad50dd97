"""What is on now. Only what its owner chose to list."""

from fastapi import APIRouter

from ...protocol.base import Page
from ...protocol.games import GameSummary
from ...protocol.races import Race
from ..callers import Play, ViewerId
from .common import DEFAULT_LIMIT, Cursor, Limit

router = APIRouter(prefix="/live", tags=["gallery"])


@router.get("/games")
async def list_live_games(
    play: Play, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[GameSummary]:
    """Listed games that were played, listed or sat at in the last ten minutes, newest first."""
    return await play.showcase.gallery(cursor, limit)


@router.get("/races")
async def list_live_races(
    play: Play, viewer_id: ViewerId, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[Race]:
    """Listed races that have not finished, the newest first. An empty lobby is left out."""
    return await play.standings.gallery(viewer_id, cursor, limit)
