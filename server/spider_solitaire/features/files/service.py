"""Exporting and importing games, in small steps so that a long one stalls nobody."""

import asyncio
from collections.abc import Iterator
from itertools import islice

from ...games import access
from ...games.cache import GameCache
from ...games.creation import new_row
from ...games.history import entries_after
from ...games.live import LiveGame
from ...games.queries import GameRow
from ...games.timeline import action_in
from ...players.service import Players
from ...protocol import files
from ...protocol.files import BadFile, GameFile, Record
from ...protocol.games import FullPosition
from ...rules import Move, position_from_layout
from ...runtime.limits import Limits
from ...runtime.turns import in_turns
from ...settings import Settings
from ...storage import Store
from ...storage.log import Entry
from . import queries

_COMMANDS_PER_STEP = 128
_BYTES_PER_COMMAND = 16


class GameFiles:
    """Writes a game as a record, and makes a game from a file."""

    def __init__(
        self,
        store: Store,
        games: GameCache,
        players: Players,
        limits: Limits,
        settings: Settings,
    ) -> None:
        self._store, self._games, self._players = store, games, players
        self._limits = limits
        self._max_commands = settings.max_commands_per_game

    async def export(self, live: LiveGame, player_id: str | None, address: str) -> bytes:
        row = live.row
        await access.require_reveal(live, player_id)
        self._charge(address, live.timeline.commands)
        commands, times = [], [0]
        async for entry in entries_after(self._store, row.id, 0, live.timeline.version):
            if (action := action_in(entry)) is not None:
                commands.append(files.notation(action))
                times.append(max(times[-1], entry.elapsed_ms))
        record = Record(
            format=files.FORMAT,
            version=files.VERSION,
            player=(await self._players.by_id(row.owner_id)).name,
            created_at=row.created_at,
            suits=row.suits,
            number=row.number,
            position=FullPosition.of(position_from_layout(row.layout)),
            commands=commands,
            elapsed_ms=times[-1],
            times_ms=times[1:],
        )
        return await asyncio.to_thread(files.write_record, record)

    async def import_game(
        self, data: bytes, player_id: str, address: str, game_id: str
    ) -> LiveGame:
        # Reading costs time even if the file turns out to be wrong, so its size is charged first.
        prepaid = len(data) // _BYTES_PER_COMMAND
        self._charge(address, prepaid)
        file = await asyncio.to_thread(files.read_file, data)
        if len(file.commands) > self._max_commands:
            raise BadFile("too_many_commands", found=len(file.commands), wanted=self._max_commands)
        self._limits.file_commands.charge(address, max(0, len(file.commands) - prepaid))
        row = new_row(player_id, "guess" if file.guessed else "import", file.start)
        row = row._replace(id=game_id, number=file.number)

        # Checked to the end before anything is written, so that a wrong file leaves no trace.
        async for _ in in_turns(files.replay(file), _COMMANDS_PER_STEP):
            pass

        # One long transaction would hold up everyone's moves. Until the owner is seated, the
        # game is in no list, and nobody knows its id.
        await self._store.write(queries.begin_import, row)
        entries, last = _entries(row, file), None
        while some := list(islice(entries, _COMMANDS_PER_STEP)):
            await self._store.write(queries.extend_import, some)
            last = some[-1]
        await self._store.write(queries.finish_import, row, last)
        return await self._games.get(row.id)

    def _charge(self, address: str, commands: int) -> None:
        self._limits.file_commands.check(address, 0)
        self._limits.file_commands.charge(address, commands)


def _entries(row: GameRow, file: GameFile) -> Iterator[Entry]:
    for version, (action, game) in enumerate(files.replay(file), start=1):
        evenly = file.elapsed_ms * version // len(file.commands)
        move = action if isinstance(action, Move) else None
        yield Entry(
            game_id=row.id,
            version=version,
            at=row.created_at,
            kind="move" if isinstance(action, Move) else action,
            player_id=row.owner_id,
            elapsed_ms=file.times_ms[version - 1] if file.times_ms else evenly,
            running=False,
            moves=game.moves,
            sets=len(game.position.home),
            source=move.source if move else None,
            target=move.target if move else None,
            cards=move.count if move else None,
        )
