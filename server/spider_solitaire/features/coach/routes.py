"""The coach, and a player's trend."""

from typing import Annotated

from fastapi import APIRouter

from ...protocol.coach import Coaching, CoachProgress, Trend
from ...transport.callers import Address, Me, ViewerId, use
from ...transport.parameters import Game, SuitChoice, refuses
from .charts import Charts
from .service import Coach

router = APIRouter(tags=["coach"])

UseCoach = Annotated[Coach, use(Coach)]


@router.get("/games/{game_id}/coach", openapi_extra=refuses("forbidden", "too_large"))
async def coach_game(
    coach: UseCoach, viewer_id: ViewerId, address: Address, game: Game
) -> Coaching:
    """The chance of winning after each move, what was choice and what was luck, and the mistakes.

    For whoever may see the faces, once no contest depends on the game. It uses no hidden card, so
    it marks nothing as assisted. The first answer takes a second or two; the work is then stored.
    """
    return await coach.coaching(game, viewer_id, address)


@router.get("/games/{game_id}/coach/progress", openapi_extra=refuses("forbidden"))
async def get_coach_progress(coach: UseCoach, viewer_id: ViewerId, game: Game) -> CoachProgress:
    """How far the coach has got, to show while waiting for its answer. It starts no work."""
    return await coach.progress(game, viewer_id)


@router.get("/me/trend")
async def get_trend(
    charts: Annotated[Charts, use(Charts)], me: Me, address: Address, suits: SuitChoice
) -> Trend:
    """Your win rate, time and accuracy over time, in the games that your statistics count.

    It answers at once, and then rates up to ten games that have no accuracy yet, newest first. Ask
    again every second or two until `unrated` is 0.
    """
    return await charts.trend(me.id, address, suits.value)
