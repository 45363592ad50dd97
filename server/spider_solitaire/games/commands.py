"""What a player does at a board."""

import time
from functools import partial

from ..metrics import COMMAND_SECONDS
from ..protocol.commands import Batch, Command, action_of
from ..protocol.errors import Refusal
from ..rules.moves import IllegalMove
from ..runtime.wallclock import now_ms
from ..settings import Settings
from . import access, finishing, hint_queries
from .change import Change
from .live import LiveGame
from .timeline import Timeline, after_command
from .writer import GameWriter


class GameCommands:
    """Checks moves, deals, undos, redos and resignations, and has them stored."""

    def __init__(self, writer: GameWriter, settings: Settings) -> None:
        self._writer, self._max_commands = writer, settings.max_commands_per_game

    async def play(self, live: LiveGame, player_id: str | None, command: Command) -> int | None:
        """Returns once it is stored. For a repeated id, returns the version that it first made."""
        began, repeated = time.perf_counter(), None

        def decide() -> Change | None:
            nonlocal repeated
            access.require_player(live, player_id)
            if (repeated := live.version_made_by(player_id, command.id)) is not None:
                return None
            timeline = live.timeline
            if command.after is not None:
                _require_last(timeline, live.version_made_by(player_id, command.after))
            return self._change(live, timeline, player_id, command)

        await self._writer.record(live, decide)
        COMMAND_SECONDS.observe(time.perf_counter() - began)
        return repeated

    async def play_batch(self, live: LiveGame, player_id: str, batch: Batch) -> None:
        """Returns once all are stored."""
        await self._writer.record(live, partial(self._changes, live, player_id, batch))

    async def resign(self, live: LiveGame, player_id: str) -> None:
        access.require_resigning(live, player_id)
        await self._writer.record(live, partial(finishing.resignation, live, player_id))

    def _changes(self, live: LiveGame, player_id: str, batch: Batch) -> list[Change]:
        access.require_player(live, player_id)
        timeline, changes = live.timeline, list[Change]()
        age_ms = batch.age_ms if access.plays_locally(live, player_id) else 0
        made: dict[str | None, int] = {}  # the versions that this batch's ids will make

        def version_made_by(command_id: str | None) -> int | None:
            return made.get(command_id) or live.version_made_by(player_id, command_id)

        expected = batch.version
        for index, command in enumerate(batch.commands):
            if (repeated := version_made_by(command.id)) is not None:
                # What follows was meant for the position that this one left.
                expected = None if expected is None else repeated
                continue
            try:
                _require_version(timeline, expected)
                if command.after is not None:
                    _require_last(timeline, version_made_by(command.after))
                change = self._change(live, timeline, player_id, command)
            except Refusal as refusal:
                refusal.index = index
                raise
            assert change.played is not None
            timeline, expected = after_command(timeline, change.played), None
            changes.append(change._replace(age_ms=age_ms))
            if command.id is not None:
                made[command.id] = timeline.version
        if changes and batch.hints:
            # With the first command, so that a win among the others finds the count.
            count = partial(
                hint_queries.count_taken_elsewhere, game_id=live.row.id, total=batch.hints
            )
            changes[0] = changes[0]._replace(effect=count)
        return changes

    def _change(
        self, live: LiveGame, timeline: Timeline, player_id: str | None, command: Command
    ) -> Change:
        _require_version(timeline, command.version)
        if timeline.is_over or (live.deadline is not None and now_ms() >= live.deadline):
            raise Refusal("game_over", "This game is over. Start a new one.")
        if timeline.phase == "waiting":
            raise Refusal("not_started", "The race has not started. Wait for the countdown.")
        if live.row.no_undo and command.type == "undo":
            raise Refusal("forbidden", "The host has turned undo off. Make a move, or resign.")
        if timeline.commands >= self._max_commands:
            raise Refusal(
                "too_large", f"A game takes {self._max_commands} commands at most. Start a new one."
            )
        try:
            played = timeline.game.act(action_of(command))
        except IllegalMove as illegal:
            raise Refusal(illegal.code, illegal.detail) from None
        own_ms = command.elapsed_ms
        if own_ms is not None and not access.plays_locally(live, player_id):
            own_ms = None
        return Change(command.type, player_id, True, command, played, elapsed_ms=own_ms)


def _require_version(timeline: Timeline, version: int | None) -> None:
    if version is not None and not timeline.last_command_version <= version <= timeline.version:
        raise Refusal(
            "stale_version",
            f"The game is at version {timeline.version}, not {version}. "
            "Look at it again, then retry.",
        )


def _require_last(timeline: Timeline, version: int | None) -> None:
    if version != timeline.last_command_version:
        detail = "The game's last command is not the one in `after`. Look at it again, then retry."
        raise Refusal("stale_version", detail)
