"""The one path by which a game changes: decide, store, apply, publish."""

from collections.abc import Callable
from typing import NamedTuple

from ..protocol.commands import Command
from ..protocol.errors import Refusal
from ..rules import Game, is_won
from ..storage import BrokenConstraint, Conflict, Sql, Store, StoreUnavailable, games, log
from ..storage.log import Entry, EntryKind
from .consequences import Effect, effects_of
from .last_played import LastPlayed
from .live import LiveGame
from .registry import GAME_ADVANCED, LiveGames, no_such_game
from .timekeeper import Timekeeper
from .wallclock import now_ms

# A board of a race or a daily attempt is over, which changes what its owner may see.
CONTEST_CHANGED = "contest_changed"


class Change(NamedTuple):
    kind: EntryKind
    player_id: str | None = None
    running: bool | None = None  # the clock afterwards; None leaves it as it is
    command: Command | None = None
    played: Game | None = None  # the game after the command
    effect: Effect | None = None
    elapsed_ms: int | None = None  # in place of the clock's own reading


class Recorder:
    def __init__(
        self, store: Store, live_games: LiveGames, timekeeper: Timekeeper, last_played: LastPlayed
    ) -> None:
        self._last_played = last_played
        self._store, self._games, self._timekeeper = store, live_games, timekeeper

    async def record(self, live: LiveGame, decide: Callable[[], Change | None]) -> bool:
        """Make the change that `decide` asks for, if any, and say whether there was one.

        `decide` reads the game as it stands and may refuse. It is asked again whenever the store
        turns out to know more than memory did.
        """
        with live.held():
            async with live.lock:
                if live.in_doubt:
                    await self._games.catch_up(live)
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
                    elif await self._commit(live, change):
                        return True

    async def _was_behind(self, live: LiveGame) -> bool:
        return self._store.shared and bool(await self._games.catch_up(live))

    async def _commit(self, live: LiveGame, change: Change) -> bool:
        """False if somebody else made the next version; memory has then caught up with it."""
        entry = self._entry(live, change)
        effects = effects_of(live.row, live.timeline, entry)
        if change.effect is not None:
            effects.append(change.effect)

        # Whatever interrupts the write, the next use of this game must ask the store.
        live.in_doubt = True
        failure = None
        try:
            stored = await (self._write(entry, effects) if effects else self._store.append(entry))
        except StoreUnavailable as error:
            stored, failure = False, error
        if stored:
            live.in_doubt = False
            self._games.apply(live, entry, change.played)
        elif not await self._read_back(live, entry, failure):
            return False

        self._store.bus.publish(GAME_ADVANCED, *entry)
        self._last_played.note(*entry)
        if live.timeline.is_over and (contest := live.row.race_id or live.row.day):
            self._store.bus.announce(CONTEST_CHANGED, contest)
        return True

    async def _read_back(self, live: LiveGame, entry: Entry, failure: Exception | None) -> bool:
        """A write that seemed to fail may have been committed all the same."""
        if missed := await self._games.catch_up(live):
            # Without a failure, even an equal entry is another node's: the same command, twice.
            return failure is not None and missed[0] == entry
        if failure is not None:
            live.in_doubt = True  # a write that timed out may yet land
            raise failure
        if await self._store.read(games.load, live.row.id) is None:
            self._games.drop(live)
            raise no_such_game()
        raise Refusal("forbidden", "Your right to do this was withdrawn a moment ago.")

    async def _write(self, entry: Entry, effects: list[Effect]) -> bool:
        def append_with_effects(sql: Sql) -> None:
            log.append(sql, entry)
            for effect in effects:
                effect(sql)

        try:
            await self._store.write(append_with_effects)
        except (Conflict, BrokenConstraint):  # reading back tells which, and what to answer
            return False
        return True

    def _entry(self, live: LiveGame, change: Change) -> Entry:
        before, command, now = live.timeline, change.command, now_ms()
        game = change.played or before.game
        running = before.clock.since is not None if change.running is None else change.running
        just_left = change.kind == "clock" and change.player_id is not None and not running
        move = command if command is not None and command.type == "move" else None
        clock = self._timekeeper.stopped(live, now, player_just_left=just_left)
        return Entry(
            game_id=live.row.id,
            version=before.version + 1,
            at=now,
            kind=change.kind,
            player_id=change.player_id,
            elapsed_ms=clock.elapsed_ms if change.elapsed_ms is None else change.elapsed_ms,
            running=running and not is_won(game.position),
            moves=game.moves,
            sets=len(game.position.home),
            command_id=command.id if command else None,
            command_version=command.version if command else None,
            source=move.source if move else None,
            target=move.target if move else None,
            cards=move.count if move else None,
        )
