"""What a host does: open a tournament, change it, start and end its rounds, and finish it."""

import secrets

from ...games import access
from ...protocol.errors import Refusal
from ...protocol.tournaments import NewTournament, TournamentChange, TournamentSchedule
from ...runtime.identifiers import new_id
from ...runtime.wallclock import DAY_MS, now_ms
from ...storage import Conflict, Store
from . import queries
from .document import TournamentDocument
from .live import LiveTournament
from .rounds import Rounds
from .store import TournamentStore
from .titles import Titles

# Digits are the same on every keyboard, and none is mistaken for another on a projector.
CODE_DIGITS = 8


class HostActions:
    """Carries out what hosts ask."""

    def __init__(
        self, store: Store, tournaments: TournamentStore, rounds: Rounds, titles: Titles
    ) -> None:
        self._store, self._tournaments = store, tournaments
        self._rounds, self._titles = rounds, titles

    async def create(
        self, request: NewTournament, host_id: str, keyed_id: str | None
    ) -> LiveTournament:
        tournament_id = keyed_id or new_id()
        while await self._store.read(queries.load, tournament_id) is None:
            _check_start(request)
            tournament = TournamentDocument(
                id=tournament_id,
                created_at=now_ms(),
                host_id=host_id,
                code=f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}",
                started=[],
                **request.model_dump() | {"name": self._titles.first(request.name)},
            )
            try:
                await self._store.write(queries.create, tournament)
                break
            except Conflict:  # the code is taken, or the key has made it just now
                continue
        return await self._tournaments.get(tournament_id)

    async def configure(
        self, live: LiveTournament, player_id: str, change: TournamentChange
    ) -> None:
        def edit(tournament: TournamentDocument) -> None:
            access.require_host(tournament.host_id, player_id)
            tournament.require_between_rounds()
            for option, value in change.model_dump(exclude={"name"}, exclude_none=True).items():
                setattr(tournament, option, value)
            if change.name is not None:
                self._titles.rename(tournament, change.name)
            if change.difficulty == "any":
                tournament.difficulty = None
            if tournament.rounds <= tournament.round:
                detail = f"rounds: {tournament.round} are played already. Finish it instead."
                raise Refusal("invalid", detail)

        await self._tournaments.change(live.id, edit)

    async def schedule(
        self, live: LiveTournament, player_id: str, plan: TournamentSchedule
    ) -> None:
        def edit(tournament: TournamentDocument) -> None:
            access.require_host(tournament.host_id, player_id)
            tournament.require_unfinished()
            _check_start(plan)
            is_new_length = plan.break_ms != tournament.break_ms
            tournament.start_ends_break &= plan.start_at == tournament.start_at
            tournament.start_at, tournament.break_ms = plan.start_at, plan.break_ms
            has_own_start = plan.start_at is not None and not tournament.start_ends_break
            if tournament.status == "break" and is_new_length and not has_own_start:
                tournament.time_the_break(now_ms())

        await self._tournaments.change(live.id, edit)

    async def start(self, live: LiveTournament, player_id: str) -> None:
        await self._rounds.deal(live, lambda each: access.require_host(each.host_id, player_id))

    async def end_round(self, live: LiveTournament, player_id: str, number: int) -> None:
        def edit(tournament: TournamentDocument) -> None:
            access.require_host(tournament.host_id, player_id)
            if number > tournament.round:
                raise Refusal("not_started", f"Round {number} has not started.")
            if number > tournament.closed_rounds:
                _stop_the_clock(tournament)

        await self._tournaments.change(live.id, edit)
        await self._close(live, number)

    async def finish(self, live: LiveTournament, player_id: str, *, at_once: bool = True) -> None:
        """Unless `at_once`, a round under way is played to its end."""

        def edit(tournament: TournamentDocument) -> None:
            access.require_host(tournament.host_id, player_id)
            tournament.rounds = tournament.round or tournament.rounds
            if not tournament.in_round:
                tournament.finish()
            elif at_once:
                _stop_the_clock(tournament)

        number = (await self._tournaments.change(live.id, edit)).round
        if at_once:
            await self._close(live, number)

    async def _close(self, live: LiveTournament, number: int) -> None:
        """The runner would do it too, but the answer should already show it."""
        if number > live.document.closed_rounds:
            game_ids = [board.game_id for board in live.boards[number].values()]
            await self._rounds.close(live, number, game_ids)
        # The runner may have stored the end first, and not yet have read it back.
        await self._tournaments.refresh(live)


def _stop_the_clock(tournament: TournamentDocument) -> None:
    latest = tournament.started[-1]
    latest.ends_at = min(latest.ends_at, now_ms())


def _check_start(plan: TournamentSchedule) -> None:
    # A time that has just passed is a slow request or a slow clock, and means now.
    if plan.start_at is not None and not -60_000 <= plan.start_at - now_ms() <= 366 * DAY_MS:
        raise Refusal("invalid", "start_at: give a time within the next year, in milliseconds.")
