"""New games: random, numbered, custom, the same deal again, or on from a point in another."""

from ..protocol.errors import Refusal
from ..protocol.games import NewGame
from ..rules import (
    InvalidPosition,
    Position,
    check_position,
    is_won,
    layout_text,
    numbered_deal,
    random_number,
)
from ..runtime.identifiers import digest, new_id
from ..runtime.limits import Limits
from ..runtime.wallclock import now_ms
from ..settings import Settings
from ..solver import SolverPool
from ..storage import Store
from . import access, history, queries
from .cache import GameCache
from .deal_pool import DealPool
from .live import LiveGame
from .modes import Modes
from .queries import GameRow, Kind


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

    async def deal(self, request: NewGame, player_id: str, address: str) -> LiveGame:
        if request.position is None and request.number is None:
            row = await self._random(request, player_id, address)
        else:
            row = await self._chosen(request, player_id, address)
        return await self.open(row._replace(listed=request.listed))

    async def restart(self, source: LiveGame, player_id: str) -> LiveGame:
        old = source.row
        await access.require_reveal(source, player_id)
        return await self.open(
            GameRow(
                id=new_id(),
                owner_id=player_id,
                kind=old.kind if source.mode.restarts_as_itself else "fork",
                suits=old.suits,
                layout=old.layout,
                lineage=old.lineage,
                created_at=now_ms(),
                number=old.number,
                winnable=old.winnable,
                difficulty=old.difficulty,
            )
        )

    async def fork(self, source: LiveGame, player_id: str, version: int | None) -> LiveGame:
        await access.require_reveal(source, player_id)
        timeline = source.timeline
        if version is not None and version != timeline.version:
            if version > timeline.version:
                raise Refusal("invalid", f"version: the game's latest is {timeline.version}.")
            timeline = await history.timeline_at(self._store, source, version)
        if timeline.phase == "won":
            raise Refusal("game_over", "The game is won at that point. Choose an earlier version.")
        row = new_row(player_id, "fork", timeline.game.position)
        return await self.open(row._replace(lineage=source.row.lineage))

    async def open(self, row: GameRow) -> LiveGame:
        is_dealt = self._modes.of(row).is_dealt
        return self._games.add(await self._store.write(queries.create, row, is_dealt=is_dealt))

    async def _random(self, request: NewGame, player_id: str, address: str) -> GameRow:
        suits, difficulty = request.suits, request.difficulty
        proven = None if request.winnable is False else self._deal_pool.take(suits, difficulty)
        if proven is None and request.winnable:
            with self._limits.solving(player_id, address):
                proven = await self._solver.find_deal(
                    suits, difficulty=difficulty, secret=False, background=False
                )
        if proven is None:
            number = random_number()
            row = new_row(player_id, "deal", numbered_deal(suits, number))
            return row._replace(number=str(number))
        row = new_row(player_id, "deal", proven.position)
        return row._replace(number=str(proven.number), winnable=True, difficulty=proven.difficulty)

    async def _chosen(self, request: NewGame, player_id: str, address: str) -> GameRow:
        if request.position is not None:
            position = playable(request.position.to_rules(request.suits))
            row = new_row(player_id, "custom", position)
        else:
            assert request.number is not None
            position = numbered_deal(request.suits, int(request.number))
            row = new_row(player_id, "deal", position)._replace(number=str(request.number))
        if not request.winnable:
            return row
        with self._limits.analyses.hold(player_id), self._limits.solving(player_id, address):
            verdict, _ = await self._solver.decide(position, self._proof_seconds)
        if verdict != "winnable":
            raise Refusal("not_winnable", "No win was found. Leave out `winnable` to play anyway.")
        return row._replace(winnable=True)


def playable(position: Position) -> Position:
    try:
        check_position(position)
    except InvalidPosition as fault:
        raise Refusal("invalid", f"position: {fault}.") from None
    if is_won(position):
        raise Refusal("invalid", "position: every set is home already.")
    return position
