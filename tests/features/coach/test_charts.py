"""Which games a look at the chart has rated, and how much of the solver's time that may take."""

import asyncio
from types import SimpleNamespace

import pytest

from spider_solitaire.features.coach import charts
from spider_solitaire.features.coach.trend import PlayedGame
from spider_solitaire.runtime.limits import Limits
from spider_solitaire.settings import Settings
from spider_solitaire.solver.work import current_caller


class Profile:
    """Thirty unrated games, numbered from the oldest. Rating one takes `seconds` of a worker."""

    def __init__(self, seconds):
        self.seconds, self.rated, self.tasks = seconds, [], []
        self.limits = Limits(Settings(solver_seconds_per_minute=40))
        background = SimpleNamespace(
            spawn=lambda work: self.tasks.append(asyncio.create_task(work))
        )
        solver = SimpleNamespace(ready=True, enabled=True)
        core = SimpleNamespace(store=self, solver=solver, limits=self.limits, background=background)
        self.charts = charts.Charts(core, self)

    async def read(self, *_):
        return [PlayedGame(at, at, None, None, at not in self.rated) for at in range(30)]

    async def rate(self, game):
        current_caller().charge(self.seconds)
        self.rated.append(game)

    async def look(self, times=1):
        """Returns how many games were unrated, once the work that the looks began is over."""
        trends = [await self.charts.trend("ann", "address", 2) for _ in range(times)]
        await asyncio.gather(*self.tasks)
        return trends[0].unrated


@pytest.mark.parametrize("tabs", [1, 3])
async def test_a_look_rates_the_ten_newest_games_that_need_it(tabs):
    profile = Profile(seconds=0)
    assert (await profile.look(tabs), profile.rated) == (30, list(range(29, 19, -1)))
    assert (await profile.look(tabs), profile.rated) == (20, list(range(29, 9, -1)))


async def test_rating_leaves_a_player_time_for_their_reviews():
    profile = Profile(seconds=8)
    await profile.look()
    await profile.look()
    assert profile.rated == [29, 28, 27]
    with profile.limits.solving("ann", "address"):
        assert current_caller().player == "ann"
