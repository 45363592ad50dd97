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
from .commits import GameCommits, Pending
from .events import GameFinished
from .live import LiveGame
from .timeline import Timeline, advance


class GameWriter:
    """Turns a change into the next log entry, with all that must be stored together with it."""

    def __init__(self, store: Store, commits: GameCommits, clocks: GameClocks) -> None:
        self._store, self._commits, self._clocks = store, commits, clocks
        # Each is asked before every entry is stored, so it must be quick.
        self.effect_sources: list[Callable[[LiveGame, Timeline, Entry], Effect | None]] = []

    async def record(
        self, live: LiveGame, decide: Callable[[], Change | list[Change] | None]
    ) -> bool:
        """Make the changes that `decide` asks for, all or none, and say whether there were any.

        `decide` reads the current game and may refuse. It is asked again whenever the store
        turns out to know more than memory did.
        """
        with live.held():
            async with live.lock:
                if self._commits.is_in_doubt(live):
                    await self._commits.catch_up(live)
                while True:
                    try:
                        changes = decide()
                    except Refusal:
                        if await self._was_behind(live):
                            continue
                        raise
                    if not changes:
                        if not await self._was_behind(live):
                            return False
                        continue
                    was_over = live.timeline.is_over
                    pending, effects = self._plan(
                        live, changes if isinstance(changes, list) else [changes]
                    )
                    if await self._commits.commit(live, pending, effects):
                        if live.timeline.is_over and not was_over:
                            row = live.row
                            self._store.bus.announce(GameFinished(row.id, row.race_id, row.day))
                        return True

    async def _was_behind(self, live: LiveGame) -> bool:
        return self._store.shared and bool(await self._commits.catch_up(live))

    def _plan(self, live: LiveGame, changes: list[Change]) -> tuple[list[Pending], list[Effect]]:
        pending: list[Pending] = []
        effects: list[Effect] = []
        # A log's time never goes back, or a slow clock's lag would be counted again at each turn.
        before, now = live.timeline, max(now_ms(), live.latest_at)
        for change in changes:
            if pending:
                before = advance(before, *pending[-1])
            entry = self._entry(live, before, change, now)
            pending.append((entry, change.played))
            effects += self._effects(live, before, change, entry)
        return pending, effects

    def _entry(self, live: LiveGame, before: Timeline, change: Change, now: int) -> Entry:
        command, game = change.command, change.played or before.game
        elapsed_ms, running = self._clocks.after_change(live, before, change, now)
        move = command if command is not None and command.type == "move" else None
        return Entry(
            game_id=live.row.id,
            version=before.version + 1,
            at=max(now - change.age_ms, before.last_command_at) if change.age_ms else now,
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
        self, live: LiveGame, before: Timeline, change: Change, entry: Entry
    ) -> list[Effect]:
        row = live.row
        effects: list[Effect] = []
        if entry.moves and not before.commands and live.mode.is_dealt:
            if not before.shared:
                effects.append(partial(counting.count_played, game=row))
            effects.append(partial(last_played_queries.mark_begun, game_id=row.id, now=entry.at))
        # Before the finish, which reads the hints that a batch reports.
        if change.effect is not None:
            effects.append(change.effect)
        if outcome := finishing.outcome_of(before, entry):
            effects += finishing.effects_of_finish(live, before, entry, outcome)
        for source in self.effect_sources:
            if effect := source(live, before, entry):
                effects.append(effect)
        return effects
