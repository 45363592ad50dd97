"""Game files."""

from ...protocol.guesses import FileTable, GameGuesses
from ..base import AnyGame, ClientBase, GameBase, GameSource
from ..connection import parsed
from ..methods import operation


class FilesClient(ClientBase, GameSource[AnyGame]):
    """Importing."""

    @operation
    async def import_game(self, file: bytes | str) -> AnyGame:
        """`file` is what a record or a typed position holds, not its name."""
        data = file.encode() if isinstance(file, str) else file
        return self._game(await self._connection.create("/games/import", data))

    @operation
    async def preview_import(self, file: bytes | str) -> FileTable:
        """The table that `import_game` would open. It starts no game."""
        data = file.encode() if isinstance(file, str) else file
        answer = await self._connection.call("POST", "/games/import/preview", data, repeatable=True)
        return parsed(FileTable, answer)


class FilesMethods(GameBase):
    """Exporting, and following a game that is played elsewhere."""

    @operation
    async def record(self) -> bytes:
        """The game as a file, for `Client.import_game`."""
        return (await self._connection.request("GET", f"{self._path}/record")).content

    @operation
    async def guesses(self) -> GameGuesses:
        """The guessed cards that have been turned or dealt, and what the others may be."""
        return parsed(GameGuesses, await self._call("GET", "/guesses"))

    @operation
    async def correct(self, place: int, card: str, *, replace: bool = False) -> GameGuesses:
        """Set a guess that has come up to its true card. `replace` changes a confirmed one."""
        body = {"place": place, "card": card, "replace": replace}
        guesses = parsed(GameGuesses, await self._call("POST", "/guesses", body, repeatable=True))
        self._take(await self._call("GET", ""))
        return guesses
