"""A player's own ratings."""

from typing import get_args

from fastapi import APIRouter

from ...players import ratings
from ...players.ratings import PUZZLES, Standing, race_kind
from ...protocol.ratings import RatingHistory, RatingPoint, Ratings, SuitKey
from ...transport.callers import Me, UseCore

router = APIRouter(prefix="/me/ratings", tags=["players"])

_RACE_KINDS: dict[SuitKey, str] = {key: race_kind(int(key)) for key in get_args(SuitKey)}


@router.get("")
async def get_ratings(core: UseCore, me: Me) -> Ratings:
    """Your puzzle rating, and your race rating at each suit count."""
    own = await core.store.read(ratings.of_player, me.id)
    return Ratings(
        puzzles=own.get(PUZZLES, Standing()).shown(),
        races={key: own.get(kind, Standing()).shown() for key, kind in _RACE_KINDS.items()},
    )


@router.get("/history")
async def get_rating_history(core: UseCore, me: Me) -> RatingHistory:
    """How your ratings have changed, in at most 120 points each."""
    own = await core.store.read(ratings.of_player, me.id)

    def points(kind: str) -> list[RatingPoint]:
        history = own.get(kind, Standing()).history
        return [RatingPoint(at=at, rating=rating) for at, rating in history]

    return RatingHistory(
        puzzles=points(PUZZLES), races={key: points(kind) for key, kind in _RACE_KINDS.items()}
    )
