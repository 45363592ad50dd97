"""What a player does at a board."""

import time
from functools import partial

from ...metrics import COMMAND_SECONDS
from ...protocol.commands import Batch, Command, action_of
from ...protocol.errors import Refusal
from ...rules.moves import IllegalMove
from ...runtime.wallclock import now_ms
from ...settings import Settings
from ...storage import Store
from .. import access
from ..state.change import Change
from ..state.live import LiveGame
from ..state.timeline import Timeline
from . import finishing, hint_log
from .draft import Draft
from .writer import GameWriter


class GameCommands:
    """Checks moves, deals, undos, redos and resignations, and has them stored."""

    def __init__(self, store: Store, writer: GameWriter, settings: Settings) -> None:
        self._store, self._writer = store, writer
        self._max_commands = settings.max_commands_per_game

    async def play(self, live: LiveGame, player_id: str | None, command: Command) -> int | None:
        """Returns once it is stored. For a repeated id, returns the version that it first made."""
        began, repeated = time.perf_counter(), None

        def fill(draft: Draft) -> None:
            nonlocal repeated
            access.require_player(live, player_id)
            if (repeated := live.version_made_by(player_id, command.id)) is not None:
                return
            if command.after is not None:
                _require_last(draft.timeline, live.version_made_by(player_id, command.after))
            draft.add(self._change(live, draft.timeline, player_id, command))

        await self._writer.write(live, fill)
        COMMAND_SECONDS.observe(time.perf_counter() - began)
        return repeated

    async def play_batch(self, live: LiveGame, player_id: str, batch: Batch) -> None:
        """Returns once all are stored."""
        if (known := hint_log.help_brought_by(batch, live, player_id)) is None:
            await self._writer.write(live, partial(self._add_batch, live, player_id, batch))
            return
        note_help = partial(
            hint_log.note_known_help,
            game=live.row,
            player_id=player_id,
            known=known,
            device_hints=batch.hints,
        )

        def fill(draft: Draft) -> None:
            # Before any command's effects, so that a win among the commands finds the help.
            draft.effects.append(note_help)
            if known.solver and not (live.timeline.assisted or live.timeline.is_over):
                draft.add(Change("assist", player_id))
            self._add_batch(live, player_id, batch, draft)

        if not await self._writer.write(live, fill):
            await self._store.write(note_help)

    async def resign(self, live: LiveGame, player_id: str) -> None:
        access.require_resigning(live, player_id)
        await self._writer.record(live, partial(finishing.resignation, live, player_id))

    def _add_batch(self, live: LiveGame, player_id: str, batch: Batch, draft: Draft) -> None:
        access.require_player(live, player_id)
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
                require_version(draft.timeline, expected)
                if command.after is not None:
                    _require_last(draft.timeline, version_made_by(command.after))
                change = self._change(live, draft.timeline, player_id, command, age_ms)
            except Refusal as refusal:
                refusal.index = index
                raise
            draft.add(change)
            expected = None
            if command.id is not None:
                made[command.id] = draft.timeline.version

    def _change(
        self,
        live: LiveGame,
        timeline: Timeline,
        player_id: str | None,
        command: Command,
        age_ms: int = 0,
    ) -> Change:
        require_version(timeline, command.version)
        if timeline.is_over or (live.deadline is not None and now_ms() >= live.deadline):
            raise Refusal("game_over", "This game is over. Start a new one.")
        if timeline.phase == "waiting":
            raise Refusal("not_started", "This game has not started. Wait for the countdown.")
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
        return Change(command.type, player_id, True, command, played, None, own_ms, age_ms)


def require_version(timeline: Timeline, version: int | None) -> None:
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
