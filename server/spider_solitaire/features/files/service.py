"""Exporting and importing games, in small steps so that a long one stalls nobody."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice

from ...games import access
from ...games.queries import GameRow
from ...games.starting.creation import new_row
from ...games.state.history import entries_after
from ...games.state.live import LiveGame
from ...games.state.timeline import action_in
from ...games.writing.cache import GameCache
from ...players.service import Players
from ...protocol import files
from ...protocol.files import BadFile, GameFile, Record
from ...protocol.games import FullPosition
from ...protocol.guesses import FileColumn, FileTable
from ...rules import Action, Game, IllegalMove, Move, Position
from ...rules.guesses import places_text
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
        timeline, start = live.timeline, live.start
        self._charge(address, timeline.commands)
        actions, times = [], [0]
        async for entry in entries_after(self._store, row.id, 0, timeline.version):
            if (action := action_in(entry)) is not None:
                actions.append(action)
                times.append(max(times[-1], entry.elapsed_ms))
        elapsed_ms, guesses = times[-1], timeline.guesses
        if guesses is not None and guesses.corrections:
            kept = await asyncio.to_thread(_still_playable, start, actions, timeline.game)
            actions, times = kept, times if kept is actions else []
        record = Record(
            format=files.FORMAT,
            version=files.VERSION,
            player=(await self._players.by_id(row.owner_id)).name,
            created_at=row.created_at,
            suits=row.suits,
            number=row.number,
            position=FullPosition.of(start),
            guessed=None if guesses is None else sorted(guesses.open),
            commands=list(map(files.notation, actions)),
            elapsed_ms=elapsed_ms,
            times_ms=times[1:],
        )
        return await asyncio.to_thread(files.write_record, record)

    async def table_in(self, data: bytes, address: str) -> FileTable:
        return await asyncio.to_thread(_table, await self._read(data, address))

    async def import_game(
        self, data: bytes, player_id: str, address: str, game_id: str
    ) -> LiveGame:
        file = await self._read(data, address)
        row = new_row(player_id, "guess" if file.guessed else "import", file.start)
        row = row._replace(id=game_id, number=file.number)
        if file.guessed:
            row = row._replace(guessed=places_text(file.guesses))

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

    async def _read(self, data: bytes, address: str) -> GameFile:
        # Reading costs time even if the file turns out to be wrong, so its size is charged first.
        prepaid = len(data) // _BYTES_PER_COMMAND
        self._charge(address, prepaid)
        file = await asyncio.to_thread(files.read_file, data)
        if len(file.commands) > self._max_commands:
            raise BadFile("too_many_commands", found=len(file.commands), wanted=self._max_commands)
        self._limits.file_commands.charge(address, max(0, len(file.commands) - prepaid))
        return file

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


def _table(file: GameFile) -> FileTable:
    game, guessed = files.last_game(file)
    places = count()

    def known(cards: tuple[str, ...]) -> list[str | None]:
        return [None if next(places) in guessed else card for card in cards]

    columns = [
        FileColumn(down=known(down + up)[: len(down)], up=list(up))
        for down, up in game.position.columns
    ]
    return FileTable(
        suits=game.position.suits,
        columns=columns,
        stock=list(map(known, game.position.stock)),
        home=list(game.position.home),
        typed=not file.text,
        guessed=len(guessed),
    )


def _still_playable(start: Position, actions: list[Action], game: Game) -> list[Action]:
    """`actions`, unless some that were undone rest on a guess that has been corrected since."""
    again = Game(start)
    with suppress(IllegalMove):
        for action in actions:
            again = again.act(action)
        if again.position == game.position:
            return actions
    undos: list[Action] = []
    while game.can_redo:
        game = game.act("redo")
        undos.append("undo")
    return [*game.steps(), *undos]
