"""A player's own name, games and statistics."""

import asyncio
from typing import Annotated

import segno
from fastapi import APIRouter, Query, Request, Response

from ...protocol.base import Page
from ...protocol.games import GameSummary
from ...protocol.players import (
    Player,
    PlayerChange,
    QrCode,
    QrText,
    Stats,
    Transfer,
)
from ...protocol.races import Race
from ..callers import Address, Me, Play, Token
from ..cookies import SHARED_COOKIE, own_cookie, set_cookie, token_in_cookies
from .common import DEFAULT_LIMIT, Cursor, Limit

router = APIRouter(tags=["players"])


@router.get("/me")
async def get_me(play: Play, me: Me, request: Request, response: Response) -> Player:
    """The player whom your session belongs to."""
    if token := await token_in_cookies(play.players, request):
        set_cookie(request, response, await own_cookie(play.players), token)
    return await play.players.latest(me)


@router.patch("/me")
async def change_me(play: Play, me: Me, body: PlayerChange) -> Player:
    """Change your name."""
    play.limits.messages.take(me.id)
    return await play.players.rename(me, body.name)


@router.delete("/me", status_code=204)
async def delete_me(play: Play, me: Me, token: Token, request: Request, response: Response) -> None:
    """Delete your name, sessions, games, statistics and daily results, for good.

    You leave any race under way. Finished races keep a nameless seat.
    """
    await play.lobby.leave_all(me.id)
    await play.players.delete(me.id)
    # Any other cookie may hold another server's session.
    for name in (SHARED_COOKIE, await own_cookie(play.players)):
        if request.cookies.get(name) == token:
            response.delete_cookie(name, httponly=True)


@router.get("/me/stats")
async def get_stats(play: Play, me: Me) -> Stats:
    """Your statistics. Custom positions, forks, imports and shared boards are not counted."""
    return await play.players.stats(me)


@router.get("/me/games")
async def list_my_games(
    play: Play,
    me: Me,
    unfinished: Annotated[bool, Query(description="Only games that can go on.")] = False,
    played: Annotated[
        bool,
        Query(
            description="Leave out deals with no move, and put the game that you played last first."
        ),
    ] = False,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[GameSummary]:
    """The games that you own or have joined, the newest first."""
    await play.last_played.save_before_listing(me.id)
    return await play.showcase.games_of(me.id, unfinished, played, cursor, limit)


@router.get("/me/races")
async def list_my_races(
    play: Play, me: Me, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[Race]:
    """The races that you have a seat in, the newest first."""
    return await play.standings.races_of(me.id, cursor, limit)


@router.post("/me/transfers", status_code=201)
async def create_transfer(play: Play, me: Me) -> Transfer:
    """Make a short-lived code for `POST /sessions` on another device. It replaces your last."""
    play.limits.messages.take(me.id)
    return await play.players.offer_transfer(me)


@router.post("/qr")
async def make_qr_code(play: Play, address: Address, body: QrText) -> QrCode:
    """Encode a link as a QR code. It is a POST so that a secret link stays out of logs."""
    play.limits.messages.take(address)
    code = await asyncio.to_thread(segno.make_qr, body.text, error="M")
    return QrCode(rows=["".join(map(str, row)) for row in code.matrix])
