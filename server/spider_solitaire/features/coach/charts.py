"""Gives a player their charts, and rates the games that those still lack."""

from ...core import Core
from ...protocol.coach import Trend
from ...runtime.background import best_effort
from .service import Coach
from .trend import played_games, trend_of

_GAMES_PER_LOOK = 10
"""The work stops this soon after the player stops looking."""


class Charts:
    """Rating a game costs more than playing it, so it waits until somebody looks."""

    def __init__(self, core: Core, coach: Coach) -> None:
        self._store, self._solver, self._limits = core.store, core.solver, core.limits
        self._background, self._coach = core.background, coach
        self._rating_for: set[str] = set()

    async def trend(self, player_id: str, address: str, suits: int) -> Trend:
        self._limits.messages.take(player_id)
        games = await self._store.read(played_games, player_id, suits)
        unrated = [game.id for game in reversed(games) if game.needs_rating]
        if unrated and self._solver.ready and player_id not in self._rating_for:
            self._rating_for.add(player_id)
            self._background.spawn(self._rate(player_id, address, unrated[:_GAMES_PER_LOOK]))
        return trend_of(games, len(unrated) if self._solver.enabled else 0)

    async def _rate(self, player_id: str, address: str, game_ids: list[str]) -> None:
        try:
            for game_id in game_ids:
                # Each game takes a turn of its own at the workers, so others get in between.
                with best_effort(), self._limits.solving(player_id, address, can_wait=True):
                    await self._coach.rate(game_id)
        finally:
            self._rating_for.discard(player_id)
