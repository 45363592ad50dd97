"""Hints, the coach, and help from the solver."""

from ...protocol.coach import Coaching, CoachProgress
from ...protocol.games import Analysis, Hint, Hints, Review
from ..base import GameBase
from ..connection import parsed
from ..methods import operation


class AnalysisMethods(GameBase):
    """Advice on a game."""

    @operation
    async def hints(self) -> list[Hint]:
        """Best first, from the visible cards alone. Empty when the server sees no way forward."""
        return parsed(Hints, await self._call("GET", "/hint")).hints

    @operation
    async def coach(self) -> Coaching:
        """The chance of winning after each move, and the mistakes, from the visible cards alone."""
        return parsed(Coaching, await self._call("GET", "/coach"))

    @operation
    async def coach_progress(self) -> float:
        """How much of the work for `coach` is done, from 0 to 1."""
        return parsed(CoachProgress, await self._call("GET", "/coach/progress")).done

    @operation
    async def analysis(self) -> Analysis:
        """The solver's verdict and a winning line. It marks the game as assisted."""
        return parsed(Analysis, await self._call("POST", "/analysis", repeatable=True))

    @operation
    async def review(self) -> Review:
        """The solver's verdict at the start and after each move. It marks the game as assisted."""
        return parsed(Review, await self._call("POST", "/review", repeatable=True))

    @operation
    async def rewind(self) -> int:
        """Undo back to the last winnable position. Returns how many moves that took back."""
        answer = await self._call("POST", "/rewind")
        self._take(answer["snapshot"])
        return int(answer["undone"])

    @operation
    async def finishing_line(self) -> Analysis:
        """A line that wins, once no card is hidden."""
        return parsed(Analysis, await self._call("GET", "/finish"))
