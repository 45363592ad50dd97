"""What a player does at a board."""

import time
from functools import partial

from ..metrics import COMMAND_SECONDS
from ..protocol.commands import Command, action_of
from ..protocol.errors import Refusal
from ..rules.moves import IllegalMove
from ..runtime.wallclock import now_ms
from ..settings import Settings
from . import access, finishing
from .change import Change
from .live import LiveGame
from .writer import GameWriter


class GameCommands:
    """Checks a move, a deal, an undo, a redo or a resignation, and has it stored."""

    def __init__(self, writer: GameWriter, settings: Settings) -> None:
        self._writer, self._max_commands = writer, settings.max_commands_per_game

    async def play(self, live: LiveGame, player_id: str | None, command: Command) -> int | None:
        """Returns once it is stored. For a repeated id, returns the version that it first made."""
        began, repeated = time.perf_counter(), None

        def decide() -> Change | None:
            nonlocal repeated
            access.require_player(live, player_id)
            if player_id is not None and command.id is not None:
                repeated = live.version_made_by(player_id, command.id)
                if repeated is not None:
                    return None
            self._require_turn(live, command.version)
            try:
                played = live.timeline.game.act(action_of(command))
            except IllegalMove as illegal:
                raise Refusal(illegal.code, illegal.detail) from None
            return Change(command.type, player_id, running=True, command=command, played=played)

        await self._writer.record(live, decide)
        COMMAND_SECONDS.observe(time.perf_counter() - began)
        return repeated

    async def resign(self, live: LiveGame, player_id: str) -> None:
        access.require_resigning(live, player_id)
        await self._writer.record(live, partial(finishing.resignation, live, player_id))

    def _require_turn(self, live: LiveGame, version: int | None) -> None:
        timeline = live.timeline
        if version is not None and not timeline.last_command_version <= version <= timeline.version:
            raise Refusal(
                "stale_version",
                f"The game is at version {timeline.version}, not {version}. "
                "Look at it again, then retry.",
            )
        if timeline.is_over or (live.deadline is not None and now_ms() >= live.deadline):
            raise Refusal("game_over", "This game is over. Start a new one.")
        if timeline.phase == "waiting":
            raise Refusal("not_started", "The race has not started. Wait for the countdown.")
        if timeline.commands >= self._max_commands:
            raise Refusal(
                "too_large", f"A game takes {self._max_commands} commands at most. Start a new one."
            )
