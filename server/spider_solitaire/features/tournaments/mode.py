"""How a board in a tournament differs from a solo game."""

from collections.abc import Sequence

from ...contests.boards import BoardMode
from ...games.queries import GameRow
from ...games.state.modes import NO_CONTEST, Contest
from ...protocol.errors import Refusal
from .live import LiveTournament
from .store import TournamentStore


class TournamentMode(BoardMode):
    """Until its round is over, only its player sees its cards.

    Everyone has the same deal and anyone may still join, so any other viewer could pass them on.
    """

    def __init__(self, tournaments: TournamentStore) -> None:
        self._tournaments = tournaments

    async def deadline(self, row: GameRow) -> int | None:
        if (found := await self._round_of(row)) is None:
            return None
        live, number = found
        return live.document.started[number - 1].ends_at

    async def contest(self, row: GameRow, viewer_ids: Sequence[str]) -> Contest:
        if (found := await self._round_of(row)) is None:
            return NO_CONTEST
        live, number = found
        rivals = frozenset(filter(live.is_ranked, viewer_ids))
        if number <= live.document.closed_rounds:
            return Contest(rivals=rivals)
        return Contest(
            is_on=True,
            rivals=rivals,
            hints=live.document.hints,
            faces_public=False,
            why_no_hints="they are off in this tournament",
            closed_until="the round ends",
        )

    async def _round_of(self, row: GameRow) -> tuple[LiveTournament, int] | None:
        """None once the tournament was deleted. It reads the store only for a board that is new."""
        assert row.tournament_id is not None
        try:
            live = await self._tournaments.get(row.tournament_id)
            if live.round_of_game.get(row.id, live.document.round + 1) > live.document.round:
                await self._tournaments.refresh(live)
        except Refusal:
            return None
        return live, live.round_of_game[row.id]
