"""Coaches a game on request, and rates each finished one when the workers are idle."""

import asyncio
from functools import partial

from ...core import Core
from ...games import access
from ...games.state.change import Effect
from ...games.state.live import LiveGame
from ...games.state.timeline import Timeline
from ...games.writing import finishing
from ...games.writing.commits import no_such_game
from ...protocol.coach import Coaching, CoachProgress, Trend
from ...protocol.errors import Refusal
from ...runtime.wallclock import now_ms
from ...solver.calibration import calibration_version
from ...storage.log import Entry
from ...storage.sql import BrokenConstraint
from . import queries
from .study import MOST_MOVES, Study
from .trend import played_games, trend_of

# After this long, a job counts as lost with its node, and another may take it up.
_CLAIM_MS = 15_000
_SECONDS_BETWEEN_CLAIMS = 0.15


class Coach:
    """Each job's findings are stored before the next begins, so no node repeats another's work."""

    def __init__(self, core: Core) -> None:
        self._store, self._games = core.store, core.games
        self._solver, self._limits = core.solver, core.limits

    async def coaching(self, live: LiveGame, player_id: str | None, address: str) -> Coaching:
        await access.require_coach(live, player_id)
        limits = self._limits
        with limits.analyses.hold(player_id or address), limits.solving(player_id, address):
            study = await self._study(live, accuracy_only=False)
            return await asyncio.to_thread(study.coaching)

    async def progress(self, live: LiveGame, player_id: str | None) -> CoachProgress:
        await access.require_coach(live, player_id)
        percent = await self._store.read(
            queries.percent_done,
            live.row.id,
            calibration_version(),
            live.timeline.last_command_version,
        )
        return CoachProgress(done=percent / 100)

    async def trend(self, player_id: str, suits: int) -> Trend:
        self._limits.messages.take(player_id)
        return trend_of(await self._store.read(played_games, player_id, suits))

    async def rate_queued_games(self) -> None:
        while self._solver.ready and (game_id := await self._store.read(queries.first_in_queue)):
            # First, so that other nodes pass on to the next game, and a failure holds none up.
            await self._store.write(queries.postpone, game_id, began := now_ms())
            try:
                await self._study(await self._games.latest(game_id), accuracy_only=True)
            except Refusal as refusal:
                if refusal.code not in ("not_found", "too_large"):
                    raise
            await self._store.write(queries.dequeue, game_id, began)

    async def _study(self, live: LiveGame, *, accuracy_only: bool) -> Study:
        row, timeline = live.row, live.timeline
        if timeline.game.moves > MOST_MOVES:
            raise Refusal("too_large", f"The coach covers {MOST_MOVES} moves at most.")
        study = await asyncio.to_thread(
            Study, live.start, timeline.game, timeline.last_command_version
        )
        stored = await self._store.read(queries.load, row.id)
        study.adopt(stored)
        is_stored = study.is_stored_as(stored)
        while not (is_stored and study.is_done(accuracy_only=accuracy_only)):
            study.adopt(await self._claim(row.id))
            try:
                await study.advance(self._solver, accuracy_only=accuracy_only)
            finally:
                work = study.to_store(accuracy_only=accuracy_only)
                await self._store.write(queries.release, row.id, work)
            is_stored = True
        return study

    async def _claim(self, game_id: str) -> queries.CoachedGame:
        try:
            while (stored := await self._store.write(queries.claim, game_id, _CLAIM_MS)) is None:
                await asyncio.sleep(_SECONDS_BETWEEN_CLAIMS)
        except BrokenConstraint:
            raise no_such_game() from None
        return stored


def queue_for_rating(live: LiveGame, before: Timeline, entry: Entry) -> Effect | None:
    """A solo game that is lost never ends, so it is rated when its player begins another."""
    row = live.row
    if row.computer is not None or not entry.moves:
        return None
    if finishing.outcome_of(before, entry):
        return partial(queries.enqueue, game_id=row.id, now=entry.at)
    if not before.commands:
        return partial(
            queries.enqueue_game_before, player_id=row.owner_id, game_id=row.id, now=entry.at
        )
    return None
