"""Playing one board together, and going on together to the next."""

from typing import Annotated

from fastapi import APIRouter, Response

from ...protocol.games import Invitation, InvitationCode
from ...protocol.sharing import InvitationCheck, NextGame
from ...protocol.state import Snapshot
from ...transport.callers import Address, Me, UseCore, ViewerId, use
from ...transport.parameters import Game, refuses, snapshot_response
from .invitations import Invitations
from .next_games import NextGames

router = APIRouter(prefix="/games/{game_id}", tags=["sharing"])

UseInvitations = Annotated[Invitations, use(Invitations)]
UseNextGames = Annotated[NextGames, use(NextGames)]


@router.post("/invitation", status_code=201, openapi_extra=refuses("forbidden", "too_large"))
async def create_invitation(
    core: UseCore, invitations: UseInvitations, me: Me, game: Game
) -> Invitation:
    """Make a code that lets friends play on your board. Earlier codes stay valid."""
    core.limits.messages.take(me.id)
    return await invitations.invite(game, me.id)


@router.delete("/invitation", status_code=204, openapi_extra=refuses("forbidden"))
async def withdraw_invitation(
    core: UseCore, invitations: UseInvitations, me: Me, game: Game
) -> None:
    """Void every code, and turn every partner into a watcher."""
    core.limits.messages.take(me.id)
    await invitations.withdraw(game, me.id)


@router.post(
    "/join", response_model=Snapshot, openapi_extra=refuses("forbidden", "game_over", "board_full")
)
async def join_game(
    core: UseCore, invitations: UseInvitations, me: Me, game: Game, body: InvitationCode
) -> Response:
    """Become a partner on a board. From then on it counts in nobody's statistics."""
    await invitations.join(game, me.id, body.code)
    return await snapshot_response(core, game, me.id)


@router.post("/invitation/check")
async def check_invitation(
    core: UseCore,
    invitations: UseInvitations,
    viewer_id: ViewerId,
    address: Address,
    game: Game,
    body: InvitationCode,
) -> InvitationCheck:
    """Whether a code would admit somebody now. It needs no session, and changes nothing."""
    core.limits.messages.take(viewer_id or address)
    return await invitations.check(game, body.code)


@router.post("/next", status_code=204, openapi_extra=refuses("forbidden"))
async def set_next_game(
    core: UseCore, next_games: UseNextGames, me: Me, game: Game, body: NextGame
) -> None:
    """Tell everyone at your game that you have gone on to another, and whether they may follow.

    They read it in `presence`, which never holds the other game's id.
    """
    core.limits.messages.take(me.id)
    await next_games.move_on(game, me.id, body.game_id, body.can_follow)


@router.delete("/next", status_code=204, openapi_extra=refuses("forbidden"))
async def clear_next_game(core: UseCore, next_games: UseNextGames, me: Me, game: Game) -> None:
    """Say that you are back at this game. Nobody else can follow from it."""
    core.limits.messages.take(me.id)
    await next_games.come_back(game, me.id)


@router.post("/follow", response_model=Snapshot, openapi_extra=refuses("forbidden"))
async def follow_owner(
    core: UseCore, next_games: UseNextGames, viewer_id: ViewerId, address: Address, game: Game
) -> Response:
    """The game to which the owner went on, if they allow it. A partner gets a seat there."""
    core.limits.messages.take(viewer_id or address)
    return await snapshot_response(core, await next_games.follow(game, viewer_id), viewer_id)
