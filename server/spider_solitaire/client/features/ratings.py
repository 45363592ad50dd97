"""A player's ratings."""

from ...protocol.ratings import RatingHistory, Ratings
from ..base import ClientBase
from ..connection import parsed
from ..methods import operation


class RatingsClient(ClientBase):
    """How strong you are at puzzles and in races."""

    @operation
    async def ratings(self) -> Ratings:
        """Your puzzle rating, and your race rating at each suit count."""
        return parsed(Ratings, await self._connection.call_as_player("GET", "/me/ratings"))

    @operation
    async def rating_history(self) -> RatingHistory:
        """How your ratings have changed, oldest first."""
        answer = await self._connection.call_as_player("GET", "/me/ratings/history")
        return parsed(RatingHistory, answer)
