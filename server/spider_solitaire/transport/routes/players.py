"""A player's own name, games and statistics."""

import asyncio
from typing import Annotated

import segno
from fastapi import APIRouter, Query, Request, Response

from ...games.writing.counting import start_afresh
from ...protocol.base import Page
from ...protocol.games import GameSummary
from ...protocol.players import Player, PlayerChange, QrCode, QrText, Stats, Transfer
from ...runtime.wallclock import now_ms
from ..callers import Address, Me, Token, UseCore
from ..cookies import delete_cookies, own_cookie, set_cookie, token_in_cookies
from ..parameters import DEFAULT_LIMIT, Cursor, Limit, SuitChoice, refuses

router = APIRouter(tags=["players"])


@router.get("/me")
async def get_me(core: UseCore, me: Me, request: Request, response: Response) -> Player:
    """The player whom your session belongs to."""
    if token := await token_in_cookies(core.players, request):
        set_cookie(request, response, await own_cookie(core.players), token)
    return await core.players.latest(me)


@router.patch("/me", openapi_extra=refuses("forbidden"))
async def change_me(core: UseCore, me: Me, request: Request, body: PlayerChange) -> Player:
    """Change your name. A server with generated names takes only those that it could make."""
    core.limits.messages.take(me.id)
    return await core.players.rename(me, body.name, request.headers.get("accept-language", ""))


@router.delete("/me", status_code=204)
async def delete_me(
    core: UseCore, me: Me, token: Token, request: Request, response: Response
) -> None:
    """Delete your name, sessions, games, statistics and daily results, for good.

    You leave any race under way. Finished races keep a nameless seat.
    """
    await core.players.delete(me.id)
    await delete_cookies(core.players, request, response, token)


@router.get("/me/stats")
async def get_stats(core: UseCore, me: Me) -> Stats:
    """Your statistics. Custom positions, forks, imports and shared boards are not counted."""
    return await core.players.stats(me)


@router.delete("/me/stats", status_code=204)
async def reset_stats(core: UseCore, me: Me, suits: SuitChoice) -> None:
    """Start one suit count's statistics afresh.

    Your games are kept, but none that was begun before now counts any more.
    """
    core.limits.messages.take(me.id)
    await core.store.write(start_afresh, me.id, suits.value, now_ms())


@router.get("/me/games")
async def list_my_games(
    core: UseCore,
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
    await core.last_played.save_before_listing(me.id)
    return await core.reader.games_of(me.id, unfinished, played, cursor, limit)


@router.post("/me/transfers", status_code=201)
async def create_transfer(core: UseCore, me: Me) -> Transfer:
    """Make a short-lived code for `POST /sessions` on another device. It replaces your last."""
    core.limits.messages.take(me.id)
    return await core.players.offer_transfer(me)


@router.post("/qr")
async def make_qr_code(core: UseCore, address: Address, body: QrText) -> QrCode:
    """Encode a link as a QR code. It is a POST so that a secret link stays out of logs."""
    core.limits.messages.take(address)
    code = await asyncio.to_thread(segno.make_qr, body.text, error="M")
    return QrCode(rows=["".join(map(str, row)) for row in code.matrix])
