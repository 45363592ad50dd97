"""Puzzles."""

from collections.abc import Iterable
from urllib.parse import quote

from ...protocol.puzzles import Puzzle, PuzzleList, PuzzleVerdict
from ..base import ClientBase
from ..connection import parsed
from ..methods import operation


class PuzzlesClient(ClientBase):
    """With no `suits`, a puzzle may have any number of them."""

    @operation
    async def next_puzzle(self, suits: int | None = None) -> Puzzle:
        """One near your rating that you have not tried."""
        path = f"/puzzles/next?suits={suits}" if suits else "/puzzles/next"
        return parsed(Puzzle, await self._connection.call_as_player("GET", path))

    @operation
    async def puzzles(self, suits: int | None = None, *, limit: int = 20) -> list[Puzzle]:
        """Several that you have not tried, spread around your rating, the easiest first."""
        path = f"/puzzles?limit={limit}" + (f"&suits={suits}" if suits else "")
        return parsed(PuzzleList, await self._connection.call_as_player("GET", path)).items

    @operation
    async def puzzle(self, puzzle_id: str) -> Puzzle:
        return parsed(Puzzle, await self._connection.call("GET", _path(puzzle_id)))

    @operation
    async def daily_puzzle(self) -> Puzzle:
        return parsed(Puzzle, await self._connection.call("GET", "/puzzles/daily"))

    @operation
    async def attempt_puzzle(
        self, puzzle_id: str, moves: Iterable[tuple[int, int, int]] = ()
    ) -> PuzzleVerdict:
        """Each move is a source, a target and a count. With none, you give up."""
        commands = [
            {"type": "move", "from": source, "to": target, "count": count}
            for source, target, count in moves
        ]
        answer = await self._connection.call_as_player(
            "POST", f"{_path(puzzle_id)}/attempts", {"moves": commands}, repeatable=True
        )
        return parsed(PuzzleVerdict, answer)


def _path(puzzle_id: str) -> str:
    return f"/puzzles/{quote(puzzle_id, safe='')}"
