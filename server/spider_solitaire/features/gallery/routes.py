"""What is on now. Only what its owner chose to list."""

from typing import Annotated

from fastapi import APIRouter, Response

from ...protocol.base import Page
from ...protocol.games import GameChange, GameSummary
from ...protocol.state import Snapshot
from ...transport.callers import Me, UseCore, use
from ...transport.parameters import DEFAULT_LIMIT, Cursor, Game, Limit, refuses, snapshot_response
from .service import Gallery

router = APIRouter()

UseGallery = Annotated[Gallery, use(Gallery)]


@router.get("/live/games", tags=["gallery"])
async def list_live_games(
    gallery: UseGallery, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[GameSummary]:
    """Listed games that were played, listed or sat at in the last ten minutes, newest first."""
    return await gallery.page(cursor, limit)


@router.patch(
    "/games/{game_id}", tags=["games"], response_model=Snapshot, openapi_extra=refuses("forbidden")
)
async def change_game(
    core: UseCore, gallery: UseGallery, me: Me, game: Game, body: GameChange
) -> Response:
    """List your game in the live gallery, or take it off."""
    core.limits.messages.take(me.id)
    await gallery.set_listed(game, me.id, body.listed)
    return await snapshot_response(core, game, me.id)
