"""The one path by which a game changes: decide, store, apply, publish."""

from collections.abc import Callable

from ...protocol.errors import Refusal
from ...storage import Store
from ...storage.log import Entry
from ..events import GameFinished
from ..state.change import Change
from ..state.live import LiveGame
from ..state.timeline import Timeline
from .clock import GameClocks
from .commits import GameCommits
from .draft import Draft, EffectSource


class GameWriter:
    """Holds a game's lock while its next entries are drafted and stored."""

    def __init__(self, store: Store, commits: GameCommits, clocks: GameClocks) -> None:
        self._store, self._commits, self._clocks = store, commits, clocks
        # Each is asked before every entry is stored, so it must be quick.
        self.effect_sources: list[EffectSource] = []
        # Each is told of every write of this node, with the game before it and its last entry.
        self.after_write: list[Callable[[LiveGame, Timeline, Entry], object]] = []

    async def record(self, live: LiveGame, decide: Callable[[], Change | None]) -> bool:
        """As `write`, for at most one change."""

        def fill(draft: Draft) -> None:
            if change := decide():
                draft.add(change)

        return await self.write(live, fill)

    async def write(self, live: LiveGame, fill: Callable[[Draft], None]) -> bool:
        """Make the changes that `fill` adds, all or none, and say whether there were any.

        `fill` reads the current game and may refuse. It is asked again whenever the store
        turns out to know more than memory did.
        """
        with live.held():
            async with live.lock:
                if self._commits.may_be_stale(live):
                    await self._commits.catch_up(live)
                while True:
                    before, draft = live.timeline, Draft(live, self._clocks, self.effect_sources)
                    try:
                        fill(draft)
                    except Refusal:
                        if await self._was_behind(live):
                            continue
                        raise
                    if not draft.pending:
                        if not await self._was_behind(live):
                            return False
                    elif await self._commits.commit(
                        live, draft.pending, draft.effects, can_wait=draft.can_wait
                    ):
                        for tell in self.after_write:
                            tell(live, before, draft.pending[-1][0])
                        if live.timeline.is_over and not before.is_over:
                            row = live.row
                            self._store.bus.announce(
                                GameFinished(row.id, row.race_id, row.day, row.challenge_id)
                            )
                        return True

    async def _was_behind(self, live: LiveGame) -> bool:
        return self._store.shared and bool(await self._commits.catch_up(live))
