"""The entries that one write will add to a game's log, with all that is stored beside them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from ...protocol.commands import MoveCommand
from ...rules.moves import is_won
from ...runtime.wallclock import now_ms
from ...storage.log import Entry
from ..state.change import Change, Effect
from ..state.live import LiveGame
from ..state.timeline import Timeline, advance
from . import counting, finishing, last_played
from .clock import GameClocks
from .commits import Pending

# Given the game before an entry, and the entry.
EffectSource: TypeAlias = Callable[[LiveGame, Timeline, Entry], Effect | None]

# It is well over the store's wait, so that the wait itself cannot make a program seem slow.
_QUICK_MOVE_MS = 100


class Draft:
    """Turns changes into entries, one after another. The game itself is not touched."""

    def __init__(self, live: LiveGame, clocks: GameClocks, sources: Sequence[EffectSource]) -> None:
        self._live, self._clocks, self._sources = live, clocks, sources
        # A log's time never goes back, or a slow clock's lag would be counted again at each turn.
        self._now = max(now_ms(), live.latest_at)
        self.timeline = live.timeline  # after the changes so far
        self.pending: list[Pending] = []
        self.effects: list[Effect] = []
        self.can_wait = False  # for other games' moves to share its commit

    def add(self, change: Change) -> None:
        before, entry = self.timeline, self._entry(change)
        self.timeline = advance(before, entry, change.played)
        self.pending.append((entry, self.timeline))
        # A device with its own clock has drawn the move already. A quick program may be waiting.
        is_drawn = change.elapsed_ms is not None
        self.can_wait = is_drawn and self._now - self._live.latest_at >= _QUICK_MOVE_MS
        if change.effect is not None:
            self.effects.append(change.effect)
        self._add_effects(before, entry, is_late=change.age_ms > 0)

    def _entry(self, change: Change) -> Entry:
        before, now = self.timeline, self._now
        if change.counts_from is not None:  # so that boards that open together have equal clocks
            now = min(now, max(change.counts_from, self._live.latest_at))
        command, game = change.command, change.played or before.game
        elapsed_ms, running = self._clocks.after_change(self._live, before, change, now)
        source = target = cards = None
        if type(command) is MoveCommand:
            source, target, cards = command.source, command.target, command.count
        elif change.places is not None:
            source, target = change.places
        return Entry(  # by position, which takes half the time
            self._live.row.id,
            before.version + 1,
            max(now - change.age_ms, before.last_command_at) if change.age_ms else now,
            change.kind,
            change.player_id,
            elapsed_ms,
            running and not is_won(game.position),
            game.moves,
            len(game.position.home),
            command.id if command else None,
            command.version if command else None,
            source,
            target,
            cards,
        )

    def _add_effects(self, before: Timeline, entry: Entry, *, is_late: bool) -> None:
        live, effects = self._live, self.effects
        if not before.commands and entry.moves and live.mode.is_dealt:
            row = live.row
            effects.append(partial(counting.count_played, game=row, at=entry.at, is_late=is_late))
            effects.append(partial(last_played.mark_begun, game_id=row.id, now=entry.at))
        if outcome := finishing.outcome_of(before, entry):
            effects += finishing.effects_of_finish(live, before, entry, outcome, is_late=is_late)
        for source in self._sources:
            if effect := source(live, before, entry):
                effects.append(effect)
