"""Challenges."""

from typing import Annotated

from fastapi import APIRouter, Response

from ...protocol.base import Page
from ...protocol.challenges import Challenge, ChallengeResult, Ghost
from ...protocol.state import Snapshot
from ...transport.callers import Address, Contestant, Me, UseCore, ViewerId, use
from ...transport.parameters import (
    COUNTS_AS_MESSAGE,
    COUNTS_AS_NEW_GAME,
    DEFAULT_LIMIT,
    Cursor,
    Game,
    Limit,
    refuses,
    snapshot_response,
)
from .previews import picture_of
from .service import Challenges

router = APIRouter(tags=["challenges"])

UseChallenges = Annotated[Challenges, use(Challenges)]


@router.post(
    "/games/{game_id}/challenge",
    status_code=201,
    responses={200: {"model": Challenge, "description": "The challenge that you made earlier."}},
    dependencies=COUNTS_AS_NEW_GAME,
    openapi_extra=refuses("forbidden"),
)
async def create_challenge(
    challenges: UseChallenges, me: Contestant, game: Game, response: Response
) -> Challenge:
    """Challenge others to the deal of a solo game that you have won. Its page is `/c/{id}`.

    You must have played it here from its start: `help.elsewhere` rules it out.
    """
    challenge, is_new = await challenges.create(game, me.id)
    response.status_code = 201 if is_new else 200
    return challenge


@router.get("/challenges/{challenge_id}")
async def get_challenge(
    challenges: UseChallenges, viewer_id: ViewerId, challenge_id: str
) -> Challenge:
    """The challenger's result, and yours if you have taken it."""
    return await challenges.describe(challenge_id, viewer_id)


@router.post(
    "/challenges/{challenge_id}/games",
    status_code=201,
    response_model=Snapshot,
    responses={200: {"model": Snapshot, "description": "The game that you have on its board."}},
    dependencies=COUNTS_AS_NEW_GAME,
)
async def take_challenge(
    core: UseCore, challenges: UseChallenges, me: Contestant, challenge_id: str
) -> Response:
    """Your one attempt. Its clock runs from the first move, and you may resign it."""
    game, is_new = await challenges.take(challenge_id, me.id)
    return await snapshot_response(core, game, me.id, 201 if is_new else 200)


@router.get("/challenges/{challenge_id}/results")
async def get_challenge_results(
    challenges: UseChallenges,
    viewer_id: ViewerId,
    challenge_id: str,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[ChallengeResult]:
    """Everyone who took it: wins by time, then wins with help, then bots, then the others."""
    return await challenges.board(challenge_id, viewer_id, cursor, limit)


@router.get("/challenges/{challenge_id}/ghost")
async def get_ghost(challenges: UseChallenges, challenge_id: str) -> Ghost:
    """The challenger's progress by their clock, to play beside."""
    return await challenges.ghost(challenge_id)


@router.get("/challenges/{challenge_id}/picture.png", include_in_schema=False)
async def get_challenge_picture(
    core: UseCore, challenges: UseChallenges, address: Address, challenge_id: str
) -> Response:
    """For messengers, so it is part of the site rather than of the API."""
    core.limits.pictures.take(address)
    picture = await picture_of(await challenges.describe(challenge_id, None))
    return Response(picture, media_type="image/png")


@router.get("/me/challenges", dependencies=COUNTS_AS_MESSAGE)
async def get_my_challenges(
    challenges: UseChallenges, me: Me, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[Challenge]:
    """Those that you made or took, the latest first."""
    return await challenges.of_player(me.id, cursor, limit)
