"""Adds to a game's record the help that is no entry of its log."""

from ...protocol.commands import Batch
from ...protocol.help import KnownHelp
from ...storage import Store
from ...storage.sql import Sql
from .. import access, help_record
from ..queries import GameRow
from ..state.live import LiveGame
from . import counting


class HintLog:
    """Counts hints against a game. A hint is no log entry, so asking makes no version."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def note(self, live: LiveGame, version: int, player_id: str) -> None:
        """Call it before the answer goes out. `version` is that of the last command."""
        row, plays = live.row, access.plays(live, player_id)

        def write(sql: Sql) -> None:
            if plays:
                help_record.note_hint(sql, row.id, version)
            help_record.note_hint_in_attempts(sql, player_id, row.lineage)

        await self._store.write(write)


def help_brought_by(batch: Batch, live: LiveGame, player_id: str) -> KnownHelp | None:
    """Only an owner's device holds a solo game, so any other batch can add only hints."""
    known = batch.help or KnownHelp()
    if player_id != live.row.owner_id or not live.mode.can_be_local:
        known = KnownHelp(hints=known.hints)
    return known if batch.hints or known != KnownHelp() else None


def note_known_help(
    sql: Sql, game: GameRow, player_id: str, known: KnownHelp, device_hints: int
) -> None:
    """The server may never have heard of this help, or may have lost it with a restored backup."""
    if help_record.note_device_hints(sql, game.id, device_hints, known):
        help_record.note_hint_in_attempts(sql, player_id, game.lineage)
    if known.solver:
        help_record.note_solver(sql, game.id)
        if not known.partner:  # otherwise it may be the partner who asked
            help_record.mark_assisted(sql, player_id, game.lineage, game.id)
    if known.partner and help_record.note_partner(sql, game.id):
        counting.uncount(sql, game)
    if known.elsewhere and help_record.note_elsewhere(sql, game.id, "replay"):
        counting.uncount(sql, game)
