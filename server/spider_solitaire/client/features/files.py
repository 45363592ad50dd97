"""Game files."""

from ..base import AnyGame, ClientBase, GameBase, GameSource
from ..methods import operation


class FilesClient(ClientBase, GameSource[AnyGame]):
    """Importing."""

    @operation
    async def import_game(self, file: bytes | str) -> AnyGame:
        """`file` is what a record or a typed position holds, not its name."""
        data = file.encode() if isinstance(file, str) else file
        return self._game(await self._connection.create("/games/import", data))


class FilesMethods(GameBase):
    """Exporting."""

    @operation
    async def record(self) -> bytes:
        """The game as a file, for `Client.import_game`."""
        return (await self._connection.request("GET", f"{self._path}/record")).content
