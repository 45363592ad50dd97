"""A won game's progress over time, without its moves."""

from math import ceil

from ...contests.scores import score_of
from ...games.state import history
from ...games.state.live import LiveGame
from ...games.state.timeline import advance
from ...protocol.challenges import Ghost, GhostStep
from ...storage import Store

_MOST_STEPS = 500


async def ghost_of(store: Store, won: LiveGame) -> Ghost:
    timeline = await history.timeline_at(store, won, 0)
    start = score_of(timeline, None)
    steps = [(0, start.sets, 0, start.deals_left or 0)]
    async for entry in history.entries_after(store, won.row.id, 0):
        timeline = advance(timeline, entry)
        score = score_of(timeline, None)
        progress = (score.sets, score.turned - start.turned, score.deals_left or 0)
        if progress != steps[-1][1:]:
            steps.append((max(steps[-1][0], entry.elapsed_ms), *progress))
    kept = [*steps[: -1 : ceil(len(steps) / _MOST_STEPS)], steps[-1]]
    return Ghost(
        steps=[
            GhostStep(elapsed_ms=elapsed_ms, sets=sets, turned=turned, deals_left=deals_left)
            for elapsed_ms, sets, turned, deals_left in kept
        ]
    )
