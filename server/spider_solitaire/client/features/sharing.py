"""Playing one board together."""

from ..base import AnyGame, ClientBase, GameBase, GameMaker, GameSource
from ..connection import path_of
from ..methods import operation


class SharingClient(ClientBase, GameSource[AnyGame]):
    """Accepting an invitation."""

    @operation
    async def join_game(self, game_id: str, invitation: str) -> AnyGame:
        """Become a partner on somebody's board."""
        path, body = f"{path_of('games', game_id)}/join", {"code": invitation}
        answer = await self._connection.call_as_player("POST", path, body, repeatable=True)
        return self._game(answer)


class SharingMethods(GameMaker[AnyGame]):
    """Invitations, and going on together to the next game."""

    @operation
    async def invite(self) -> str:
        """A code with which others can `Client.join_game`. Earlier codes stay valid."""
        return str((await self._call("POST", "/invitation"))["code"])

    @operation
    async def withdraw_invitation(self) -> None:
        """Void every code, and turn every partner into a watcher."""
        await self._call("DELETE", "/invitation", repeatable=True)

    @operation
    async def check_invitation(self, code: str) -> str:
        """`open` if the code would admit somebody; or `withdrawn`, `game_over` or `board_full`."""
        answer = await self._call("POST", "/invitation/check", {"code": code}, repeatable=True)
        return str(answer["status"])

    @operation
    async def move_on(self, next_game: GameBase, *, can_follow: bool = False) -> None:
        """Tell everyone here that you have gone on to another game of your own."""
        body = {"game_id": next_game.id, "can_follow": can_follow}
        await self._call("POST", "/next", body, repeatable=True)

    @operation
    async def come_back(self) -> None:
        """Take back `move_on`."""
        await self._call("DELETE", "/next", repeatable=True)

    @operation
    async def follow_owner(self) -> AnyGame:
        """The game to which the owner went on, if they allow it."""
        return self._game(await self._call("POST", "/follow", repeatable=True))
