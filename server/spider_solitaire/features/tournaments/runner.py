"""Does what is due by the clock: a start that was set, the countdown's end, and a round's end."""

import asyncio

from ...contests.boards import Boards
from ...protocol.errors import Refusal
from ...runtime.background import Background, best_effort
from ...runtime.leased_jobs import LeasedJobs
from ...runtime.wallclock import now_ms
from ...storage import Store
from . import queries
from .document import TournamentDocument
from .live import LiveTournament
from .rounds import Rounds
from .store import TournamentStore

_IN_ROUND_SECONDS, _IDLE_SECONDS = 0.2, 0.5


class TournamentRunner:
    """Runs each tournament whose lease this node holds."""

    def __init__(
        self,
        store: Store,
        tournaments: TournamentStore,
        rounds: Rounds,
        boards: Boards,
        background: Background,
    ) -> None:
        self._tournaments, self._rounds, self._boards = tournaments, rounds, boards
        self._jobs = LeasedJobs(store, background, queries.LEASE_KIND, self._run)
        tournaments.on_round_dealt.append(lambda: background.spawn(self._jobs.renew()))

    async def _run(self, tournament_id: str) -> None:
        """Until cancelled, since the lease may be offered again before its loss is noticed."""
        while True:
            pause = _IDLE_SECONDS
            if self._jobs.are_held():
                with best_effort():
                    pause = await self._step(await self._tournaments.get(tournament_id))
            await asyncio.sleep(pause)

    async def _step(self, live: LiveTournament) -> float:
        """Do what is due, and say how long nothing more will be."""
        tournament = live.document
        if tournament.in_round:
            return await self._run_round(live)
        if (start_at := tournament.start_at) is None:
            return _IDLE_SECONDS
        if (wait_ms := start_at - self._rounds.countdown_ms - now_ms()) > 0:
            return min(_IDLE_SECONDS, wait_ms / 1000)
        await self._start_as_set(live, start_at)
        return 0

    async def _run_round(self, live: LiveTournament) -> float:
        tournament, rows = live.document, list(live.latest_boards().values())
        deal, number = tournament.started[-1], tournament.round
        playing = [row.game_id for row in rows if live.state_of(row.player_id) == "playing"]
        boards = await self._boards.find_all(playing)  # loaded while the countdown runs
        if now_ms() >= deal.ends_at or all(board.timeline.is_over for board in boards):
            await self._rounds.close(live, number, [row.game_id for row in rows])
        elif (wait_ms := deal.starts_at - now_ms()) > 0:
            return min(_IN_ROUND_SECONDS, wait_ms / 1000)
        else:
            waiting = [each for each in boards if each.timeline.phase == "waiting"]
            await self._boards.open(waiting, deal.starts_at)
            if tournament.status == "countdown":
                await self._rounds.note_running(live, number)
        return _IN_ROUND_SECONDS

    async def _start_as_set(self, live: LiveTournament, start_at: int) -> None:
        def check(tournament: TournamentDocument) -> None:
            if tournament.start_at != start_at:
                raise Refusal("unavailable", "The start was moved meanwhile.")

        def wait_for_host(tournament: TournamentDocument) -> None:
            check(tournament)
            tournament.start_at = None

        await self._tournaments.refresh(live)
        try:
            await self._rounds.deal(live, check)
        except Refusal as refusal:
            if refusal.code != "not_enough_racers":
                raise
            await self._tournaments.change(live.id, wait_for_host)
