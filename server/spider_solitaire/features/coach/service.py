"""Reviews a game, or works out its accuracy alone."""

import asyncio

from ...core import Core
from ...games import access
from ...games.state.live import LiveGame
from ...games.writing.commits import no_such_game
from ...protocol.coach import Coaching, CoachProgress
from ...protocol.errors import Refusal
from ...solver.calibration import calibration_version
from ...storage.sql import BrokenConstraint
from . import queries
from .study import MOST_MOVES, Study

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
            study = await self._review(live)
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

    async def rate(self, game_id: str) -> None:
        """Work out a game's accuracy and store it, unless that has been done."""
        study = await self._begin(await self._games.latest(game_id))
        while True:
            work = await self._claim(game_id)
            try:
                # It is asked under the claim, because another node may be rating the same game.
                if not study.is_rated_in(work):
                    study.adopt(work)
                    await study.advance(self._solver, accuracy_only=True)
                    work = study.to_store(accuracy_only=True)
            finally:
                await self._store.write(queries.release, game_id, work)
            if study.is_rated_in(work) or study.is_done(accuracy_only=True):
                return

    async def _review(self, live: LiveGame) -> Study:
        game_id, study = live.row.id, await self._begin(live)
        stored = await self._store.read(queries.load, game_id)
        study.adopt(stored)
        is_stored = study.is_stored_as(stored)
        while not (is_stored and study.is_done(accuracy_only=False)):
            study.adopt(await self._claim(game_id))
            try:
                await study.advance(self._solver, accuracy_only=False)
            finally:
                await self._store.write(queries.release, game_id, study.to_store())
            is_stored = True
        return study

    @staticmethod
    async def _begin(live: LiveGame) -> Study:
        timeline = live.timeline
        if timeline.game.moves > MOST_MOVES:
            raise Refusal("too_large", f"The coach covers {MOST_MOVES} moves at most.")
        version = timeline.last_command_version
        return await asyncio.to_thread(Study, live.start, timeline.game, version)

    async def _claim(self, game_id: str) -> queries.CoachedGame:
        try:
            while (stored := await self._store.write(queries.claim, game_id, _CLAIM_MS)) is None:
                await asyncio.sleep(_SECONDS_BETWEEN_CLAIMS)
        except BrokenConstraint:
            raise no_such_game() from None
        return stored
