"""The one path by which a game changes: decide, store, apply, publish."""

from collections.abc import Callable
from functools import partial

from ..protocol.errors import Refusal
from ..rules.moves import is_won
from ..runtime.wallclock import now_ms
from ..storage import Store
from ..storage.log import Entry
from . import counting, finishing, last_played_queries
from .change import Change, Effect
from .clock import GameClocks
from .commits import GameCommits
from .events import GameFinished
from .live import LiveGame
from .queries import Outcome


class GameWriter:
    """Turns a change into the next log entry, with all that must be stored together with it."""

    def __init__(self, store: Store, commits: GameCommits, clocks: GameClocks) -> None:
        self._store, self._commits, self._clocks = store, commits, clocks
        # Each is asked before every entry is stored, so it must be quick.
        self.effect_sources: list[Callable[[LiveGame, Entry], Effect | None]] = []

    async def record(self, live: LiveGame, decide: Callable[[], Change | None]) -> bool:
        """Make the change that `decide` asks for, if any, and say whether there was one.

        `decide` reads the current game and may refuse. It is asked again whenever the store
        turns out to know more than memory did.
        """
        with live.held():
            async with live.lock:
                if self._commits.is_in_doubt(live):
                    await self._commits.catch_up(live)
                while True:
                    try:
                        change = decide()
                    except Refusal:
                        if await self._was_behind(live):
                            continue
                        raise
                    if change is None:
                        if not await self._was_behind(live):
                            return False
                        continue
                    entry = self._entry(live, change)
                    outcome = finishing.outcome_of(live, entry)
                    effects = self._effects(live, change, entry, outcome)
                    if await self._commits.commit(live, entry, effects, change.played):
                        if outcome is not None:
                            row = live.row
                            self._store.bus.announce(GameFinished(row.id, row.race_id, row.day))
                        return True

    async def _was_behind(self, live: LiveGame) -> bool:
        return self._store.shared and bool(await self._commits.catch_up(live))

    def _entry(self, live: LiveGame, change: Change) -> Entry:
        before, command, now = live.timeline, change.command, now_ms()
        game = change.played or before.game
        elapsed_ms, running = self._clocks.after_change(live, change, now)
        move = command if command is not None and command.type == "move" else None
        return Entry(
            game_id=live.row.id,
            version=before.version + 1,
            at=now,
            kind=change.kind,
            player_id=change.player_id,
            elapsed_ms=elapsed_ms,
            running=running and not is_won(game.position),
            moves=game.moves,
            sets=len(game.position.home),
            command_id=command.id if command else None,
            command_version=command.version if command else None,
            source=move.source if move else None,
            target=move.target if move else None,
            cards=move.count if move else None,
        )

    def _effects(
        self, live: LiveGame, change: Change, entry: Entry, outcome: Outcome | None
    ) -> list[Effect]:
        row, before = live.row, live.timeline
        effects: list[Effect] = []
        if entry.moves and not before.commands and live.mode.is_dealt:
            if not before.shared:
                effects.append(partial(counting.count_played, game=row))
            effects.append(partial(last_played_queries.mark_begun, game_id=row.id, now=entry.at))
        if outcome is not None:
            effects += finishing.effects_of_finish(live, entry, outcome)
        for source in self.effect_sources:
            if effect := source(live, entry):
                effects.append(effect)
        if change.effect is not None:
            effects.append(change.effect)
        return effects
