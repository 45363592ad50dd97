"""Starting and ending a round. Each step can be repeated safely, on any node."""

from collections.abc import Callable
from functools import partial

from ...contests.boards import Boards
from ...protocol.errors import Refusal
from ...rules import layout_text
from ...runtime.identifiers import new_id
from ...runtime.wallclock import now_ms
from ...settings import Settings
from ...solver import SolverPool
from . import dealing
from .document import Round, TournamentDocument
from .live import LiveTournament
from .standings import score_in
from .store import Rows, TournamentStore


class Rounds:
    """Deals a round, opens its boards, and closes it."""

    def __init__(
        self, tournaments: TournamentStore, boards: Boards, solver: SolverPool, settings: Settings
    ) -> None:
        self._tournaments, self._boards, self._solver = tournaments, boards, solver
        self.countdown_ms = round(settings.race_countdown_seconds * 1000)

    async def deal(self, live: LiveTournament, check: Callable[[TournamentDocument], None]) -> None:
        """Begin the next round's countdown. `check` may refuse, before and after the search."""
        before = live.document
        check(before)
        before.require_between_rounds()
        if not any(seat.state == "playing" for seat in live.seats.values()):
            raise dealing.nobody_to_play()
        deal = await self._solver.find_deal(
            before.suits, difficulty=before.difficulty, secret=True, background=False
        )

        def edit(tournament: TournamentDocument) -> Rows:
            check(tournament)
            tournament.require_between_rounds()
            if (tournament.suits, tournament.difficulty) != (before.suits, before.difficulty):
                raise Refusal("unavailable", "The options were changed meanwhile. Start again.")
            starts_at = now_ms() + self.countdown_ms
            tournament.status, tournament.start_at = "countdown", None
            tournament.started.append(
                Round(
                    suits=tournament.suits,
                    difficulty=deal.difficulty,
                    salt=new_id(),
                    layout=layout_text(deal.position),
                    starts_at=starts_at,
                    ends_at=starts_at + tournament.round_ms,
                )
            )
            return partial(dealing.deal_to_all, tournament=tournament)

        await self._tournaments.change(live.id, edit)

    async def note_running(self, live: LiveTournament, number: int) -> None:
        def edit(tournament: TournamentDocument) -> None:
            if (tournament.round, tournament.status) == (number, "countdown"):
                tournament.status = "running"

        await self._tournaments.change(live.id, edit)

    async def close(self, live: LiveTournament, number: int, game_ids: list[str]) -> None:
        """Refuses if the round turns out to have more boards than these."""
        # The boards close first, because the end of the round opens its hidden cards.
        boards = await self._boards.find_all(game_ids)
        await self._boards.close(boards)
        by_id, deal = {board.row.id: board for board in boards}, live.document.started[number - 1]
        scores = {game_id: score_in(deal, by_id.get(game_id)) for game_id in game_ids}

        def edit(tournament: TournamentDocument) -> Rows | None:
            if tournament.closed_rounds >= number:
                return None
            ended, now = tournament.started[-1], now_ms()
            tournament.status, ended.ends_at = "break", min(ended.ends_at, now)
            if number >= tournament.rounds:
                tournament.finish()
            elif tournament.start_at is None:
                tournament.time_the_break(now)
            return partial(dealing.store_scores, tournament=tournament, scores=scores)

        await self._tournaments.change(live.id, edit)
