"""New games: random, numbered, custom, the same deal again, or on from a point in another."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from ...protocol.errors import Refusal
from ...protocol.games import NewGame
from ...rules import (
    InvalidPosition,
    Position,
    check_position,
    is_won,
    layout_text,
    numbered_deal,
    random_number,
)
from ...rules.guesses import guessed_now, places_text
from ...runtime.identifiers import digest, new_id
from ...runtime.limits import Limits
from ...runtime.wallclock import now_ms
from ...settings import Settings
from ...solver import SolverPool
from ...storage import Store
from ...storage.sql import Conflict, Sql
from .. import access, help_record, queries
from ..queries import GameRow, Kind
from ..state import history
from ..state.live import LiveGame
from ..state.modes import Modes
from ..writing.cache import GameCache
from .deal_pool import DealPool


def new_row(owner_id: str, kind: Kind, position: Position) -> GameRow:
    layout = layout_text(position)
    return GameRow(new_id(), owner_id, kind, position.suits, layout, digest(layout)[:32], now_ms())


class GameCreator:
    """Deals and stores new games."""

    def __init__(
        self,
        store: Store,
        games: GameCache,
        modes: Modes,
        solver: SolverPool,
        deal_pool: DealPool,
        limits: Limits,
        settings: Settings,
    ) -> None:
        self._store, self._games, self._modes = store, games, modes
        self._solver, self._deal_pool, self._limits = solver, deal_pool, limits
        self._proof_seconds = settings.analysis_seconds

    async def once(
        self, keyed_id: str | None, create: Callable[[str], Awaitable[LiveGame]]
    ) -> LiveGame:
        """Call `create` with a new game's id, unless an idempotency key has made that game."""
        if keyed_id is None:
            return await create(new_id())
        if not await self._store.read(queries.is_complete, keyed_id):
            try:
                return await create(keyed_id)
            except Conflict:  # the same request, at the same moment
                if not await self._store.read(queries.is_complete, keyed_id):
                    raise
        return await self._games.latest(keyed_id)

    async def deal(
        self, request: NewGame, player_id: str, address: str, branch_of: str | None, game_id: str
    ) -> LiveGame:
        """`branch_of` is given when a device brings back a branch whose source may be lost too."""
        if request.position is None and request.number is None:
            row = self._random(request, player_id)
        else:
            row = await self._chosen(request, player_id, address)
        row = row._replace(id=game_id, listed=request.listed, branch_of=branch_of)
        return await self.open(row._replace(created_at=row.created_at - request.age_ms))

    async def restart(
        self, source: LiveGame, player_id: str, age_ms: int, game_id: str
    ) -> LiveGame:
        await access.require_reveal(source, player_id)
        kind = source.row.kind if source.mode.restarts_as_itself else "fork"
        row = _same_cards(source, game_id, player_id, kind)
        inherit = partial(help_record.inherit_start, source_id=source.row.id)
        return await self.open(row._replace(created_at=row.created_at - age_ms), inherit)

    async def branch(self, source: LiveGame, player_id: str, game_id: str) -> LiveGame:
        access.require_branching(source, player_id)
        old, record = source.row, await self._store.read(help_record.of_game, source.row.id)
        row = _same_cards(source, game_id, player_id, old.kind)
        row = row._replace(
            branch_of=old.branch_of or old.id,
            created_at=old.created_at,
            assisted_at_start=record.solver,
        )
        return await self.open(row, partial(help_record.inherit_all, source_id=old.id))

    async def fork(
        self, source: LiveGame, player_id: str, version: int | None, game_id: str
    ) -> LiveGame:
        await access.require_reveal(source, player_id)
        timeline = source.timeline
        if version is not None and version != timeline.version:
            if version > timeline.version:
                raise Refusal("invalid", f"version: the game's latest is {timeline.version}.")
            timeline = await history.timeline_at(self._store, source, version)
        if timeline.phase == "won":
            raise Refusal("game_over", "The game is won at that point. Choose an earlier version.")
        row = new_row(player_id, "fork", timeline.game.position)
        if timeline.guesses is not None:
            places = await asyncio.to_thread(guessed_now, timeline.guesses, timeline.game)
            row = row._replace(kind=source.row.kind, guessed=places_text(places))
        inherit = help_record.inherit_start
        if timeline.game.moves:
            inherit = help_record.inherit_position
            # What the solver told the source's players is no help to somebody who only watched.
            record = await self._store.read(help_record.of_game, source.row.id)
            row = row._replace(assisted_at_start=record.solver and access.plays(source, player_id))
        row = row._replace(id=game_id, lineage=source.row.lineage)
        return await self.open(row, partial(inherit, source_id=source.row.id))

    async def open(
        self, row: GameRow, inherit: Callable[[Sql, str], None] | None = None
    ) -> LiveGame:
        """`inherit` gives the new game, by its id, the help that it takes over from another."""
        is_dealt = self._modes.of(row).is_dealt

        def create(sql: Sql) -> GameRow:
            stored = queries.create(sql, row, is_dealt=is_dealt)
            if inherit is not None:
                inherit(sql, row.id)
            return stored

        return self._games.add(await self._store.write(create))

    def _random(self, request: NewGame, player_id: str) -> GameRow:
        if request.winnable is False:
            number = random_number()
            row = new_row(player_id, "deal", numbered_deal(request.suits, number))
            return row._replace(number=str(number))
        proven = self._deal_pool.take(request.suits, request.difficulty)
        row = new_row(player_id, "deal", proven.position)
        return row._replace(number=str(proven.number), winnable=True, difficulty=proven.difficulty)

    async def _chosen(self, request: NewGame, player_id: str, address: str) -> GameRow:
        if request.position is not None:
            position = playable(request.position.to_rules(request.suits))
            row = new_row(player_id, "custom", position)
        else:
            assert request.number is not None
            suits, number = request.suits, int(request.number)
            position = numbered_deal(suits, number)
            row = new_row(player_id, "deal", position)._replace(number=str(request.number))
            # A proof from another store is no reason to refuse a game that has been played.
            if request.proof is not None and (
                grade := await self._deal_pool.grade_proven_by(request.proof, suits, number)
            ):
                return row._replace(winnable=True, difficulty=grade)
        if not request.winnable:
            return row
        with self._limits.analyses.hold(player_id), self._limits.solving(player_id, address):
            verdict, _ = await self._solver.decide(position, self._proof_seconds)
        if verdict != "winnable":
            raise Refusal("not_winnable", "No win was found. Leave out `winnable` to play anyway.")
        return row._replace(winnable=True)


def _same_cards(source: LiveGame, game_id: str, owner_id: str, kind: Kind) -> GameRow:
    old, guesses = source.row, source.timeline.guesses
    return GameRow(
        id=game_id,
        owner_id=owner_id,
        kind=kind,
        suits=old.suits,
        layout=layout_text(source.start),
        lineage=old.lineage,
        created_at=now_ms(),
        number=old.number,
        winnable=old.winnable,
        difficulty=old.difficulty,
        guessed=None if guesses is None else places_text(guesses.open),
    )


def playable(position: Position) -> Position:
    try:
        check_position(position)
    except InvalidPosition as fault:
        raise Refusal("invalid", f"position: {fault}.") from None
    if is_won(position):
        raise Refusal("invalid", "position: every set is home already.")
    return position
