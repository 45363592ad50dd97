"""Challenges: a won deal, for others to play whenever they like."""

from collections.abc import AsyncGenerator

from ...protocol.challenges import Challenge, ChallengeResult, Ghost, GhostStep
from ..base import AnyGame, ClientBase, GameBase, GameSource
from ..connection import parsed, path_of
from ..methods import operation, stream


class ChallengesClient(ClientBase, GameSource[AnyGame]):
    """Reading and taking a challenge, whose page is `/c/{id}`."""

    @operation
    async def get_challenge(self, challenge_id: str) -> Challenge:
        """The challenger's result, and yours if you have taken it."""
        path = path_of("challenges", challenge_id)
        return parsed(Challenge, await self._connection.call("GET", path))

    @operation
    async def take_challenge(self, challenge_id: str) -> AnyGame:
        """Your one attempt. Asking again gives the same game."""
        path = f"{path_of('challenges', challenge_id)}/games"
        return self._game(await self._connection.call_as_player("POST", path, repeatable=True))

    @stream
    async def challenge_results(self, challenge_id: str) -> AsyncGenerator[ChallengeResult, None]:
        """Everyone who took it, the best first."""
        path = f"{path_of('challenges', challenge_id)}/results"
        async for result in self._connection.pages(ChallengeResult, path):
            yield result

    @operation
    async def challenge_ghost(self, challenge_id: str) -> list[GhostStep]:
        """The challenger's progress by their clock."""
        path = f"{path_of('challenges', challenge_id)}/ghost"
        return parsed(Ghost, await self._connection.call("GET", path)).steps

    @stream
    async def my_challenges(self) -> AsyncGenerator[Challenge, None]:
        """Those that you made or took, the latest first."""
        await self._connection.sign_in()
        async for challenge in self._connection.pages(Challenge, "/me/challenges"):
            yield challenge


class ChallengeMethods(GameBase):
    """Making a challenge."""

    @operation
    async def challenge(self) -> Challenge:
        """Challenge others to this deal, once you have won it. Asking again gives the same one."""
        return parsed(Challenge, await self._call("POST", "/challenge", repeatable=True))
