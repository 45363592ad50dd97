"""Hints and the solver."""

from typing import Annotated

from fastapi import APIRouter, Response

from ...protocol.games import Analysis, Hints, Review, Rewind
from ...transport.callers import Address, Me, UseCore, ViewerId, use
from ...transport.parameters import Game, json_response, refuses
from .service import Analyser

router = APIRouter(prefix="/games/{game_id}", tags=["advice"])

UseAnalyser = Annotated[Analyser, use(Analyser)]


@router.get("/hint", openapi_extra=refuses("forbidden"))
async def get_hint(
    analyser: UseAnalyser, viewer_id: ViewerId, address: Address, game: Game
) -> Hints:
    """Ideas for the next command, from the visible cards alone.

    A player's hints are counted in the game's result, and rank a win after those with no help.
    """
    return await analyser.hints(game, viewer_id, address)


@router.post("/analysis", openapi_extra=refuses("forbidden"))
async def analyse_game(analyser: UseAnalyser, me: Me, address: Address, game: Game) -> Analysis:
    """Can the game still be won, and how? This uses hidden cards and marks it as assisted."""
    return await analyser.analyse(game, me.id, address)


@router.post("/review", openapi_extra=refuses("forbidden", "too_large"))
async def review_game(analyser: UseAnalyser, me: Me, address: Address, game: Game) -> Review:
    """A verdict after each move. It marks your games on this layout as assisted."""
    return await analyser.review(game, me.id, address)


@router.post(
    "/rewind",
    response_model=Rewind,
    openapi_extra=refuses("forbidden", "game_over", "not_winnable", "stale_version", "too_large"),
)
async def rewind_game(
    core: UseCore, analyser: UseAnalyser, me: Me, address: Address, game: Game
) -> Response:
    """Undo to the latest position that is proven winnable. It marks the game as assisted."""
    undone = await analyser.rewind(game, me.id, address)
    snapshot = await core.reader.snapshot(game, me.id)
    return json_response(b'{"undone":%d,"snapshot":%s}' % (undone, snapshot))


@router.get("/finish", openapi_extra=refuses("forbidden", "cards_hidden"))
async def get_finish(analyser: UseAnalyser, me: Me, address: Address, game: Game) -> Analysis:
    """A winning line, once every card is face up. It is no help, and a challenge has it too."""
    return await analyser.finish(game, me.id, address)
