"""Playing a game without the server, to send its commands later."""

from ...protocol.base import Difficulty
from ...protocol.offline import GameLog, ProvenNumber, ProvenNumbers
from ..base import AnyGame, ClientBase, GameMaker
from ..connection import given, parsed
from ..methods import operation


class OfflineClient(ClientBase):
    """Deals to keep at hand."""

    @operation
    async def proven_deals(
        self, suits: int | None = None, *, difficulty: Difficulty | None = None, count: int = 10
    ) -> list[ProvenNumber]:
        """`count` of each suit count and grade, to give to `create_game` with their `proof`."""
        body = given(suits=suits, difficulty=difficulty, count=count)
        answer = await self._connection.call("POST", "/deals", body, repeatable=True)
        return parsed(ProvenNumbers, answer).items


class OfflineMethods(GameMaker[AnyGame]):
    """A game's cards and commands."""

    @operation
    async def log(self) -> GameLog:
        """The cards as they were dealt, hidden ones included, and every command so far."""
        log = parsed(GameLog, await self._call("GET", "/log"))
        while log.next_cursor is not None:
            page = parsed(GameLog, await self._call("GET", f"/log?cursor={log.next_cursor}"))
            log.commands += page.commands
            log.version, log.next_cursor = page.version, page.next_cursor
        return log

    @operation
    async def branch(self) -> AnyGame:
        """The same cards with no commands. In the statistics the two are one game."""
        return await self._create("/branch")
